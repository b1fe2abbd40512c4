"""The network's inputs for each player. None names a street, so they suit any board.

They are of two kinds. A player's *means* never fall when that player gains cash or has a mortgage
lifted, and never rise when a rival does. The *layout* depends on neither. The network relies on it.

For one position, NumPy's call overhead outweighs the arithmetic, so similar features are computed
together.
"""

from collections.abc import Iterator

import numpy as np

from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.odds.dice import MEAN_TOTAL
from monopoly_panel.odds.winning.board_arrays import IN_JAIL, WHOLE, BoardArrays, arrays_of, floats
from monopoly_panel.odds.winning.positions import NO_LIMIT, Floats, Positions, Style

RULES = ("even_building", "limited_buildings", "no_rent_in_jail", "jackpot", "auctions")
ROLLS_IN_A_LAP, ROLLS_IN_A_TURN = 6, 1.15
INCOME_SCALE = 20  # brings a roll's income to about the size of the other sums
Columns = Iterator[Floats | float]


def features(positions: Positions, board: Board, settings: Settings) -> tuple[Floats, Floats]:
    """The means and the layout, each indexed by position, player and feature."""
    table = _Features(positions, arrays_of(board, settings.even_building))
    sums = _stacked(positions, [*table.wealth(), *table.prospects(), *table.rent_exposure()])
    compared = np.maximum(sums[..., : _Features.COMPARED], 0) + np.float32(0.05)
    shares = compared / compared.sum(1, keepdims=True)
    means = [
        np.arcsinh(sums),
        np.log(positions.players * shares),
        shares,
        np.log(compared / _best_of_others(compared)),
        _stacked(positions, [*table.final_lead()]),
    ]
    estate = _stacked(positions, [*table.estate(), *table.partial_groups()])
    rules = (float(getattr(settings, rule)) for rule in RULES)
    styles = (floats(positions.style >= style) for style in (Style.BUILDS_HARD, Style.KEEN))
    layout = [np.arcsinh(estate), _stacked(positions, [*table.context(), *rules, *styles])]
    return np.concatenate(means, -1), np.concatenate(layout, -1)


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


def _best_of_others(values: Floats) -> Floats:
    ranked = np.sort(values, 1)
    return np.where(values >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])


