"""Which building pays best. The bots and the estimate all rank buildings by this."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from monopoly_panel.engine.board import HOTEL, Board
from monopoly_panel.engine.rules.rent import rent_of

RENT_JUMP = 3  # the house that adds most, on the built-in boards


class Rung(NamedTuple):
    """Building some streets up from one level to another, and the income that this adds."""

    streets: tuple[int, ...]
    below: int
    level: int
    cost: int
    income: float

    @property
    def payoff(self) -> float:
        return self.income / (self.cost or 0.01)


def next_rung(board: Board, traffic: Sequence[float], streets: tuple[int, ...], below: int) -> Rung:
    """The most profitable number of buildings to add. Often it is the jump to three houses.

    `traffic` has, for each position, how often a rival lands there.
    """

    def income(level: int) -> float:
        return sum(traffic[at] * rent_of(board, at, board.family[at], level) for at in streets)

    cost = sum(board.spaces[at].house_cost for at in streets)
    rungs = (
        Rung(streets, below, level, (level - below) * cost, income(level) - income(below))
        for level in range(below + 1, HOTEL + 1)
    )
    return max(rungs, key=lambda rung: rung.payoff)


def ladder(board: Board, traffic: Sequence[float], evenly: bool = False) -> list[Rung]:
    """Every building on the board, the most profitable first."""

    def climb(streets: tuple[int, ...]) -> Iterator[Rung]:
        level = 0
        while level < HOTEL:
            yield (rung := next_rung(board, traffic, streets, level))
            level = rung.level

    groups = [tuple(sorted(group)) for group in board.groups]
    lots = groups if evenly else [(at,) for group in groups for at in group]
    return sorted((rung for lot in lots for rung in climb(lot)), key=lambda rung: -rung.payoff)
