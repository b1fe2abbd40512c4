"""The expert bot. When its estimate cannot tell two moves apart, it plays as the hard bot does."""

from collections.abc import Iterable

from monopoly_panel.bots.expert import buying, estate
from monopoly_panel.bots.expert.options import (
    MovePlan,
    Option,
    Weighing,
    best_of,
    is_near_the_limit,
    valued,
)
from monopoly_panel.bots.expert.trading import Trader, traded
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import END_TURN, ROLL
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.events import Objection
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.snapshot import without_secrets
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause, Phase, Verb
from monopoly_panel.odds.rolls import after

# Rollouts do not confirm the estimate's small leads in buying and building. They do confirm those
# in debt, for leaving jail and near a round limit.
DOUBT, SLIGHT_DOUBT = 0.05, 0.01


class Expert(Hard):
    def choose(self, state: State, player: Player, memory: Memory) -> Action:
        if state.phase is Phase.TRADE:
            return self._reply(Trader(self, state, player), state, memory)
        return self._own_offer(state, player, memory) or self._own_move(state, player, memory)

    def _own_move(self, state: State, player: Player, memory: Memory) -> Action:
        usual = super().choose(state, player, memory)
        plans = [*self.plans(state, player, usual)]
        return (
            best_of(valued(plans), usual, _doubt(state, usual)).chosen.action
            if len(plans) > 1
            else usual
        )

    def weigh(self, state: State, player: Player, memory: Memory) -> Weighing:
        """Make the same choice as `choose`, and return it with the chances behind it."""
        if state.offer:
            return self._weigh_reply(state, player, memory)
        if offer := self._own_offer(state, player, memory):
            holdouts = memory.holdouts(state, player)
            trader = Trader(self, state, player, holdouts)
            chance = trader.chance + trader.gains([offer])[0]
            without = Option((END_TURN[player.seat],), state, trader.chance)
            chosen = Option((offer,), traded(state, offer), chance)
            return Weighing(chosen, [without], holdouts=holdouts)
        return self._weigh_plans(state, player, super().choose(state, player, memory))

    def weigh_without_offers(self, state: State, player: Player) -> Weighing:
        """Like `weigh`, but only among moves that need no other player's consent."""
        if state.offer:
            return self._weigh_reply(state, player, None)
        usual = (
            self.settle_debt(state, player)
            if state.debt
            else super().choose(state, player, Memory())
        )
        return self._weigh_plans(state, player, usual)

    def _weigh_plans(self, state: State, player: Player, usual: Action) -> Weighing:
        plans = [*self.plans(state, player, usual)]
        if len(plans) < 2:
            plans = [MovePlan((usual,), expected(state, usual))]
        return best_of(valued(plans), usual, _doubt(state, usual))

    def plans(self, state: State, player: Player, usual: Action) -> Iterable[MovePlan]:
        """The plans worth comparing, including the hard bot's move, `usual`."""
        seat = player.seat
        match usual.do:
            case Verb.UNMORTGAGE if state.phase is Phase.ROLL:
                staying = MovePlan((ROLL[seat],), state)
                return [] if player.in_jail else [staying, MovePlan((usual,), after(state, usual))]
            case _ if state.phase is Phase.ROLL and player.in_jail:
                return estate.jail_plans(state, player)
            case _ if state.phase is Phase.END and player.groups:
                return estate.improvements(self, state, seat)
            case _ if state.phase is Phase.BUY:
                return buying.purchases(self, state, seat)
            case _ if state.phase is Phase.AUCTION:
                step = usual.step or bid_steps(state.board, state.settings)[0]
                return buying.bids(self, state, seat, step)
            case Verb.MORTGAGE | Verb.SELL if state.debt:
                return estate.debt_plans(state, seat)
        return []

    # Trades

    def propose(self, state: State, player: Player, memory: Memory) -> Action | None:
        """Search for an offer with the expert's estimate, ignoring the hard bot's offers."""
        return None

    def _own_offer(self, state: State, player: Player, memory: Memory) -> Action | None:
        if state.phase is not Phase.END or memory.last_offer_turn == state.turns:
            return None
        # Cash that it may just have raised for a building goes into that, and never into an offer.
        has_raised = player.groups and not player.assets.isdisjoint(state.mortgaged)
        if has_raised and self._own_move(state, player, memory).do != Verb.END_TURN:
            return None
        trader = Trader(self, state, player, memory.holdouts(state, player))
        return next(trader.offers(memory), None)

    def _reply(self, trader: Trader, state: State, memory: Memory | None) -> Action:
        """Accept, counter or decline the pending offer. It counters only if given a memory."""
        assert state.offer
        accept = shared_action(state.offer.to, Verb.ACCEPT)
        if not refusal(state, accept) and trader.likes(state.offer):
            return accept
        counter = memory and trader.counter(state.offer, memory)
        return counter or shared_action(accept.seat, Verb.DECLINE)

    def _weigh_reply(self, state: State, player: Player, memory: Memory | None) -> Weighing:
        assert state.offer
        trader = Trader(self, state, player)
        reply = self._reply(trader, state, memory)
        answers = (
            reply,
            *(shared_action(player.seat, verb) for verb in (Verb.ACCEPT, Verb.DECLINE)),
        )
        options = valued(
            MovePlan((answer,), expected(state, answer))
            for answer in answers
            if not refusal(state, answer)
        )
        chosen = next(option for option in options if option.action == reply)
        return Weighing(
            chosen,
            [option for option in options if option is not chosen],
            trader.shortfall(state.offer),
        )

    def judge(self, state: State, player: Player, offer: Action) -> Objection | None:
        trader, rival = Trader(self, state, player), state.players[offer.seat]
        if trader.likes(offer):
            return None
        completes = self.board.completed(rival.assets, offer.take.assets, offer.give.assets)
        cause, more = Cause.GROUP if completes else Cause.VALUE, trader.more_wanted(offer)
        if offer.give.cash - offer.take.cash + more > rival.cash:
            return Objection(player.seat, cause, None, out_of_reach=more)
        return Objection(player.seat, cause, more)


def _doubt(state: State, usual: Action) -> float:
    if is_near_the_limit(state):
        return 0
    return SLIGHT_DOUBT if state.debt or usual.do == Verb.ROLL else DOUBT


def expected(state: State, action: Action) -> State:
    """The position after a move, assuming that an offer is accepted.

    A roll or an auction is not played, because that would read the hidden dice.
    """
    if action.do in (Verb.OFFER, Verb.COUNTER):
        return traded(state, action)
    return (
        state if action.do in (Verb.ROLL, Verb.AUCTION) else after(without_secrets(state), action)
    )
