"""The hard bot's offers. It opens at the least that a normal bot would take, then offers more."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from monopoly_panel.bots import cash
from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.bots.outlook import Outlook, Tuning
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.chances import Dealer
from monopoly_panel.bots.trade.market import keys_for
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import Player, State

# Each list of things to give or take is cut to this, which keeps a decision quick on any board.
MAX_OPTIONS = 3
MAX_DEALS_REWORKED = 6


class Deal(NamedTuple):
    gain: float  # in the chance of winning
    seat: int
    take: Assets
    give: Assets
    price: int  # below zero, the rival pays


class Negotiation:
    """One player's search for an offer at one moment."""

    def __init__(
        self,
        outlook: Outlook,
        tuning: Tuning,
        state: State,
        player: Player,
        memory: Memory,
        sound_reserve: Callable[[State, Player], int],
    ) -> None:
        self._outlook, self._tuning, self._state, self._player = outlook, tuning, state, player
        self._memory, self._sound_reserve = memory, sound_reserve
        self._targets = outlook.market.targets(state, player)

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self._outlook, self._tuning, self._state, self._player)

    @cached_property
    def _within_reach(self) -> int:
        return cash.within_reach(self._state, self._player)

    def offers(self) -> Iterator[Action]:
        """New offers, the best first. It may have to mortgage before it can make one."""
        state, player = self._state, self._player
        topics = [
            (deals, refusals)
            for rival, take, refusals in self.topics()
            if (deals := sorted(self._openings(rival, take), reverse=True))
        ]
        for deals, refusals in sorted(topics, reverse=True):
            for deal in self._conceded(deals, refusals) if refusals else deals:
                rival = state.players[deal.seat]
                offer = prices.offer_of(player, rival, deal.give, deal.take, deal.price)
                if offer not in self._memory.declined:
                    yield offer

    def topics(self) -> Iterator[tuple[Player, Assets, int]]:
        """Each rival that may be asked, the assets to ask for, and how often they have refused."""
        state, player = self._state, self._player
        ladder = self._outlook.ladder(player.groups)
        needs_cash = any(state.buildings[rung.position] < rung.level for rung in ladder)
        # Groups that rivals could complete among themselves, and that one street would block.
        open_groups = [
            group
            for group in state.board.groups
            if group.isdisjoint(player.assets)
            and len({state.owners[at] for at in group} - {None}) > 1
        ]
        for seat in state.seats_from(player.seat)[1:]:
            rival = state.players[seat]
            single = [target.streets for target in self._targets if target.holder == seat][
                :MAX_OPTIONS
            ]
            double = [tuple(sorted(one + other)) for one, other in combinations(single, 2)]
            blocks = [(min(group & rival.assets),) for group in open_groups if group & rival.assets]
            for take in (*single, *double, *blocks[:MAX_OPTIONS], *[()] * needs_cash):
                if (refusals := self._memory.tries_before(state, player, rival, take)) is not None:
                    yield rival, take, refusals

    def gifts(self, rival: Player, take: Assets) -> Iterator[Assets]:
        """What it could give: nothing or a street the rival needs, plus up to two loose assets."""
        spaces, family = self._state.board.spaces, self._state.board.family
        spare = spare_assets(self._state, self._player, take)
        spare.sort(key=lambda at: (-spaces[at].price, at))
        wanted = (key.streets for key in keys_for(self._targets, rival.seat))
        keys = [key for key in wanted if family[key[0]].isdisjoint(take)]
        for key in ((), *keys[:MAX_OPTIONS]):
            extras = [at for at in spare if at not in key][:MAX_OPTIONS]
            for extra in chain(*(combinations(extras, count) for count in range(3))):
                if take or key or extra:
                    yield tuple(sorted((*key, *extra)))

    def _openings(self, rival: Player, take: Assets) -> Iterator[Deal]:
        """The deals worth making at the lowest price that a normal bot would accept."""
        state, values = self._state, self._outlook.values
        least = min(0, self._sound_reserve(state, rival) - rival.cash)
        for give in self.gifts(rival, take):
            asked = prices.asking_price(values, state, rival, self._player, give, take)
            price = prices.round_up(state, max(asked, least))
            if price <= self._within_reach and -price >= self._dealer.floor(take, give):
                gain = self._dealer.gain(rival, take, give, -price)
                if gain >= self._tuning.least_gain:
                    yield Deal(gain, rival.seat, take, give, price)

    def _conceded(self, deals: list[Deal], refusals: int) -> list[Deal]:
        """Each deal at the highest price that keeps a share of the best gain, highest first."""
        dealer, rival = self._dealer, self._state.players[deals[0].seat]
        kept = max(self._tuning.least_gain, deals[0].gain * self._tuning.firmness**refusals)
        ranked = []
        for deal in deals[:MAX_DEALS_REWORKED]:
            if deal.gain >= kept:
                most = min(self._within_reach, -dealer.floor(deal.take, deal.give))
                income = dealer.least_income(rival, deal.take, deal.give, kept, -most, -deal.price)
                price = -prices.round_up(self._state, income)
                ranked.append((price - deal.price, deal._replace(price=price)))
        return [deal for _, deal in sorted(ranked, reverse=True)]


def spare_assets(state: State, player: Player, take: Assets) -> list[int]:
    """The loose assets that have nothing to do with the groups being traded for."""
    needed = frozenset().union(*(state.board.family[at] for at in take))
    return [at for at in cash.loose_assets(state, player) if at not in needed]
