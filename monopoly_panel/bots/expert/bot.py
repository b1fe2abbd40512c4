"""The expert bot, whose weighing of whole plans is also the coach's and the review's.

Where the estimate cannot separate two plans, the hard bot's choice is the rule of thumb.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from monopoly_panel.bots.expert import buying, estate
from monopoly_panel.bots.expert.options import (
    LEVEL,
    MovePlan,
    Option,
    Weighing,
    best_of,
    is_ahead,
    valued,
)
from monopoly_panel.bots.expert.trading import ByEstimate
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import END_TURN, ROLL
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.trade.negotiator import all_swaps, negotiate
from monopoly_panel.bots.trade.rescue import rescue_offer
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Objection
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.snapshot import without_secrets
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause, Phase, Verb
from monopoly_panel.odds.rolls import after
from monopoly_panel.odds.winning.positions import Style

Offer = tuple[Action, float]  # with the odds that it is accepted
OFFERS_PLANNED = 3
DOUBT = 0.03  # against keen rivals, smaller leads over the hard bot's move did not win more games
OFFERS = (Verb.OFFER, Verb.COUNTER)
_LEFT_OPEN = (Verb.ROLL, Verb.AUCTION, Verb.BID, Verb.PASS)


class Expert:
    def __init__(self, board: Board, seed: int = 0, is_playing: bool = False) -> None:
        """One that `is_playing` expects keen rivals. A coach gives the public estimate."""
        self.board, self.hard = board, Hard(board, seed)
        self._style, self._level = (Style.KEEN, DOUBT) if is_playing else (Style.UNKNOWN, LEVEL)

    def choose(self, state: State, player: Player, memory: Memory) -> Action:
        if state.offer:
            return self._reply(state, player, memory)
        usual, plans = self._own_plans(state, player)
        offers = self._offers(state, player, memory)
        if len(plans) == 1:  # most moves, so they are not weighed unless there is an offer
            if (first := next(offers, None)) is None:
                return plans[0].actions[0]
            offers = chain([first], offers)
        return self._with_trades(
            best_of(valued(plans, self._style), usual, self._level), state, offers
        ).chosen.action

    def weigh(self, state: State, player: Player, memory: Memory) -> Weighing:
        """Every whole plan for the rest of the turn. Building and trading compete in it."""
        own = self.weigh_own_moves(state, player)
        # A bot tries any offer first. As advice, it must promise more than building surely brings.
        chances = {option.action.do: option.chance for option in (*own.others, own.chosen)}
        sure = own.chosen.chance - chances.get(Verb.END_TURN, own.chosen.chance)
        offers = (
            (offer, odds)
            for offer, odds in islice(self._offers(state, player, memory), 2 * OFFERS_PLANNED)
            if odds * (self.best_after(state, offer).chance - own.chosen.chance) > sure
        )
        return self._with_trades(own, state, offers)

    def _with_trades(self, own: Weighing, state: State, offers: Iterator[Offer]) -> Weighing:
        player = state.players[own.chosen.action.seat]
        # Cash that it may just have raised for a building goes into that, and never into an offer.
        has_raised = player.groups and not player.assets.isdisjoint(state.mortgaged)
        if has_raised and state.phase is Phase.END and own.chosen.action.do != Verb.END_TURN:
            return own
        return self.with_offer(own, state, offers)

    def with_offer(self, own: Weighing, state: State, offers: Iterator[Offer]) -> Weighing:
        """The most promising offer takes the lead, if its whole plan beats all of these."""
        best = max(option.chance for option in (own.chosen, *own.others))
        for offer, _ in islice(offers, OFFERS_PLANNED):
            option = self.best_after(state, offer)
            if is_ahead(option.chance, best) or own.chosen.action.do == Verb.BANKRUPT:
                others = sorted([own.chosen, *own.others], key=lambda other: -other.chance)
                return Weighing(option, others)
        return own

    def weigh_own_moves(self, state: State, player: Player) -> Weighing:
        """As `weigh`, among the moves that need no other player's consent."""
        usual, plans = self._own_plans(state, player)
        is_gift = state.offer is not None and not state.offer.take
        return best_of(valued(plans, self._style), usual, math.inf if is_gift else self._level)

    def best_after(self, state: State, action: Action) -> Option:
        """The best plan that starts with this move. An offer is taken to be accepted."""
        plans = estate.whole(self.hard, plan_of(state, action))
        return max(valued(plans, self._style), key=lambda option: option.chance)

    def followed(self, state: State, option: Option) -> Option:
        """The plan as it goes if each move is weighed afresh, so that its figure holds."""
        seat, (move, *_), done = option.action.seat, option.actions, tuple[Action, ...]()
        while not (option.plan.outcomes or move.do in _LEFT_OPEN):
            step = plan_of(state, move)
            done, state = done + step.actions, step.end
            if state.waiting_on != seat or move.do == Verb.END_TURN:
                break
            option = self.weigh_own_moves(state, state.players[seat]).chosen
            if (move := option.action).do in _LEFT_OPEN:
                return replace(option, actions=done + option.actions)
        return replace(option, actions=done or option.actions)

    def _own_plans(self, state: State, player: Player) -> tuple[tuple[Action, ...], list[MovePlan]]:
        """The hard bot's moves, and the plans worth comparing. Those moves start one of them."""
        if state.phase is Phase.END:
            plan = self._usual_ending(state, player)
            others = estate.endings(self.hard, state, player.seat)
            return plan.actions, [plan, *(one for one in others if one.actions != plan.actions)]
        if state.offer and not state.offer.take:
            usual = shared_action(player.seat, Verb.ACCEPT)
        else:
            usual = self.hard.choose(state, player, Memory(state.turns))
        firsts = [*self._first_moves(state, player, usual)] or [plan_of(state, usual)]
        return (usual,), [plan for first in firsts for plan in estate.whole(self.hard, first)]

    def _usual_ending(self, state: State, player: Player) -> MovePlan:
        actions, seat = list[Action](), player.seat
        while action := self.hard.build(state, state.players[seat]):
            actions.append(action)
            state = after(state, action)
        return MovePlan((*actions, END_TURN[seat]), after(state, END_TURN[seat]))

    def _first_moves(self, state: State, player: Player, usual: Action) -> Iterable[MovePlan]:
        seat = player.seat
        match state.phase:
            case Phase.ROLL if usual.do == Verb.UNMORTGAGE:
                return [plan_of(state, move) for move in (usual, ROLL[seat])]
            case Phase.ROLL if player.in_jail:
                return estate.jail_plans(state, player)
            # A bot waits for the end of its turn. Someone who asks now must hear of it now.
            case Phase.ROLL if player.groups and self._style is Style.UNKNOWN:
                plans = [MovePlan((), state), *estate.buildings(self.hard, state, seat)]
                return [plan._replace(actions=(*plan.actions, ROLL[seat])) for plan in plans]
            case Phase.BUY:
                return buying.purchases(self.hard, state, seat)
            case Phase.AUCTION:
                step = usual.step or bid_steps(state.board, state.settings)[0]
                return buying.bids(self.hard, state, seat, step)
            case Phase.DEBT if usual.do in (Verb.MORTGAGE, Verb.SELL):
                return estate.debt_plans(state, seat)
            case Phase.TRADE:
                answers = (shared_action(seat, verb) for verb in (Verb.ACCEPT, Verb.DECLINE))
                return [plan_of(state, move) for move in answers if not refusal(state, move)]
        return []

    # Trades

    def _valuation(
        self, state: State, player: Player, holdouts: Collection[int] = ()
    ) -> ByEstimate:
        return ByEstimate(self.hard, state, player, holdouts, self._style)

    def _offers(self, state: State, player: Player, memory: Memory) -> Iterator[Offer]:
        if state.offer:
            valuation = self._valuation(state, player)
            if not valuation.likes(state.offer) and (
                counter := valuation.counter(state.offer, memory)
            ):
                yield counter, 1
        elif state.debt:
            if rescue := rescue_offer(self.hard.values, state, player, memory):
                yield rescue, 1
        elif state.phase is Phase.END and memory.last_offer_turn != state.turns:
            yield from self.proposals(state, player, memory)

    def proposals(self, state: State, player: Player, memory: Memory) -> Iterator[Offer]:
        swaps = all_swaps(state, player, self.hard.market.targets(state, player))
        valuation = self._valuation(state, player, memory.holdouts(state, player))
        for deal in negotiate(valuation, swaps, memory):
            if not refusal(state, offer := valuation.offer(deal)):
                yield offer, deal.odds

    def _reply(self, state: State, player: Player, memory: Memory) -> Action:
        """Unlike the coach, it takes no trade that loses by fixed values, so none can milk it."""
        assert state.offer
        accept = shared_action(player.seat, Verb.ACCEPT)
        valuation, decline = (
            self._valuation(state, player),
            shared_action(player.seat, Verb.DECLINE),
        )
        if valuation.likes(state.offer):
            return decline if refusal(state, accept) else accept
        return valuation.counter(state.offer, memory) or decline

    def judge(self, state: State, player: Player, offer: Action) -> Objection | None:
        valuation, rival = self._valuation(state, player), state.players[offer.seat]
        if valuation.likes(offer):
            return None
        completes = self.board.completed(rival.assets, offer.take.assets, offer.give.assets)
        cause, more = Cause.GROUP if completes else Cause.VALUE, valuation.more_wanted(offer)
        if offer.give.cash - offer.take.cash + more > rival.cash:
            return Objection(player.seat, cause, None, out_of_reach=more)
        return Objection(player.seat, cause, more)


def plan_of(state: State, action: Action) -> MovePlan:
    """One move, with the rival's acceptance if it is an offer.

    A roll or an auction is not played, because that would read the hidden dice.
    """
    if action.do in (Verb.ROLL, Verb.AUCTION):
        return MovePlan((action,), state)
    actions = (action, shared_action(action.to, Verb.ACCEPT)) if action.do in OFFERS else (action,)
    return MovePlan(actions, after(without_secrets(state), *actions))
