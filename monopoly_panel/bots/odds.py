"""Where tokens end up in the long run: an exact Markov chain on this game's rules."""

from collections import Counter
from functools import lru_cache
from itertools import product

from monopoly_panel.engine.board import DECKS, GO_TO_JAIL, JAIL, SIZE, Board
from monopoly_panel.engine.cards import CARDS_PER_ROLL, STEPS
from monopoly_panel.engine.jail import JAIL_TRIES
from monopoly_panel.engine.turn import DOUBLES_TO_JAIL

LOCKED_UP = -1
# A token between rolls: its position and its doubles so far, or LOCKED_UP and its failed rolls.
Stop = tuple[int, int]
_STOPS = [*product(range(SIZE), range(DOUBLES_TO_JAIL)), *product([LOCKED_UP], range(JAIL_TRIES))]
_DICE = Counter(
    (first + second, first == second) for first, second in product(range(1, 7), repeat=2)
)


def resting_places(
    board: Board, position: int, cards_left: int = CARDS_PER_ROLL
) -> dict[int, float]:
    """The chance of each place where a token that lands here ends, with random cards."""
    kind = board.spaces[position].type
    if kind not in DECKS or not cards_left:
        return {LOCKED_UP if position == GO_TO_JAIL else position: 1.0}
    deck, chances = board.deck(kind), dict[int, float]()
    moves = Counter(
        None
        if card.action == "jail"
        else STEPS[card.action](position, card.value or 0)
        if card.action in STEPS
        else 0
        for card in deck
    )
    for steps, count in moves.items():
        ends = {LOCKED_UP if steps is None else position: 1.0}
        if steps:
            ends = resting_places(board, (position + steps) % SIZE, cards_left - 1)
        for end, chance in ends.items():
            chances[end] = chances.get(end, 0) + chance * count / len(deck)
    return chances


def _after_roll(stop: Stop, total: int, doubles: bool, stay: bool) -> Stop:
    """Where a roll takes a token, before the space that it lands on has its say."""
    position, count = stop
    if position == LOCKED_UP and stay:
        if doubles or count + 1 == JAIL_TRIES:
            return JAIL + total, 0
        return LOCKED_UP, count + 1
    if position == LOCKED_UP:
        position, count = JAIL, 0
    if doubles and count + 1 == DOUBLES_TO_JAIL:
        return LOCKED_UP, 0
    return (position + total) % SIZE, count + 1 if doubles else 0


@lru_cache(64)
def landing_shares(board: Board, stay_in_jail: bool = False) -> tuple[float, ...]:
    rests = [resting_places(board, position) for position in range(SIZE)]
    index = {stop: at for at, stop in enumerate(_STOPS)}
    # One equation for each stop: what flows into it, less its own share, is zero.
    rows = [
        [-float(row == column) for column in range(len(_STOPS) + 1)] for row in range(len(_STOPS))
    ]
    for stop, ((total, doubles), ways) in product(_STOPS, _DICE.items()):
        position, count = _after_roll(stop, total, doubles, stay_in_jail)
        if position == LOCKED_UP:
            rows[index[position, count]][index[stop]] += ways / 36
            continue
        for end, chance in rests[position].items():
            rows[index[end, 0 if end == LOCKED_UP else count]][index[stop]] += chance * ways / 36
    # Any one of them follows from the rest, so it makes way for "the shares sum to 1".
    rows[0] = [1.0] * (len(_STOPS) + 1)
    shares = [0.0] * SIZE
    for (position, _), share in zip(_STOPS, _solve(rows), strict=True):
        shares[JAIL if position == LOCKED_UP else position] += share
    return tuple(share if share > 1e-14 else 0.0 for share in shares)


def _solve(rows: list[list[float]]) -> list[float]:
    """Gaussian elimination. It spares the engine's users the import of NumPy."""
    pivots = []
    while rows:
        pivot = rows.pop(max(range(len(rows)), key=lambda at: abs(rows[at][0])))
        rest = [value / pivot[0] for value in pivot[1:]]
        pivots.append(rest)
        rows = [
            [a - row[0] * b for a, b in zip(row[1:], rest, strict=True)] if row[0] else row[1:]
            for row in rows
        ]
    solved: list[float] = []
    for *weights, total in reversed(pivots):
        solved.insert(0, total - sum(a * b for a, b in zip(weights, solved, strict=True)))
    return solved