class _Features:
    COMPARED = 10  # the first sums are also compared with the rivals'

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
        self.full_rents = owns * arrays.rents[np.arange(SIZE), column]
        self.rents = earning * self.full_rents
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
        self.is_limited = floats(positions.turns_left != NO_LIMIT)
        self.rolls_left = ROLLS_IN_A_TURN * np.maximum(positions.turns_left, 0)
        self.is_first = floats(np.arange(positions.players) == 0)
        self.shared = self._shared_groups()

    def _potential(self) -> Floats:
        """The income after building with the cash, with loose assets, and with more."""
        arrays = self.arrays
        (rungs,) = self.in_group.max((0, 1))[arrays.rung_site].nonzero()
        sites, cost = arrays.rung_site[rungs], arrays.rung_cost[rungs]
        is_open = self.in_group[..., sites] * (
            self.positions.buildings[..., sites] <= arrays.rung_level[rungs]
        )
        spent = (is_open * cost).cumsum(-1) - cost + self.to_lift[..., None]
        self.room_to_build = is_open @ arrays.rung_gain[rungs]
        budgets = np.array([self.cash, self.liquid, self.liquid + 2])
        bought = is_open * _within((budgets[..., None] - spent) / cost, 1)
        potential: Floats = self.income + bought @ arrays.rung_gain[rungs]
        return potential

    def _shared_groups(self) -> Floats:
        """For each kind of part that a player may have of a group, whether they have it."""
        owned = self.owned
        has, theirs = owned > 0, _of_others(owned)
        holders, missing = has.sum(1, keepdims=True), self.arrays.sizes - owned
        # A group shared with someone who will not trade is as far off as one split in three.
        holders += (holders > 1) & (self.positions.holds_out[:, None] @ has > 0)
        alone, paired = has & (holders == 1), has & (holders == 2)
        halved, lacks_one, lacks_more = paired & (theirs == missing), missing == 1, missing > 1
        kinds = [halved & lacks_one, halved & lacks_more, alone & lacks_one, alone & lacks_more]
        crowded = has & (holders > 2)
        return floats([*kinds, paired ^ halved, crowded & lacks_one, crowded, self.whole])

    # The means

    def wealth(self) -> Columns:
        yield from (self.cash, self.liquid, self.most, self.worth, INCOME_SCALE * self.income)
        yield from INCOME_SCALE * self.potential
        # What they could raise, with what they would earn in the next ten and forty rolls.
        yield from (self.most + 10 * self.income, self.most + 40 * self.potential[1])

    def prospects(self) -> Columns:
        arrays, rivals = self.arrays, self.positions.players - 1
        for income in (self.income, self.potential[1]):
            yield ROLLS_IN_A_LAP * (rivals * income - _of_others(income)) + arrays.salary
            yield -INCOME_SCALE * _of_others(income)
        yield from (-self.to_lift, self.rents.max(-1), -_best_of_others(self.liquid))
        # Whoever has the turn can build before anyone else rolls.
        can_build = self.is_first * (1 - self.positions.has_rolled)
        yield can_build * INCOME_SCALE * (self.potential[1] - self.income)
        afforded = _within(self.liquid[..., None] / (arrays.outlay + 1), 1)
        yield from (self.shared[:3] * afforded * INCOME_SCALE * arrays.built_income).max(-1)

    def rent_exposure(self) -> Columns:
        """Rent paid and received on the next roll, the one after, and an average roll."""
        ends = self.ends
        charges = _of_others(self.rents) + self.arrays.tax
        # A charge that is nearly ruin counts nearly as much, or one coin would matter too much.
        ruin = _within(0.5 + charges - self.most[..., None], 1)
        harms = np.array([charges, np.maximum(charges - self.liquid[..., None], 0), 3 * ruin])
        costs = ends @ harms.transpose(1, 2, 3, 0)
        # By position, payer, space and owner.
        ruined = ruin[..., None] * self.positions.owns.swapaxes(1, 2)[:, None]
        collected = self.rents.swapaxes(1, 2)[:, None] + 0 * ruined
        gains = (ends @ np.array([collected, 3 * ruined]) * self.rivals[:, None]).sum(2)
        for cost, gain in zip(
            -4 * costs.transpose(2, 3, 0, 1), 4 * gains.transpose(2, 0, 1, 3), strict=True
        ):
            yield from (*cost, *gain)

    def final_lead(self) -> Columns:
        """Under a limit: the lead in net worth now, and as projected to the end."""
        if not self.is_limited.any():
            yield from [0] * 4
            return
        rolls, arrays = self.rolls_left, self.arrays
        steps = (self.positions.token + MEAN_TOTAL * rolls) * np.minimum(rolls, 1)
        worth = self.worth + arrays.salary * steps / SIZE
        swing = (self.full_rents @ arrays.odds + self.room_to_build / 2).sum(1, keepdims=True)
        spread = np.sqrt(0.01 + rolls.mean(1, keepdims=True) * (0.05 + swing))
        # Each pays the others about as often, so only what they collect sets them apart.
        for income in (0, self.income, self.potential[1]):
            final = worth + income * rolls.sum(1, keepdims=True)
            yield self.is_limited * np.arcsinh((final - _best_of_others(final)) / spread)
        yield self.is_limited * np.arcsinh(
            (final - _of_others(final) / (len(self.rivals) - 1)) / spread
        )

    # The layout

    def estate(self) -> Columns:
        arrays, owns = self.arrays, self.positions.owns
        income = self.full_rents @ arrays.odds
        yield from (self.built, self.whole.sum(-1), self.full_rents.max(-1), owns @ arrays.price)
        yield from INCOME_SCALE * np.array([income, self.room_to_build])
        yield from (owns @ arrays.kinds).transpose(2, 0, 1)
        yield (owns * self.positions.buildings > 0).sum(-1)

    def partial_groups(self) -> Columns:
        """Features of the incomplete groups, by how they could be completed."""
        arrays, kinds = self.arrays, self.shared
        built_income, outlay = INCOME_SCALE * arrays.built_income, arrays.outlay + 1
        for pair in zip(
            kinds @ built_income, (kinds * (10 * built_income / outlay)).max(-1), strict=True
        ):
            yield from pair
        # Two players who share two groups can give each other one.
        halves = kinds[0] + kinds[1]
        is_swappable = (halves @ halves.swapaxes(1, 2) * self.rivals > 1) @ halves
        yield (is_swappable * built_income).max(-1)

    def context(self) -> Columns:
        positions, arrays, is_limited = self.positions, self.arrays, self.is_limited
        places = np.arange(positions.players, dtype=np.float32)
        yield from (
            is_limited,
            is_limited / np.sqrt(1 + self.rolls_left),
            is_limited * np.exp(-self.rolls_left / 20),
            self.is_first,
            self.is_first * positions.has_rolled,
            (places - positions.has_rolled) % positions.players / positions.players,
            floats(positions.jail > 0),
            positions.jail / 3,
            np.minimum(positions.cards, 2),
            positions.token / SIZE,
            positions.holds_out,
        )
        unsold = (1 - positions.owns.sum(1, keepdims=True)) * arrays.price
        yield np.arcsinh(unsold.sum(-1))
        yield np.arcsinh((self.ends[:, :, 0] * unsold).sum(-1))
        yield np.arcsinh(positions.jackpot / np.float32(arrays.unit))
        yield from (1 / positions.players, float(np.arcsinh(arrays.salary)))
