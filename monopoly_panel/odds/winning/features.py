"""The network's inputs for each player. None names a street, so they suit any board.

For one position, NumPy's call overhead outweighs the arithmetic, so similar features are computed
together.
"""

from collections.abc import Iterator

import numpy as np

from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.odds.dice import MEAN_TOTAL
from monopoly_panel.odds.winning.board_arrays import IN_JAIL, WHOLE, BoardArrays, arrays_of, floats
from monopoly_panel.odds.winning.positions import NO_LIMIT, Floats, Positions

RULES = ("even_building", "limited_buildings", "no_rent_in_jail", "jackpot", "auctions")
ROLLS_IN_A_LAP, ROLLS_IN_A_TURN = 6, 1.15
INCOME_SCALE = 20  # brings a roll's income to about the size of the other sums
Columns = Iterator[Floats | float]


def features(positions: Positions, board: Board, settings: Settings) -> Floats:
    """The inputs, indexed by position, player and feature."""
    table = _Features(positions, arrays_of(board, settings.even_building))
    sums = _stacked(
        positions,
        [*table.wealth(), *table.incomes(), *table.rent_exposure(), *table.partial_groups()],
    )
    positive = np.maximum(sums[..., : _Features.COMPARED], 0) + np.float32(0.05)
    shares = positive / positive.sum(1, keepdims=True)
    rules = (float(getattr(settings, rule)) for rule in RULES)
    others = _stacked(positions, [*table.ending(), *table.context(), *rules])
    return np.concatenate([np.arcsinh(sums), np.log(shares), shares, others], -1)


def _stacked(positions: Positions, columns: list[Floats | float]) -> Floats:
    stack = np.empty((len(columns), *positions.cash.shape), np.float32)
    for at, column in enumerate(columns):
        stack[at] = column
    return stack.transpose(1, 2, 0)


def _within(values: Floats, most: Floats | float) -> Floats:
    """Clip to between 0 and `most`, in a third of the time that `np.clip` takes."""
    return np.minimum(np.maximum(values, 0), most)


def _of_others(values: Floats) -> Floats:
    others: Floats = values.sum(1, keepdims=True) - values
    return others


