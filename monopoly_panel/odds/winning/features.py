"""What the network is told of each player. Nothing here names a street, so any board will do.

For one position, a call of NumPy costs more than its arithmetic. So like things are done together.
"""

from collections.abc import Iterator

import numpy as np

from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.odds.winning.ground import IN_JAIL, WHOLE, Ground, floats, ground_of
from monopoly_panel.odds.winning.positions import NO_LIMIT, Floats, Positions

RULES = ("even_building", "limited_buildings", "no_rent_in_jail", "jackpot", "auctions")
ROLLS_IN_A_LAP, ROLLS_IN_A_TURN = 6, 1.15
INCOME_SCALE = 20  # brings a roll's income to about the size of the other sums
Columns = Iterator[Floats | float]


def features(positions: Positions, board: Board, settings: Settings) -> Floats:
    """By position, player and feature."""
    table = _Table(positions, ground_of(board, settings.even_building))
    sums = _stacked(positions, [*table.means(), *table.incomes(), *table.dangers(), *table.hopes()])
    telling = np.maximum(sums[..., : _Table.COMPARED], 0) + np.float32(0.05)
    shares = telling / telling.sum(1, keepdims=True)
    rules = (float(getattr(settings, rule)) for rule in RULES)
    others = _stacked(positions, [*table.ending(), *table.setting(), *rules])
    return np.concatenate([np.arcsinh(sums), np.log(shares), shares, others], -1)


def _stacked(positions: Positions, columns: list[Floats | float]) -> Floats:
    stack = np.empty((len(columns), *positions.cash.shape), np.float32)
    for at, column in enumerate(columns):
        stack[at] = column
    return stack.transpose(1, 2, 0)


def _within(values: Floats, most: Floats | float) -> Floats:
    """From 0 to `most`, in a third of the time of `np.clip`."""
    return np.minimum(np.maximum(values, 0), most)


def _of_others(values: Floats) -> Floats:
    others: Floats = values.sum(1, keepdims=True) - values
    return others


