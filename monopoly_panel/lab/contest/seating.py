"""Who plays whom, and in which seat.

The entrants are numbered round a circle, and a pattern is a list of offsets, one per seat. A round
applies one pattern at every starting point, so each entrant has each seat once. Each pattern uses
the offsets that have met least, and have least often sat next to each other.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, permutations

PATTERNS_TRIED = 12

Table = tuple[int, ...]  # the entrant in each seat


def tables(entrants: int, seats: int, games: int, seed: int) -> list[Table]:
    """The seating of every game. Entrants' game counts differ by at most one, in each seat too."""
    chance = random.Random(f"seating/{seed}")
    ring = chance.sample(range(entrants), entrants)
    rounds, left_over = divmod(games, entrants)
    patterns = _Patterns(entrants, seats, chance)
    chairs = [
        [chair + shift for chair in pattern]
        for pattern in (patterns.pick() for _ in range(rounds))
        for shift in range(entrants)
    ]
    chairs += _dealt(entrants, seats, left_over)
    return [tuple(ring[chair % entrants] for chair in table) for table in chairs]


def _dealt(entrants: int, seats: int, games: int) -> Iterator[list[int]]:
    """A partial round: seat the entrants in order, skipping one where a table would repeat."""
    period = entrants // math.gcd(entrants, seats)
    for game in range(games):
        yield [game * seats + game // period + seat for seat in range(seats)]


class _Patterns:
    def __init__(self, entrants: int, seats: int, chance: random.Random) -> None:
        self._entrants, self._seats, self._chance = entrants, seats, chance
        # Both count by the distance round the ring.
        self._met, self._followed = Counter[int](), Counter[int]()

    def pick(self) -> list[int]:
        pattern = min((self._grown() for _ in range(PATTERNS_TRIED)), key=self._unevenness)
        met, followed = self._distances(pattern)
        self._met += met
        self._followed += followed
        return pattern

    def _grown(self) -> list[int]:
        """Build a pattern greedily, adding the offset that has met those before it least."""
        size, pattern = self._entrants, [0]
        free = self._chance.sample(range(1, size), size - 1)
        met = self._met.copy()
        while len(pattern) < self._seats:
            chair = min(
                free, key=lambda chair: sum(met[(chair - other) % size] for other in pattern)
            )
            met.update(side * (chair - other) % size for other in pattern for side in (1, -1))
            free.remove(chair)
            pattern.append(chair)
        return self._chance.sample(pattern, len(pattern))

    def _distances(self, pattern: list[int]) -> tuple[Counter[int], Counter[int]]:
        met, followed = (
            Counter((second - first) % self._entrants for first, second in pairs)
            for pairs in (permutations(pattern, 2), pairwise([*pattern, pattern[0]]))
        )
        return met, followed

    def _unevenness(self, pattern: list[int]) -> list[int]:
        """What the pattern would add to the sum of the squares of each count."""
        return [
            sum(more * (2 * counts[distance] + more) for distance, more in added.items())
            for counts, added in zip(
                (self._met, self._followed), self._distances(pattern), strict=True
            )
        ]