class _Features:
    COMPARED = 9  # the first sums are also given as shares of the table's

    def __init__(self, positions: Positions, arrays: BoardArrays) -> None:
        self.positions, self.arrays, owns = positions, arrays, positions.owns
        self.rivals = 1 - np.eye(positions.players, dtype=np.float32)
        self.ends = arrays.ends[np.where(positions.jail, IN_JAIL, positions.token).astype(np.intp)]
        self.owned = owns @ arrays.groups
        self.whole = floats(self.owned == arrays.sizes)
        self.in_group = self.whole @ arrays.groups.T
        earning = owns * (1 - positions.mortgaged)
        column = np.where(self.in_group, WHOLE + positions.buildings, owns @ arrays.same_family)
        column = np.where(self.in_group, column, np.minimum(column, WHOLE - 1)).astype(np.intp)
        self.rents = earning * arrays.rents[np.arange(SIZE), column]
        self.income = self.rents @ arrays.odds

        self.cash = positions.cash / np.float32(arrays.unit)
        self.built = (owns * positions.buildings) @ arrays.house_cost
        mortgage_values = arrays.mortgage_rate * arrays.price
        self.liquid = self.cash + (earning * (1 - self.in_group)) @ mortgage_values
        self.most = self.cash + (earning @ mortgage_values + arrays.sale_rate * self.built)
        equity = owns * (1 - arrays.mortgage_rate * positions.mortgaged)
        self.worth = self.cash + self.built + equity @ arrays.price
        self.to_lift = arrays.lifting_rate * (self.in_group * positions.mortgaged) @ arrays.price
        self.potential = self._potential()

    def _potential(self) -> Floats:
        """The income after building with the cash, with loose assets, with more, and in full."""
        arrays = self.arrays
        (rungs,) = self.in_group.max((0, 1))[arrays.rung_site].nonzero()
        sites, cost = arrays.rung_site[rungs], arrays.rung_cost[rungs]
        is_open = self.in_group[..., sites] * (
            self.positions.buildings[..., sites] <= arrays.rung_level[rungs]
        )
        spent = (is_open * cost).cumsum(-1) - cost + self.to_lift[..., None]
        budgets = np.array([self.cash, self.liquid, self.liquid + 2, self.liquid + 1e4])
        bought = is_open * _within((budgets[..., None] - spent) / cost, 1)
        potential: Floats = self.income + bought @ arrays.rung_gain[rungs]
        return potential

    def wealth(self) -> Columns:
        yield from (self.cash, self.liquid, self.most, self.worth)

    def incomes(self) -> Columns:
        arrays = self.arrays
        yield INCOME_SCALE * self.income
        yield from INCOME_SCALE * self.potential
        for income in (self.income, self.potential[1]):
            net = (self.positions.players - 1) * income - _of_others(income)
            yield ROLLS_IN_A_LAP * net + arrays.salary
        yield from (self.built, self.to_lift, self.rents.max(-1), self.whole.sum(-1))
        yield from (self.positions.owns @ arrays.kinds).transpose(2, 0, 1)
        yield (self.positions.owns * self.positions.mortgaged) @ arrays.price

    def rent_exposure(self) -> Columns:
        """Rent paid and received on the next roll, the one after, and an average roll."""
        ends, most = self.ends, self.most[..., None]
        charges = _of_others(self.rents) + self.arrays.tax
        # A charge that is nearly ruin counts nearly as much, or one coin would matter too much.
        ruin = _within(0.5 + charges - most, 1)
        harms = np.array([charges, _within(charges - self.liquid[..., None], most), 3 * ruin])
        costs = ends @ harms.transpose(1, 2, 3, 0)
        # By position, payer, space and owner.
        collected = np.minimum(self.rents.swapaxes(1, 2)[:, None], most[..., None])
        ruined = ruin[..., None] * self.positions.owns.swapaxes(1, 2)[:, None]
        gains = (ends @ np.array([collected, 3 * ruined]) * self.rivals[:, None]).sum(2)
        for cost, gain in zip(
            4 * costs.transpose(2, 3, 0, 1), 4 * gains.transpose(2, 0, 1, 3), strict=True
        ):
            yield from (*cost, *gain)

    def partial_groups(self) -> Columns:
        """Features of the incomplete groups, by how they could be completed."""
        arrays, owned = self.arrays, self.owned
        has, theirs = owned > 0, _of_others(owned)
        holders, missing = has.sum(1, keepdims=True), arrays.sizes - owned
        # A group shared with someone who will not trade is as far off as one split in three.
        holders += (holders > 1) & (self.positions.holds_out[:, None] @ has > 0)
        alone, paired = has & (holders == 1), has & (holders == 2)
        shared, lacks_one, lacks_more = paired & (theirs == missing), missing == 1, missing > 1
        kinds = floats(
            [
                self.whole,
                alone & lacks_one,
                alone & lacks_more,
                shared & lacks_one,
                shared & lacks_more,
                paired ^ shared,
                has & (holders > 2),
            ]
        )
        built_income, outlay = INCOME_SCALE * arrays.built_income, arrays.outlay + 1
        for pair in zip(
            kinds @ built_income, (kinds * (10 * built_income / outlay)).max(-1), strict=True
        ):
            yield from pair
        # Two players who share two groups can give each other one.
        halves = floats(shared)
        is_swappable = (halves @ halves.swapaxes(1, 2) * self.rivals > 1) @ halves
        afforded = _within(self.liquid[..., None] / outlay, 1)
        yield from (np.array([is_swappable, afforded]) * (halves * built_income)).max(-1)

    def ending(self) -> Columns:
        """Under a round limit: the lead in net worth now, and as projected to the end."""
        positions, arrays = self.positions, self.arrays
        is_limited = floats(positions.turns_left != NO_LIMIT)
        if not is_limited.any():
            yield from [0] * 6
            return
        rolls = ROLLS_IN_A_TURN * np.maximum(positions.turns_left, 0)
        nearness = is_limited / np.sqrt(1 + rolls)
        yield from (is_limited, nearness, is_limited * np.exp(-rolls / 20))
        salaries = (
            arrays.salary
            * is_limited
            * (positions.token + MEAN_TOTAL * rolls)
            / SIZE
            * np.minimum(rolls, 1)
        )
        spread = np.sqrt(
            0.01 + rolls.mean(1, keepdims=True) * (0.05 + self.potential[1].sum(1, keepdims=True))
        )
        incomes = np.array([0 * self.income, self.income, self.potential[1]])
        final = (
            self.worth + salaries + incomes * _of_others(rolls) - rolls * (incomes @ self.rivals)
        )
        ranked = np.sort(final)
        best_other = np.where(final >= ranked[..., -1:], ranked[..., -2:-1], ranked[..., -1:])
        yield from is_limited * np.arcsinh((final - best_other) / spread)

    def context(self) -> Columns:
        positions, arrays = self.positions, self.arrays
        places = np.arange(positions.players, dtype=np.float32)
        is_first = floats(places == 0)
        yield from (
            is_first,
            is_first * positions.has_rolled,
            (places - positions.has_rolled) % positions.players / positions.players,
        )
        # Whoever has the turn can build before anyone else rolls.
        yield is_first * np.arcsinh(INCOME_SCALE * (self.potential[1] - self.income))
        yield from (
            floats(positions.jail > 0),
            positions.jail / 3,
            np.minimum(positions.cards, 2),
            positions.token / SIZE,
        )
        unsold = (1 - positions.owns.sum(1, keepdims=True)) * arrays.price
        yield np.arcsinh(unsold.sum(-1))
        yield np.arcsinh((self.ends[:, :, 0] * unsold).sum(-1))
        yield np.arcsinh(positions.jackpot / np.float32(arrays.unit))
        yield from (1 / positions.players, float(np.arcsinh(arrays.salary)))
