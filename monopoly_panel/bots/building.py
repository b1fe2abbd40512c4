"""The builder, which every bot uses. It is told how often rivals land on each street."""

from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import ASSETS, HOTEL, SIZE, STREETS, Board
from monopoly_panel.engine.rules.buildings import check_build
from monopoly_panel.engine.rules.mortgage import lifting_cost
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.rungs import next_rung

# Its payoff, negated so that the best sorts first; the cash it calls for; a verb; a position.
Improvement = tuple[float, int, Verb, int]
EVEN_TRAFFIC = (1 / SIZE,) * SIZE
# A mortgage outside a whole group is lifted only with this many times its cost to spare.
LOOSE_CAUTION = 2


class Builder:
    def __init__(self, board: Board, traffic: tuple[float, ...], evenly: bool) -> None:
        self._evenly, self._lifting = evenly, {at: lifting_cost(board.spaces[at]) for at in ASSETS}
        self._houses: dict[int, list[Improvement]] = {
            at: [
                (-next_rung(board, traffic, (at,), level).payoff, cost, Verb.BUILD, at)
                for level in range(HOTEL)
            ]
            for at in STREETS
            for cost in [board.spaces[at].house_cost]
        }
        # With one position too many, so that even a group of one street gives a tuple.
        self._levels = {group: itemgetter(*sorted(group), min(group)) for group in board.groups}
        self._next_houses = lru_cache(4096)(self._find_next_houses)

    def improvements(self, state: State, player: Player) -> list[Improvement]:
        """What can be done next in the player's whole groups, the best first."""
        found, evenly = list[Improvement](), self._evenly or state.settings.even_building
        for group in player.groups:
            if group.isdisjoint(state.mortgaged):
                found += self._next_houses(group, self._levels[group](state.buildings), evenly)
                continue
            # Lifting a mortgage only opens the way to a house, so it counts for half.
            for at in group & state.mortgaged:
                found.append((self._houses[at][0][0] / 2, self._lifting[at], Verb.UNMORTGAGE, at))
        found.sort()
        return found

    def _find_next_houses(
        self, group: frozenset[int], levels: tuple[int, ...], evenly: bool
    ) -> list[Improvement]:
        streets = zip(sorted(group), levels, strict=False)
        highest = min(HOTEL - 1, *levels) if evenly else HOTEL - 1
        houses = sorted(self._houses[at][level] for at, level in streets if level <= highest)
        return houses[:1] if evenly else houses

    def loose_mortgages(self, state: State, player: Player) -> list[Improvement]:
        """An improvement for lifting each of a player's mortgages, cheapest first."""
        if player.assets.isdisjoint(state.mortgaged):
            return []
        return sorted(
            (0, LOOSE_CAUTION * self._lifting[position], Verb.UNMORTGAGE, position)
            for position in player.assets & state.mortgaged
        )


def next_improvement(
    builder: Builder, state: State, player: Player, most: int = HOTEL
) -> tuple[float, int, Action] | None:
    """The best one that the rules allow, cash aside: its payoff, its cost and the action.

    A street gets more than `most` buildings only when all the others have as many.
    """
    improvements = builder.improvements(state, player)
    improvements.sort(key=lambda improvement: state.buildings[improvement[3]] >= most)
    for rank, cost, verb, position in improvements:
        action = shared_action(player.seat, verb, position)
        # Only a bank that can run out of buildings would refuse one.
        is_limited = verb is Verb.BUILD and state.settings.limited_buildings
        if rank < 0 and not (is_limited and check_build(state, replace(player, cash=cost), action)):
            return -rank, cost, action
    return None


builder_of = lru_cache(64)(Builder)