class _Table:
    COMPARED = 9  # the first sums are also given as shares of the table's

    def __init__(self, now: Positions, ground: Ground) -> None:
        self.now, self.ground, owns = now, ground, now.owns
        self.rivals = 1 - np.eye(now.players, dtype=np.float32)
        self.ends = ground.ends[np.where(now.jail, IN_JAIL, now.token).astype(np.intp)]
        self.held = owns @ ground.groups
        self.whole = floats(self.held == ground.sizes)
        self.in_group = self.whole @ ground.groups.T
        earning = owns * (1 - now.mortgaged)
        column = np.where(self.in_group, WHOLE + now.buildings, owns @ ground.kin)
        column = np.where(self.in_group, column, np.minimum(column, WHOLE - 1)).astype(np.intp)
        self.rents = earning * ground.rents[np.arange(SIZE), column]
        self.income = self.rents @ ground.odds

        self.cash = now.cash / np.float32(ground.unit)
        self.built = (owns * now.buildings) @ ground.house_cost
        self.liquid = self.cash + (earning * (1 - self.in_group)) @ ground.price / 2
        self.most = self.cash + (earning @ ground.price + self.built) / 2
        self.worth = self.cash + self.built + (owns + earning) @ ground.price / 2
        self.to_lift = 0.55 * (self.in_group * now.mortgaged) @ ground.price
        self.potential = self._potential()

    def _potential(self) -> Floats:
        """The income after building with the cash, with loose assets, with more, and in full."""
        ground = self.ground
        (rungs,) = self.in_group.max((0, 1))[ground.rung_site].nonzero()
        sites, cost = ground.rung_site[rungs], ground.rung_cost[rungs]
        is_open = self.in_group[..., sites] * (
            self.now.buildings[..., sites] <= ground.rung_level[rungs]
        )
        spent = (is_open * cost).cumsum(-1) - cost + self.to_lift[..., None]
        budgets = np.array([self.cash, self.liquid, self.liquid + 2, self.liquid + 1e4])
        bought = is_open * _within((budgets[..., None] - spent) / cost, 1)
        potential: Floats = self.income + bought @ ground.rung_gain[rungs]
        return potential

    def means(self) -> Columns:
        yield from (self.cash, self.liquid, self.most, self.worth)

    def incomes(self) -> Columns:
        ground = self.ground
        yield INCOME_SCALE * self.income
        yield from INCOME_SCALE * self.potential
        for income in (self.income, self.potential[1]):
            net = (self.now.players - 1) * income - _of_others(income)
            yield ROLLS_IN_A_LAP * net + ground.salary
        yield from (self.built, self.to_lift, self.rents.max(-1), self.whole.sum(-1))
        yield from (self.now.owns @ ground.kinds).transpose(2, 0, 1)
        yield (self.now.owns * self.now.mortgaged) @ ground.price

    def dangers(self) -> Columns:
        """For the next roll, the one after, and any roll: what it may cost, and may bring."""
        ends, most = self.ends, self.most[..., None]
        charges = _of_others(self.rents) + self.ground.tax
        # A charge that is nearly ruin counts nearly as much, or one coin would matter too much.
        ruin = _within(0.5 + charges - most, 1)
        harms = np.array([charges, _within(charges - self.liquid[..., None], most), 3 * ruin])
        costs = ends @ harms.transpose(1, 2, 3, 0)
        # By position, payer, space and owner.
        collected = np.minimum(self.rents.swapaxes(1, 2)[:, None], most[..., None])
        ruined = ruin[..., None] * self.now.owns.swapaxes(1, 2)[:, None]
        gains = (ends @ np.array([collected, 3 * ruined]) * self.rivals[:, None]).sum(2)
        for cost, gain in zip(
            4 * costs.transpose(2, 3, 0, 1), 4 * gains.transpose(2, 0, 1, 3), strict=True
        ):
            yield from (*cost, *gain)

    def hopes(self) -> Columns:
        """The groups that are not whole yet, by how they might come to be."""
        ground, held = self.ground, self.held
        has, theirs = held > 0, _of_others(held)
        holders, missing = has.sum(1, keepdims=True), ground.sizes - held
        # A group shared with someone who will not trade is as far off as one split in three.
        holders += (holders > 1) & (self.now.holds_out[:, None] @ has > 0)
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
        might, outlay = INCOME_SCALE * ground.might, ground.outlay + 1
        for pair in zip(kinds @ might, (kinds * (10 * might / outlay)).max(-1), strict=True):
            yield from pair
        # Two players who share two groups can give each other one.
        halves = floats(shared)
        is_swappable = (halves @ halves.swapaxes(1, 2) * self.rivals > 1) @ halves
        afforded = _within(self.liquid[..., None] / outlay, 1)
        yield from (np.array([is_swappable, afforded]) * (halves * might)).max(-1)

    def ending(self) -> Columns:
        """Under a limit of rounds, the lead in net worth now, and as it is heading."""
        now, ground = self.now, self.ground
        is_limited = floats(now.turns_left != NO_LIMIT)
        if not is_limited.any():
            yield from [0] * 6
            return
        rolls = ROLLS_IN_A_TURN * np.maximum(now.turns_left, 0)
        nearness = is_limited / np.sqrt(1 + rolls)
        yield from (is_limited, nearness, is_limited * np.exp(-rolls / 20))
        salaries = (
            ground.salary * is_limited * (now.token + 7 * rolls) / SIZE * np.minimum(rolls, 1)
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

    def setting(self) -> Columns:
        now, ground = self.now, self.ground
        places = np.arange(now.players, dtype=np.float32)
        is_first = floats(places == 0)
        yield from (
            is_first,
            is_first * now.has_rolled,
            (places - now.has_rolled) % now.players / now.players,
        )
        # Whoever has the turn can build before anyone else rolls.
        yield is_first * np.arcsinh(INCOME_SCALE * (self.potential[1] - self.income))
        yield from (floats(now.jail > 0), now.jail / 3, np.minimum(now.cards, 2), now.token / SIZE)
        unsold = (1 - now.owns.sum(1, keepdims=True)) * ground.price
        yield np.arcsinh(unsold.sum(-1))
        yield np.arcsinh((self.ends[:, :, 0] * unsold).sum(-1))
        yield np.arcsinh(now.jackpot / np.float32(ground.unit))
        yield from (1 / now.players, float(np.arcsinh(ground.salary)))
