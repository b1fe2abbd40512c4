"""Why one plan beats another, in a player's terms.

Each factor comes with a way to take it out of a position. It is a reason only if the better plan's
lead shrinks by much once it is taken out of both plans' positions.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from monopoly_panel.bots.cash import worst_rent
from monopoly_panel.bots.expert.options import MovePlan, is_near_the_limit, valued
from monopoly_panel.engine.board import ASSETS, SIZE
from monopoly_panel.engine.colours import group_name
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import Player, State
from monopoly_panel.messages import Measure, Message
from monopoly_panel.odds.rolls import branches
from monopoly_panel.odds.rungs import RENT_JUMP

MUCH, MAX_REASONS = 0.3, 3  # the share of the lead that a reason must account for
LIKELY_STEPS, WITHIN_A_ROLL = range(6, 9), range(2, 13)


class Factor(NamedTuple):
    words: Message
    take_out: Callable[[State], object]  # changes the position that it is given
    is_plain: bool = False  # it is named only if nothing more telling is


def percent(chance: float) -> Measure:
    """Round to a tenth of a percent, but never round a positive chance down to zero."""
    return Measure(Fraction(max(chance > 0, round(1000 * chance)), 1000), is_chance=True)


def between(better: MovePlan, worse: MovePlan) -> list[Message]:
    """The reasons to prefer the better plan, the most telling first."""
    if (whole := lead(better, worse)) <= 0:
        return []
    causes = [
        one for one in factors(better, worse) if lead(better, worse, one) <= (1 - MUCH) * whole
    ]
    telling = [one for one in causes if not one.is_plain] or causes[:1]
    return [one.words for one in telling[:MAX_REASONS]]


def factors(better: MovePlan, worse: MovePlan) -> list[Factor]:
    """What could be said for the better plan, whether or not it matters."""
    is_sure = better.is_sure and worse.is_sure
    return [*_Comparison(better.actions[0].seat, better.end, worse.end, is_sure).factors()]


def lead(better: MovePlan, worse: MovePlan, without: Factor | None = None) -> float:
    def changed(plan: MovePlan) -> MovePlan:
        if without is None:
            return plan
        without.take_out(end := plan.end.copy())
        if plan.outcomes and plan.is_sure:  # those of a roll
            return plan._replace(end=end, outcomes=[*branches(end, cards=1)])
        return plan._replace(end=end, outcomes=())

    good, bad = valued(map(changed, (better, worse)))
    return good.chance - bad.chance


def _lower(state: State, position: int, level: int) -> None:
    """Take buildings down to this level, and give back what they cost."""
    if (removed := state.buildings[position] - level) > 0:
        state.set_buildings(position, level)
        state.players[state.owners[position] or 0].cash += (
            removed * state.board.spaces[position].house_cost
        )


def _lower_all(levels: dict[int, int], state: State) -> None:
    for position, level in levels.items():
        _lower(state, position, level)


def _to_bank(positions: frozenset[int], state: State) -> None:
    """The bank buys them back at their price, so that only what they earn or block is lost."""
    for position in positions:
        _lower_all(dict.fromkeys(state.board.family[position], 0), state)
        if (owner := state.owners[position]) is not None:
            player = state.players[owner]
            before = net_worth(state, player)
            state.set_owner([position], None)
            state.mortgaged -= {position}
            player.cash += before - net_worth(state, player)


def _move(seat: int, position: int, state: State) -> None:
    state.players[seat].position = position % SIZE


def _set_cash(seat: int, amount: int, state: State) -> None:
    state.players[seat].cash = amount


def _set_mortgaged(positions: frozenset[int], state: State) -> None:
    state.mortgaged = state.mortgaged | positions


def _drop_limit(state: State) -> None:
    state.last_round = 0


class _Comparison:
    def __init__(self, seat: int, better: State, worse: State, is_sure: bool) -> None:
        self.seat, self.better, self.worse, self.is_sure = seat, better, worse, is_sure
        self.good, self.bad = better.players[seat], worse.players[seat]
        self.board, self.money = better.board, better.board.money
        self.rivals = [
            (one, other)
            for one, other in zip(better.players, worse.players, strict=True)
            if one.seat != seat and not one.bankrupt
        ]

    def factors(self) -> Iterator[Factor]:
        if self.better.winner is None and self.worse.winner is None:
            for kind in (self._groups, self._houses, self._visitors, self._road, self._limit):
                yield from kind()
            for kind in (self._blocks, self._mortgages, self._assets, self._cash):
                yield from kind()

    def _group_factor(self, words: Message, group: frozenset[int], holder: Player) -> Factor:
        """Without the streets that its holder has either way, the group cannot be completed."""
        kept = (
            group & self.better.players[holder.seat].assets & self.worse.players[holder.seat].assets
        )
        return Factor(words, partial(_to_bank, kept or frozenset([min(group & holder.assets)])))

    def _groups(self) -> Iterator[Factor]:
        for group in self.board.groups:
            name = group_name(self.board, group)
            if group in self.good.groups and group not in self.bad.groups:
                words = Message("It completes your {group} group.", group=name)
                yield self._group_factor(words, group, self.good)
            for good, bad in self.rivals:
                if group in bad.groups and group not in good.groups:
                    words = Message(
                        "It keeps {player} from completing the {group} group.",
                        player=bad.name,
                        group=name,
                    )
                    yield self._group_factor(words, group, bad)

    def _blocks(self) -> Iterator[Factor]:
        for group in self.board.groups:
            name, gained = group_name(self.board, group), group & self.good.assets - self.bad.assets
            if gained and len(group - self.good.assets) == 1 and group & self.bad.assets:
                words = Message("It leaves you one street short of the {group} group.", group=name)
                yield self._group_factor(words, group, self.good)
            for good, bad in self.rivals:
                is_near = len(group - bad.assets) == 1 and group & good.assets
                if is_near and (gained or group & bad.assets - good.assets):
                    words = Message(
                        "It blocks {player}, who is after the {group} group.",
                        player=bad.name,
                        group=name,
                    )
                    yield self._group_factor(words, group, good)

    def _raised(self) -> list[int]:
        """The player's streets with more buildings in the better plan, the highest rent first."""
        streets = (
            at for at in self.good.assets if self.better.buildings[at] > self.worse.buildings[at]
        )
        return sorted(streets, key=lambda at: -rent_now(self.better, at))

    def _houses(self) -> Iterator[Factor]:
        if not (raised := self._raised()):
            return
        better, worse, spaces = self.better, self.worse, self.board.spaces
        if jumps := [
            at for at in raised if worse.buildings[at] < RENT_JUMP <= better.buildings[at]
        ]:
            low, high = map(self.money, spaces[jumps[0]].rents[RENT_JUMP - 1 : RENT_JUMP + 1])
            words = Message(
                "The third house is where rent jumps: on {place}, from {low} to {high}.",
                place=spaces[jumps[0]],
                low=low,
                high=high,
            )
            yield Factor(words, partial(_lower_all, dict.fromkeys(jumps, RENT_JUMP - 1)))
        words = Message(
            "Your buildings make the rent of {place} {high}, against {low}.",
            place=spaces[raised[0]],
            high=self.money(rent_now(better, raised[0])),
            low=self.money(rent_now(worse, raised[0]) * (raised[0] in self.bad.assets)),
        )
        levels = {at: worse.buildings[at] for at in raised}
        yield Factor(words, partial(_lower_all, levels), is_plain=bool(jumps))

    def _visitors(self) -> Iterator[Factor]:
        for rival, _ in self.rivals:
            near = [at for at in self._raised() if (at - rival.position) % SIZE in LIKELY_STEPS]
            if near and not rival.in_jail:
                words = Message(
                    "{player} stands {count} steps from {place}, where a roll is likeliest to end.",
                    player=rival.name,
                    count=(near[0] - rival.position) % SIZE,
                    place=self.board.spaces[near[0]],
                )
                yield Factor(words, partial(_move, rival.seat, near[0] + 2))

    def _road(self) -> Iterator[Factor]:
        """What lies within the player's next roll."""
        better, good, bad = self.better, self.good, self.bad
        ahead = [(good.position + steps) % SIZE for steps in WITHIN_A_ROLL]
        built = [at for at in ahead if at in better.built - good.assets]
        rent = self.money(max((rent_now(better, at) for at in built), default=0))
        razed = partial(_lower_all, dict.fromkeys(built, 0))
        if good.in_jail and not bad.in_jail:
            if built:
                words = Message(
                    "Rents of up to {rent} lie within one roll of {jail}.",
                    rent=rent,
                    **self.board.names,
                )
                yield Factor(words, razed)
            if worst := worst_rent(better, good):
                words = Message(
                    "While you are {in_jail} you pay no rent, and one could cost you {rent}.",
                    rent=self.money(worst),
                    **self.board.names,
                )
                levels = dict.fromkeys(better.built - good.assets, 0)
                yield Factor(words, partial(_lower_all, levels), is_plain=True)
        elif bad.in_jail and not good.in_jail:
            yield from self._for_sale()
        elif built and most_cash(better, good) > most_cash(self.worse, bad):
            words = Message(
                "A rent of {rent} lies within your next roll. You could still raise {high},"
                " against {low}.",
                rent=rent,
                high=self.money(most_cash(better, good)),
                low=self.money(most_cash(self.worse, bad)),
            )
            yield Factor(words, razed)

    def _for_sale(self) -> Iterator[Factor]:
        if unsold := [at for at in ASSETS if self.better.owners[at] is None]:

            def sell_out(state: State) -> None:
                for index, position in enumerate(unsold):
                    state.set_owner([position], self.rivals[index % len(self.rivals)][0].seat)
                _set_mortgaged(frozenset(unsold), state)

            words = Message(
                "You can buy only if you move. Assets still for sale: {count}.", count=len(unsold)
            )
            yield Factor(words, sell_out)

    def _limit(self) -> Iterator[Factor]:
        high, low = net_worth(self.better, self.good), net_worth(self.worse, self.bad)
        if is_near_the_limit(self.better) and high > low and self.is_sure:
            words = Message(
                "The game ends in about round {number}, and the richest wins. You are worth"
                " {amount} more this way.",
                number=self.better.last_round,
                amount=self.money(high - low),
            )
            yield Factor(words, _drop_limit)

    def _mortgages(self) -> Iterator[Factor]:
        earning = self.good.assets & self.bad.assets & self.worse.mortgaged - self.better.mortgaged
        if earning:
            best = max(earning, key=lambda at: rent_now(self.better, at))
            words = Message(
                "{place} earns its rent of {rent}, which a mortgage would stop.",
                place=self.board.spaces[best],
                rent=self.money(rent_now(self.better, best)),
            )
            yield Factor(words, partial(_set_mortgaged, earning), is_plain=True)

    def _assets(self) -> Iterator[Factor]:
        if gained := self.good.assets - self.bad.assets:
            best = self.board.spaces[max(gained, key=lambda at: self.board.spaces[at].price)]
            words = Message("You have {place}, for its rent and to trade with.", place=best)
            if best.type == "street":
                words = Message(
                    "With {place} in your hands, nobody else can complete the {group} group.",
                    place=best,
                    group=group_name(self.board, self.board.family[best.position]),
                )
            cost = self.bad.cash - self.good.cash

            def as_if_bought_back(state: State) -> None:
                if gained <= state.players[self.seat].assets:
                    state.players[self.seat].cash += cost - sum(
                        self.board.spaces[at].price for at in gained
                    )
                _to_bank(gained, state)
                state.players[self.seat].cash = max(0, state.players[self.seat].cash)

            yield Factor(words, as_if_bought_back, is_plain=True)

    def _cash(self) -> Iterator[Factor]:
        if (more := self.good.cash - self.bad.cash) > 0:
            amount, can_build = self.money(more), bool(self.good.groups)
            words = Message(
                "You have {amount} more, for rents and for what comes up for sale.", amount=amount
            )
            if can_build:
                words = Message(
                    "You have {amount} more, for rents and for your next houses.", amount=amount
                )
            yield Factor(words, partial(_set_cash, self.seat, self.bad.cash), is_plain=True)
        for good, bad in self.rivals:
            if good.cash < bad.cash:
                words = Message(
                    "{player} has {amount} less to spend.",
                    player=good.name,
                    amount=self.money(bad.cash - good.cash),
                )
                yield Factor(words, partial(_set_cash, good.seat, bad.cash), is_plain=True)
