"""How the normal bot improves a colour group: it lifts the mortgages, then builds evenly."""

from functools import lru_cache

from monopoly_panel.engine.board import ASSETS, HOTEL, Board, Space
from monopoly_panel.engine.rules.mortgage import lifting_cost
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb

# An improvement: its rank (the lowest first), the spare cash it calls for, a verb and a position.
Improvement = tuple[float, int, Verb, int]
LIFTING_RANK = -1.0
# A mortgage outside a whole group is lifted only with this many times its cost to spare.
LOOSE_CAUTION = 2


class Builder:
    def __init__(self, board: Board) -> None:
        self._dearest_first = {
            group: [(at, _houses(board.spaces[at])) for at in sorted(group, reverse=True)]
            for group in board.groups
        }
        self._lifting = {at: lifting_cost(board.spaces[at]) for at in ASSETS}

    def improvements(self, state: State, player: Player) -> list[Improvement]:
        """The next improvement in each whole group, best first, or else `loose_mortgages`."""
        improvements, buildings, mortgaged = [], state.buildings, state.mortgaged
        for group in player.groups:
            if mortgaged and not group.isdisjoint(mortgaged):
                position = min(group & mortgaged)
                improvements.append(
                    (LIFTING_RANK, self._lifting[position], Verb.UNMORTGAGE, position)
                )
                continue
            # A house goes on the lowest street, and of those on the dearest.
            lowest = HOTEL
            for position, houses in self._dearest_first[group]:
                if buildings[position] < lowest:
                    lowest = buildings[position]
                    improvement = houses[lowest]
            if lowest < HOTEL:
                improvements.append(improvement)
        improvements.sort()
        return improvements or self.loose_mortgages(state, player)

    def loose_mortgages(self, state: State, player: Player) -> list[Improvement]:
        """An improvement for lifting each of a player's mortgages, cheapest first."""
        if player.assets.isdisjoint(state.mortgaged):
            return []
        return sorted(
            (LIFTING_RANK, LOOSE_CAUTION * self._lifting[position], Verb.UNMORTGAGE, position)
            for position in player.assets & state.mortgaged
        )


def _houses(street: Space) -> list[Improvement]:
    """Rank each house by added rent per cost, looking ahead to the third, where rents jump."""
    improvements = []
    for level in range(HOTEL):
        target = max(3, level + 1)
        gain = (street.rents[target] - street.rents[level]) / (target - level)
        improvements.append(
            (-gain / (street.house_cost or 1), street.house_cost, Verb.BUILD, street.position)
        )
    return improvements


builder_of = lru_cache(32)(Builder)
