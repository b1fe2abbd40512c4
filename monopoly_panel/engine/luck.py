"""All chance in a game, drawn from its seed.

Each kind of luck is a stream of hashes of the seed. So the whole state is the seed and a few
counts, taking back a move cannot change the dice, past rolls give away nothing about the next,
and a seed means the same game on every version of Python.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import shake_128

MIN_OPENING, MAX_OPENING = 60, 80
_ROLLS_IN_BLOCK = 128
ALL_ROLLS = [(first, second) for first in range(1, 7) for second in range(1, 7)]
_PAIRS = ALL_ROLLS * 7  # one for each fair byte
# 256 is not a multiple of 36, so these bytes would favour some rolls.
_UNFAIR_BYTES = bytes(range(len(_PAIRS), 256))


def derived_seed(seed: int, purpose: object) -> int:
    """A new seed whose dice and decks are independent of this one's."""
    return int.from_bytes(shake_128(f"{seed}/derived/{purpose}".encode()).digest(15))


@dataclass(slots=True)
class Luck:
    seed: int
    rolls: int = 0
    auctions: int = 0
    fixed_dice: tuple[tuple[int, int], ...] = ()
    fixed_openings: tuple[int, ...] = ()
    _block: bytes = field(default=b"", compare=False, repr=False)

    def copy(self) -> "Luck":
        return Luck(
            self.seed, self.rolls, self.auctions, self.fixed_dice, self.fixed_openings, self._block
        )

    def _bytes(self, stream: str, count: int) -> bytes:
        return shake_128(f"{self.seed}/{stream}".encode()).digest(count)

    def roll(self) -> tuple[int, int]:
        if self.fixed_dice:
            pair, self.fixed_dice = self.fixed_dice[0], self.fixed_dice[1:]
            return pair
        place = self.rolls % _ROLLS_IN_BLOCK
        if not place or not self._block:
            block = self._bytes(f"dice/{self.rolls // _ROLLS_IN_BLOCK}", 2 * _ROLLS_IN_BLOCK)
            self._block = block.translate(None, _UNFAIR_BYTES)
        self.rolls += 1
        return _PAIRS[self._block[place]]

    def opening(self) -> int:
        """The percentage of its price at which an asset's auction opens."""
        if self.fixed_openings:
            percent, self.fixed_openings = self.fixed_openings[0], self.fixed_openings[1:]
            return percent
        self.auctions += 1
        number = int.from_bytes(self._bytes(f"opening/{self.auctions}", 8))
        return MIN_OPENING + number % (MAX_OPENING - MIN_OPENING + 1)

    def shuffled(self, stream: str, items: Iterable[int]) -> list[int]:
        listed = list(items)
        keys = self._bytes(stream, 8 * len(listed))
        ranked = sorted((keys[8 * at : 8 * at + 8], item) for at, item in enumerate(listed))
        return [item for _, item in ranked]
