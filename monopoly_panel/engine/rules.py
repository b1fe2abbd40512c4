"""The one check of whether an action is legal, and the table that says what each one does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from monopoly_panel.engine import (
    auction,
    bankruptcy,
    buildings,
    debt,
    ending,
    jail,
    mortgage,
    purchase,
    trade,
    turn,
)
from monopoly_panel.engine.actions import VERBS, Action, shared_action
from monopoly_panel.engine.messages import N_, Message
from monopoly_panel.engine.state import Player, State


@dataclass(frozen=True, slots=True)
class Rule:
    phases: tuple[str, ...]
    perform: Callable[[State, Player, Action], None]
    check: Callable[[State, Player, Action], Message | None] | None = None
    out_of_turn: bool = False


_AT_LEISURE = ("roll", "end")
_RAISING_CASH = (*_AT_LEISURE, "buy", "debt")
_ANY_TIME = (*_RAISING_CASH, "auction", "trade")

RULES = {
    "roll": Rule(("roll",), turn.roll),
    "end_turn": Rule(("end",), turn.end_turn),
    "pay_bail": Rule(("roll",), jail.pay_bail, jail.check_bail),
    "use_jail_card": Rule(("roll",), jail.use_card, jail.check_card),
    "buy": Rule(("buy",), purchase.buy, purchase.check_buy),
    "auction": Rule(("buy",), purchase.auction, purchase.check_auction),
    "skip": Rule(("buy",), purchase.skip, purchase.check_skip),
    "bid": Rule(("auction",), auction.bid, auction.check_bid),
    "pass": Rule(("auction",), auction.withdraw),
    "pay_debt": Rule(("debt",), debt.pay, debt.check_pay),
    "build": Rule(_AT_LEISURE, buildings.build, buildings.check_build),
    "sell": Rule(_RAISING_CASH, buildings.sell, buildings.check_sell),
    "mortgage": Rule(_RAISING_CASH, mortgage.mortgage, mortgage.check_mortgage),
    "unmortgage": Rule(_AT_LEISURE, mortgage.lift, mortgage.check_lift),
    "bankrupt": Rule(("debt",), bankruptcy.go_bankrupt),
    "offer": Rule(_AT_LEISURE, trade.propose, trade.check_offer),
    "accept": Rule(("trade",), trade.accept, trade.check_accept),
    "decline": Rule(("trade",), trade.decline),
    "counter": Rule(("trade",), trade.counter, trade.check_counter),
    "cancel": Rule(("trade",), trade.cancel, trade.check_cancel, out_of_turn=True),
    "resign": Rule(_ANY_TIME, bankruptcy.go_bankrupt, out_of_turn=True),
    "time_up": Rule(_ANY_TIME, ending.time_up, ending.check_time_up, out_of_turn=True),
}
_UNLISTED = ("offer", "counter", "resign", "time_up")

# For an action out of its phase: what has to come first, or else what is not there to act on.
_FIRST = {
    "buy": N_("First decide about the asset that is for sale."),
    "auction": N_("First the auction has to finish."),
    "debt": N_("First the debt has to be settled."),
    "trade": N_("First the offer needs an answer."),
}
_ABSENT = {
    "roll": N_("The roll of this turn is over."),
    "end": N_("The turn cannot end while a roll is due."),
    "buy": N_("Nothing is for sale now."),
    "auction": N_("There is no auction now."),
    "debt": N_("There is no debt to settle."),
    "trade": N_("There is no offer to answer."),
}


def refusal(state: State, action: Action) -> Message | None:
    """Why this action is not legal now, or None if it is."""
    rule = RULES[action.do]
    if (action.seat != state.waiting_on or state.phase not in rule.phases) and (
        reason := untimely(state, action.seat, rule)
    ):
        return reason
    check = rule.check
    return check(state, state.players[action.seat], action) if check else None


def untimely(state: State, seat: int, rule: Rule) -> Message | None:
    """Why this is not the moment for a seat to use a rule, whatever the details."""
    if state.waiting_on is None:
        return Message("The game is over.")
    if seat >= len(state.players):
        return Message("There is no seat {seat} at this table.", seat=seat)
    if state.players[seat].bankrupt:
        return Message("{player} is bankrupt.", player=state.players[seat].name)
    if seat != state.waiting_on and not rule.out_of_turn:
        return Message("It is {player}'s move.", player=state.players[state.waiting_on].name)
    if state.phase not in rule.phases:
        return Message(_FIRST.get(state.phase) or _ABSENT[rule.phases[0]])
    return None


def legal_actions(state: State, seat: int) -> list[Action]:
    return [action for action in _candidates(state, seat) if refusal(state, action) is None]


def _candidates(state: State, seat: int) -> Iterator[Action]:
    for verb, rule in RULES.items():
        if state.phase not in rule.phases or verb in _UNLISTED:
            continue
        if "position" in VERBS[verb]:
            yield from (shared_action(seat, verb, at) for at in sorted(state.players[seat].deeds))
        elif "step" in VERBS[verb]:
            steps = auction.bid_steps(state.board, state.settings)
            yield from (Action(seat, verb, step=step) for step in steps)
        else:
            yield shared_action(seat, verb)
