"""The expert's trades. It pays only from cash in hand, so a refusal costs it nothing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import compress, count

import numpy as np

from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.bots.expert.options import LEAST_DOUBT
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.chances import Dealer
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.trade.objections import with_more_cash
from monopoly_panel.bots.trade.offers import Deal, Negotiation
from monopoly_panel.bots.winning import chances_in, normal_bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.trade import exchange
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb

# The least gains, as shares of its chance of losing. Its own offers must gain more, because picking
# the best of many also picks the estimate's errors.
TO_ACCEPT, TO_PROPOSE, TO_COMPLETE = 0.012, 0.025, 0.012
FIRMNESS = 0.5  # the share of a trade's gain that it holds out for after each refusal
MAX_DEALS_WEIGHED, MAX_DEALS_PRICED, MAX_DEALS_REWORKED = 96, 24, 4
CHEAP_DEAL_CHANCE = 0.4  # that a rival accepts less than `_keen_price`
ROUNDS_TO_SHOW = 14  # until then, a rival who has refused anything counts as a hard bargainer
PRICES_TRIED = 12
Topic = tuple[int, Assets]  # a rival, and what is asked of them


def traded(state: State, offer: Action) -> State:
    """The position after this trade. A player who cannot pay its cash is left with none."""
    end = state.copy()
    exchange(end, offer)
    for player in end.players:
        player.cash = max(0, player.cash)
    return end


def _is_hard_bargain(state: State, offer: Action) -> bool:
    """Whether the offer asks for cash, or gives assets from several families."""
    return bool(offer.take.cash) or len({state.board.family[at] for at in offer.give.assets}) > 1


def _by_topic(deals: list[Deal]) -> Iterator[tuple[Topic, list[Deal]]]:
    for topic in dict.fromkeys((deal.seat, deal.take) for deal in deals):
        yield topic, [deal for deal in deals if (deal.seat, deal.take) == topic]


class Trader:
    """Evaluates one player's trades in one position.

    The estimate assumes that later trades will happen. `holdouts` are the rivals who will not
    trade; without them it would pay for part of a group that it can never complete.
    """

    def __init__(
        self, bot: Hard, state: State, player: Player, holdouts: Collection[int] = ()
    ) -> None:
        self._bot, self._state, self._player, self._holdouts = bot, state, player, holdouts
        self._dealers: dict[int, Dealer] = {}
        self._known: dict[Action | None, list[float]] = {}

    def _dealer(self, player: Player) -> Dealer:
        if player.seat not in self._dealers:
            self._dealers[player.seat] = Dealer(
                self._bot.outlook, self._bot.tuning, self._state, player
            )
        return self._dealers[player.seat]

    def _chances(self, offers: Sequence[Action | None]) -> list[list[float]]:
        """Every seat's chances after each offer (None for no trade), batched and cached."""
        if fresh := [offer for offer in dict.fromkeys([None, *offers]) if offer not in self._known]:
            ends = [traded(self._state, offer) if offer else self._state for offer in fresh]
            self._known |= zip(fresh, chances_in(ends, self._holdouts).tolist(), strict=True)
        return [self._known[offer] for offer in offers]

    @property
    def chance(self) -> float:
        return self._chances([None])[0][self._player.seat]

    def gains(self, offers: Sequence[Action], seat: int | None = None) -> list[float]:
        """How much each offer would add to this player's winning chance, or to `seat`'s."""
        if not offers:
            return []
        seat = self._player.seat if seat is None else seat
        before, *afterwards = self._chances([None, *offers])
        return [chances[seat] - before[seat] for chances in afterwards]

    def least_gain(self, share: float) -> float:
        return share * (1 - self.chance)

    # Answering

    def shortfall(self, offer: Action) -> int:
        """What the offer loses by fixed asset values. This stops a series of losing trades."""
        cards = (offer.take.jail_cards - offer.give.jail_cards) * self._state.board.bail
        least = self._dealer(self._player).floor(offer.give.assets, offer.take.assets) + cards
        return max(0, least - offer.give.cash + offer.take.cash)

    def likes(self, offer: Action) -> bool:
        return not self.shortfall(offer) and self._is_enough(offer, self.gains([offer])[0])

    def _is_enough(self, offer: Action, gain: float) -> bool:
        """Whether the gain is enough to accept. If it is about zero, the hard bot decides."""
        if gain >= self.least_gain(TO_ACCEPT):
            return True
        return gain > -LEAST_DOUBT and not Hard.judge(self._bot, self._state, self._player, offer)

    def more_wanted(self, offer: Action) -> int:
        """The least round sum that would make it accept an offer that it declines."""
        state = self._state
        low = prices.round_up(state, max(1, self.shortfall(offer)))
        high = low + 2 * max(
            sum(player.cash for player in state.players), 10 * state.board.start_money
        )
        for spaced in (np.geomspace, np.linspace):
            sums = sorted(
                {prices.round_up(state, amount) for amount in spaced(low, high, PRICES_TRIED)}
            )
            offers = [with_more_cash(offer, amount) for amount in sums]
            # Slightly more than needed, as a chance computed alone can round differently.
            enough = map(self._is_enough, offers, (gain - 1e-5 for gain in self.gains(offers)))
            first = next(compress(count(), enough), len(sums) - 1)
            low, high = sums[max(0, first - 1)], sums[first]
        return high

    def counter(self, offer: Action, memory: Memory) -> Action | None:
        """The same swap at a price that it accepts, if the proposer is likely to pay that."""
        state, player, rival = self._state, self._player, self._state.players[offer.seat]
        take, give = offer.give.assets, offer.take.assets
        # It answers a counter-offer with yes or no, so that haggling ends.
        if offer.seat != state.turn or state.debt or not (take or give):
            return None
        if memory.tries_before(state, player, rival, take) is None:
            return None
        paid = offer.give.cash - offer.take.cash
        if paid + self.shortfall(offer) > rival.cash:
            return None
        richest = with_more_cash(offer, rival.cash - paid)
        if not self.likes(richest):
            return None
        fair = with_more_cash(offer, self.more_wanted(offer))
        price = fair.take.cash - fair.give.cash
        keen = self._keen_price(rival, take, give, self._sound_price(rival, take, give))
        if keen > price and self.gains([fair], rival.seat)[0] < 0:
            return None
        terms = prices.offer_of(player, rival, give, take, min(price, keen))
        if terms in memory.declined or self.gains([terms])[0] < self.least_gain(TO_ACCEPT):
            return None
        counter = replace(terms, do=Verb.COUNTER)
        return None if refusal(state, counter) else counter

    # Proposing

    def _sound_price(self, rival: Player, take: Assets, give: Assets) -> int:
        state, sound = self._state, normal_bot(self._state.board)
        asked = sound.asking_price(state, rival, self._player, give, take)
        return prices.round_up(state, max(asked, min(0, sound.reserve(state, rival) - rival.cash)))

    def _keen_price(self, rival: Player, take: Assets, give: Assets, sound: int) -> int:
        """The price that a rival would ask if they maximised their own winning chance."""
        state, dealer = self._state, self._dealer(rival)
        spare = min(0, self._bot.reserve(state, rival) - rival.cash)
        least = max(sound, spare, dealer.floor(give, take))
        margin, most = self._bot.tuning.margin, self._player.cash
        if least > most or dealer.gain(self._player, give, take, most) < margin:
            return max(least, most + 1)
        return prices.round_up(
            state, dealer.least_income(self._player, give, take, margin, least, most)
        )

    def _most(self, deal: Deal) -> int:
        return min(self._player.cash, -self._dealer(self._player).floor(deal.take, deal.give))

    def _offer(self, deal: Deal) -> Action:
        rival = self._state.players[deal.seat]
        return prices.offer_of(self._player, rival, deal.give, deal.take, deal.price)

    def _worth_making(self, deals: list[Deal]) -> list[Deal]:
        """The deals that it can pay for and that gain enough, best first."""
        deals = [deal for deal in deals if deal.price <= self._most(deal)]
        gains = self.gains([*map(self._offer, deals)])
        weighed = (deal._replace(gain=gain) for deal, gain in zip(deals, gains, strict=True))
        return sorted(
            (deal for deal in weighed if deal.gain >= self._least_for(deal)), reverse=True
        )

    def _least_for(self, deal: Deal) -> float:
        """The least gain to propose a deal for.

        It is lower for a deal that completes a group, which the estimate already partly expects.
        """
        completes = self._state.board.completed(self._player.assets, deal.take, deal.give)
        return self.least_gain(TO_COMPLETE if completes else TO_PROPOSE)

    def _openings(self, talks: Negotiation, tries: dict[Topic, int]) -> list[Deal]:
        """Each swap at the lowest price that a normal bot would accept."""
        deals = []
        for rival, take, refusals in talks.topics():
            tries[rival.seat, take] = refusals
            for give in talks.gifts(rival, take):
                deal = Deal(0, rival.seat, take, give, self._sound_price(rival, take, give))
                if deal.price <= self._most(deal):
                    deals.append(deal)
        if len(deals) > MAX_DEALS_WEIGHED:
            rough, players = self._dealer(self._player).gain, self._state.players
            deals = nlargest(
                MAX_DEALS_WEIGHED,
                deals,
                lambda deal: rough(players[deal.seat], deal.take, deal.give, -deal.price),
            )
        return self._worth_making(deals)

    def _keen_deals(self, openings: list[Deal]) -> list[Deal]:
        """The deals at the prices that `_keen_price` gives."""
        deals: list[Deal] = []
        for deal in openings:
            rival = self._state.players[deal.seat]
            price = self._keen_price(rival, deal.take, deal.give, deal.price)
            if price <= self._most(deal):
                deals.append(deal._replace(price=price))
            if len(deals) == MAX_DEALS_PRICED:
                break
        return self._worth_making(deals)

    def offers(self, memory: Memory) -> Iterator[Action]:
        """New offers, best first.

        It tries low prices only on rivals who have not bargained hard. On the others that would
        waste the few times that it may ask.
        """
        state, bot, seat = self._state, self._bot, self._player.seat
        talks = Negotiation(bot.outlook, bot.tuning, state, self._player, memory, bot.reserve)
        tries: dict[Topic, int] = {}
        openings = self._openings(talks, tries)
        choosy = {offer.to for offer in memory.declined}
        keen = {offer.seat for offer in memory.declined if _is_hard_bargain(state, offer)}
        if state.round < ROUNDS_TO_SHOW:
            keen |= choosy
        refusals = Counter(offer.to for offer in memory.declined if offer.seat == seat)
        plans = [
            (alike[0].gain, alike, tries[topic])
            for topic, alike in _by_topic(self._keen_deals(openings))
        ]
        for (rival, take), alike in _by_topic(openings):
            if rival not in keen:
                likelihood = CHEAP_DEAL_CHANCE / (1 + refusals[rival])
                plans.append(
                    (alike[0].gain * likelihood, alike, tries[rival, take] + (rival in choosy))
                )
        for _, alike, steps in sorted(plans, reverse=True):
            for deal in self._conceded(alike, steps) if steps else alike:
                offer = self._offer(deal)
                if offer not in memory.declined and not refusal(state, offer):
                    yield offer

    def _conceded(self, deals: list[Deal], refusals: int) -> list[Deal]:
        """The deals at higher prices that keep a share of the best gain, most generous first."""
        raised = dict.fromkeys(
            deal._replace(price=-prices.round_up(self._state, -price))
            for deal in deals[:MAX_DEALS_REWORKED]
            for price in np.linspace(deal.price, self._most(deal), PRICES_TRIED // 2)
        )
        kept = [
            deal
            for deal in self._worth_making([*raised])
            if deal.gain >= deals[0].gain * FIRMNESS**refusals
        ]
        asked = {deal.give: deal.price for deal in deals}
        return sorted(kept, key=lambda deal: asked[deal.give] - deal.price)
