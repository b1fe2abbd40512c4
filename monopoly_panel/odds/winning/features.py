"""What the network is told of each player. Nothing here names a street, so any board will do."""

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


def _of_others(values: Floats) -> Floats:
    others: Floats = values.sum(1, keepdims=True) - values
    return others


class _Table:
    COMPARED = 9  # the first sums are also given as shares of the table's

    def __init__(self, now: Positions, ground: Ground) -> None:
        self.now, self.ground, owns = now, ground, now.owns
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
        rungs = np.flatnonzero(self.in_group[..., ground.rung_site].any((0, 1)))
        sites, cost = ground.rung_site[rungs], ground.rung_cost[rungs]
        is_open = self.in_group[..., sites] * (
            self.now.buildings[..., sites] <= ground.rung_level[rungs]
        )
        spent = np.cumsum(is_open * cost, -1) - cost + self.to_lift[..., None]
        budgets = np.stack([self.cash, self.liquid, self.liquid + 2, self.liquid + 1e4])
        bought = is_open * np.clip((budgets[..., None] - spent) / cost, 0, 1)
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
        ground, now = self.ground, self.now
        charges = _of_others(self.rents) + ground.tax
        row = np.where(now.jail, IN_JAIL, now.token).astype(np.intp)
        beyond = [charges - means[..., None] for means in (self.liquid, self.most)]
        # A charge that is nearly ruin counts nearly as much, or one coin would matter too much.
        ruin = np.clip(0.5 + beyond[1], 0, 1)
        harms = np.stack([charges, np.clip(beyond[0], 0, self.most[..., None]), 3 * ruin], -1)
        for ends in (ground.moves[row], ground.later_moves[row], ground.odds + 0 * charges):
            yield from 4 * (ends[..., None, :] @ harms)[..., 0, :].transpose(2, 0, 1)
            collected = np.minimum(self.rents[:, None], self.most[..., None, None])
            takings = (collected @ ends[..., None])[..., 0] * (
                1 - np.eye(now.players, dtype=np.float32)
            )
            yield 4 * takings.sum(1)
            yield 12 * (_of_others(ends * ruin) * now.owns).sum(-1)

    def hopes(self) -> Columns:
        """The groups that are not whole yet, by how they might come to be."""
        ground, held = self.ground, self.held
        has, theirs = floats(held > 0), _of_others(held)
        holders, missing = has.sum(1, keepdims=True), ground.sizes - held
        is_sold = held + theirs == ground.sizes
        shared = has * (holders == 2) * is_sold
        might = INCOME_SCALE * ground.might
        for kind in (
            self.whole,
            has * (theirs == 0) * (missing == 1),
            has * (theirs == 0) * (missing > 1),
            shared * (missing == 1),
            shared * (missing > 1),
            has * (holders == 2) * ~is_sold,
            has * (holders > 2),
        ):
            yield kind @ might
            yield 10 * (kind * might / (ground.outlay + 1)).max(-1)
        # Two players who share two groups can give each other one.
        pairs = shared @ shared.swapaxes(1, 2) * (1 - np.eye(self.now.players, dtype=np.float32))
        swappable = shared * (floats(pairs > 1) @ shared)
        yield (swappable * might).max(-1)
        afforded = np.clip(self.liquid[..., None] / (ground.outlay + 1), 0, 1)
        yield (shared * might * afforded).max(-1)

    def ending(self) -> Columns:
        """Under a limit of rounds, the lead in net worth now, and as it is heading."""
        now, ground = self.now, self.ground
        is_limited = floats(now.turns_left != NO_LIMIT)
        rolls = ROLLS_IN_A_TURN * np.maximum(now.turns_left, 0)
        nearness = is_limited / np.sqrt(1 + rolls)
        yield from (is_limited, nearness, is_limited * np.exp(-rolls / 20))
        salaries = (
            ground.salary * is_limited * (now.token + 7 * rolls) / SIZE * np.minimum(rolls, 1)
        )
        spread = np.sqrt(
            0.01 + rolls.mean(1, keepdims=True) * (0.05 + self.potential[1].sum(1, keepdims=True))
        )
        for income in (0 * self.income, self.income, self.potential[1]):
            final = self.worth + salaries + income * _of_others(rolls) - rolls * _of_others(income)
            ranked = np.sort(final, 1)
            best_other = np.where(final >= ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
            yield is_limited * np.arcsinh((final - best_other) / spread)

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
        unsold = 1 - now.owns.sum(1, keepdims=True)
        yield np.arcsinh(unsold @ ground.price)
        row = np.where(now.jail, IN_JAIL, now.token).astype(np.intp)
        yield np.arcsinh((ground.moves[row] * unsold) @ ground.price)
        yield np.arcsinh(now.jackpot / np.float32(ground.unit))
        yield from (1 / now.players, float(np.arcsinh(ground.salary)))
