"""The expert's valuation of trades. It pays only from cash in hand, so a refusal costs nothing."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest
from itertools import compress, count, islice

import numpy as np

from monopoly_panel.bots.expert.options import LEAST_LEVEL
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.trade import prices
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.trade.negotiator import Deal, Valuation, sound_price
from monopoly_panel.bots.trade.objections import with_more_cash
from monopoly_panel.bots.winning import chances_in
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.trade import exchange
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.winning.positions import Style

# The least gains, as shares of its chance of losing. Its own offers must gain more, because picking
# the best of many also picks the estimate's errors.
TO_ACCEPT, TO_PROPOSE, TO_COMPLETE = 0.012, 0.025, 0.012
MAX_DEALS_WEIGHED, MAX_DEALS_PRICED = 96, 24
CHEAP_DEAL_ODDS = 0.4  # that a rival accepts less than `keen_price`
ROUNDS_TO_SHOW = 14  # until then, a rival who has refused anything counts as a hard bargainer
PRICES_TRIED = 12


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


class ByEstimate(Valuation):
    """The estimate assumes that later trades will happen.

    `holdouts` are the rivals who will not trade. Without them it would pay for part of a group that
    it can never complete.
    """

    firmness = 0.5

    def __init__(
        self,
        bot: Hard,
        state: State,
        player: Player,
        holdouts: Collection[int] = (),
        style: Style = Style.UNKNOWN,
    ) -> None:
        super().__init__(state, player)
        self._bot, self._estimate = bot, partial(chances_in, holdouts=holdouts, style=style)
        self._strength = cache(lambda seat: bot.valuation(state, state.players[seat]))
        self._known: dict[Action | None, list[float]] = {}

    def _chances(self, offers: Sequence[Action | None]) -> list[list[float]]:
        """Every seat's chances after each offer (None for no trade), batched and cached."""
        if fresh := [offer for offer in dict.fromkeys([None, *offers]) if offer not in self._known]:
            ends = [traded(self.state, offer) if offer else self.state for offer in fresh]
            self._known |= zip(fresh, self._estimate(ends).tolist(), strict=True)
        return [self._known[offer] for offer in offers]

    def changes(self, offers: Sequence[Action], seat: int | None = None) -> list[float]:
        """How much each offer would add to this player's winning chance, or to `seat`'s."""
        if not offers:
            return []
        seat = self.player.seat if seat is None else seat
        before, *afterwards = self._chances([None, *offers])
        return [chances[seat] - before[seat] for chances in afterwards]

    def _margin(self, share: float) -> float:
        return share * (1 - self._chances([None])[0][self.player.seat])

    # Proposing

    def most(self, deal: Deal) -> int:
        return min(self.player.cash, -self._strength(self.player.seat).floor(deal.take, deal.give))

    def gains(self, deals: Sequence[Deal]) -> list[float]:
        return self.changes([*map(self.offer, deals)])

    def least_gain(self, deal: Deal) -> float:
        """It is lower for a deal that completes a group, which the estimate partly expects."""
        completes = self.state.board.completed(self.player.assets, deal.take, deal.give)
        return self._margin(TO_COMPLETE if completes else TO_PROPOSE)

    def openings(self, deals: list[Deal], memory: Memory) -> list[Deal]:
        """Each at a keen rival's price, and at the low one unless they have bargained hard."""
        state, seat = self.state, self.player.seat
        if len(deals) > MAX_DEALS_WEIGHED:
            rough = dict(zip(deals, self._strength(seat).gains(deals), strict=True))
            deals = nlargest(MAX_DEALS_WEIGHED, deals, rough.__getitem__)
        ranked = sorted(zip(self.gains(deals), deals, strict=True), reverse=True)
        deals = [deal for gain, deal in ranked if gain >= self.least_gain(deal)]
        keen = {offer.seat for offer in memory.declined if _is_hard_bargain(state, offer)}
        if state.round < ROUNDS_TO_SHOW:
            keen |= {offer.to for offer in memory.declined}
        refusals = Counter(offer.to for offer in memory.declined if offer.seat == seat)
        dear = (deal._replace(price=self.keen_price(deal)) for deal in deals)
        return [
            *islice((deal for deal in dear if deal.price <= self.most(deal)), MAX_DEALS_PRICED)
        ] + [
            deal._replace(odds=CHEAP_DEAL_ODDS / (1 + refusals[deal.seat]))
            for deal in deals
            if deal.seat not in keen
        ]

    def keen_price(self, deal: Deal) -> int:
        """What a rival would ask who weighs their own winning chance, and no less than `price`."""
        state, rival = self.state, self.state.players[deal.seat]
        theirs, spare = (
            self._strength(deal.seat),
            min(0, self._bot.reserve(state, rival) - rival.cash),
        )
        least = max(deal.price, spare, theirs.floor(deal.give, deal.take))
        swap, margin, most = (
            (self.player, deal.give, deal.take),
            self._bot.tuning.margin,
            self.player.cash,
        )
        if least > most or theirs.gain(*swap, most) < margin:
            return max(least, most + 1)
        return prices.round_up(state, theirs.least_income(*swap, margin, least, most))

    # Answering

    def shortfall(self, offer: Action) -> int:
        """What the offer loses by fixed asset values. This stops a series of losing trades."""
        cards = (offer.take.jail_cards - offer.give.jail_cards) * self.state.board.bail
        least = self._strength(self.player.seat).floor(offer.give.assets, offer.take.assets) + cards
        return max(0, least - offer.give.cash + offer.take.cash)

    def likes(self, offer: Action) -> bool:
        if not offer.take:
            return True
        return not self.shortfall(offer) and self._is_enough(offer, self.changes([offer])[0])

    def _is_enough(self, offer: Action, gain: float) -> bool:
        """Whether the gain is enough to accept. If it is about zero, the hard bot decides."""
        if gain >= self._margin(TO_ACCEPT):
            return True
        return gain > -LEAST_LEVEL and not self._bot.judge(self.state, self.player, offer)

    def more_wanted(self, offer: Action) -> int:
        """The least round sum that would make it accept an offer that it declines."""
        state = self.state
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
            enough = map(self._is_enough, offers, (gain - 1e-5 for gain in self.changes(offers)))
            first = next(compress(count(), enough), len(sums) - 1)
            low, high = sums[max(0, first - 1)], sums[first]
        return high

    def counter(self, offer: Action, memory: Memory) -> Action | None:
        """The same swap at a price that it accepts, if the proposer is likely to pay that."""
        state, player, rival = self.state, self.player, self.state.players[offer.seat]
        swap = offer.seat, offer.give.assets, offer.take.assets
        # It answers a counter-offer with yes or no, so that haggling ends.
        if offer.seat != state.turn or state.debt or not any(swap[1:]):
            return None
        if memory.tries_before(state, player, rival, offer.give.assets) is None:
            return None
        paid = offer.give.cash - offer.take.cash
        if paid + self.shortfall(offer) > rival.cash:
            return None
        if not self.likes(with_more_cash(offer, rival.cash - paid)):
            return None
        fair = with_more_cash(offer, self.more_wanted(offer))
        price = fair.take.cash - fair.give.cash
        keen = self.keen_price(Deal(*swap, sound_price(state, player, swap)))
        if keen > price and self.changes([fair], rival.seat)[0] < 0:
            return None
        terms = self.offer(Deal(*swap, min(price, keen)))
        if terms in memory.declined or self.changes([terms])[0] < self._margin(TO_ACCEPT):
            return None
        counter = replace(terms, do=Verb.COUNTER)
        return None if refusal(state, counter) else counter
