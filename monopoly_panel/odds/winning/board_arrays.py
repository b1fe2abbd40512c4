"""A board's numbers as arrays. Money is in units of the average price, so boards are comparable."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from monopoly_panel.engine.board import ASSETS, HOTEL, JAIL, SIZE, STATIONS, UTILITIES, Board
from monopoly_panel.engine.rules.buildings import sale_value
from monopoly_panel.engine.rules.mortgage import lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_of
from monopoly_panel.odds.chain import Stop, rent_shares, transitions
from monopoly_panel.odds.rungs import ladder
from monopoly_panel.odds.winning.positions import Floats

IN_JAIL = SIZE  # the row of `BoardArrays.ends` for a prisoner
# The columns of `BoardArrays.rents`. Below WHOLE: how many of the asset's family the owner has.
# From WHOLE on: a street of a whole group, with no building and then with each level of building.
WHOLE = len(STATIONS) + 1


def floats(values: object) -> Floats:
    return np.array(values, np.float32)


class BoardArrays:
    def __init__(self, board: Board, even_building: bool) -> None:
        self._board, spaces = board, board.spaces
        self.unit = max(1.0, sum(space.price for space in spaces) / len(ASSETS))
        self.salary = board.salary / self.unit
        self.price = floats([space.price for space in spaces]) / self.unit
        # The engine's rates without its rounding to whole coins, as the network was trained.
        large = replace(spaces[min(ASSETS)], price=10**6, house_cost=10**6)
        self.mortgage_rate = mortgage_value(large) / large.price
        self.lifting_rate = lifting_cost(large) / large.price
        self.sale_rate = sale_value(large) / large.house_cost
        self.house_cost = floats([space.house_cost for space in spaces]) / self.unit
        self.tax = floats([space.tax for space in spaces]) / self.unit
        self.rents = floats([self._rents(at) for at in range(SIZE)]) / self.unit
        self.odds = floats(rent_shares(board, stay_in_jail=True))
        moves = self._moves()
        # From each space: where the next roll ends, the one after, and any roll.
        self.ends = np.stack([moves, moves @ moves[:SIZE], self.odds + 0 * moves], 1)
        self.same_family = floats(
            [[other in board.family.get(at, ()) for other in range(SIZE)] for at in range(SIZE)]
        )
        self.groups = floats([[at in group for group in board.groups] for at in range(SIZE)])
        self.sizes = self.groups.sum(0)
        self.kinds = floats([[at in STATIONS, at in UTILITIES] for at in range(SIZE)])
        # What each group earns in a rival's roll with three houses, and what it takes to get there.
        self.built_income = (self.odds * self.rents[:, WHOLE + 3]) @ self.groups
        self.outlay = 3 * self.house_cost @ self.groups
        buildings = [
            (at, level)
            for rung in ladder(board, self.odds.tolist(), even_building)
            for level in range(rung.below, rung.level)
            for at in rung.streets
        ]
        sites, levels = zip(*buildings, strict=True)
        self.rung_site, self.rung_level = np.array(sites), np.array(levels)
        self.rung_cost = self.house_cost[self.rung_site] + np.float32(1e-4)
        added = np.diff(self.rents)[self.rung_site, WHOLE + self.rung_level]
        self.rung_gain = self.odds[self.rung_site] * np.maximum(added, 0)

    def _rents(self, position: int) -> list[int]:
        board = self._board
        if not (family := board.family.get(position)):
            return [0] * (WHOLE + HOTEL + 1)
        is_street = board.spaces[position].type == "street"
        parts = (sorted(family)[: 1 if is_street else max(1, count)] for count in range(WHOLE))
        levels = range(HOTEL + 1) if is_street else [0] * (HOTEL + 1)
        return [
            *(rent_of(board, position, frozenset(part)) for part in parts),
            *(rent_of(board, position, family, level) for level in levels),
        ]

    def _moves(self) -> Floats:
        """From each space, and from jail, the chance of each space that a roll ends on."""
        steps, moves = transitions(self._board, True), np.zeros((SIZE + 1, SIZE), np.float32)
        for row, start in enumerate([*map(Stop, range(SIZE)), Stop(JAIL, in_jail=True)]):
            for end, chance in steps.get(start, {Stop(JAIL): 1.0}).items():
                moves[row, end.position] += chance
        return moves


arrays_of = lru_cache(32)(BoardArrays)
