"""The one check of whether an action is legal, and the table that says what each one does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from monopoly_panel.engine.actions import TABLES_OWN, VERBS, Action, shared_action
from monopoly_panel.engine.rules import (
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
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.messages import N_, Message


@dataclass(frozen=True, slots=True)
class Rule:
    phases: tuple[Phase, ...]
    perform: Callable[[State, Player, Action], None]
    check: Callable[[State, Player, Action], Message | None] | None = None
    out_of_turn: bool = False
    house_rule: tuple[str, Phase] | None = None  # a setting, and the phase that it adds

    def is_open(self, state: State) -> bool:
        if state.phase in self.phases:
            return True
        extra = self.house_rule
        return bool(extra and extra[1] is state.phase and getattr(state.settings, extra[0]))


_AT_LEISURE = (Phase.ROLL, Phase.END)
_RAISING_CASH = (*_AT_LEISURE, Phase.BUY, Phase.DEBT)
_ANY_TIME = (*_RAISING_CASH, Phase.AUCTION, Phase.TRADE)
_IN_AUCTION = ("mortgage_in_auction", Phase.AUCTION)

RULES = {
    Verb.ROLL: Rule((Phase.ROLL,), turn.roll),
    Verb.END_TURN: Rule((Phase.END,), turn.end_turn),
    Verb.PAY_BAIL: Rule((Phase.ROLL,), jail.pay_bail, jail.check_bail),
    Verb.USE_JAIL_CARD: Rule((Phase.ROLL,), jail.use_card, jail.check_card),
    Verb.BUY: Rule((Phase.BUY,), purchase.buy, purchase.check_buy),
    Verb.AUCTION: Rule((Phase.BUY,), purchase.auction, purchase.check_auction),
    Verb.SKIP: Rule((Phase.BUY,), purchase.skip, purchase.check_skip),
    Verb.BID: Rule((Phase.AUCTION,), auction.bid, auction.check_bid),
    Verb.PASS: Rule((Phase.AUCTION,), auction.withdraw),
    Verb.PAY_DEBT: Rule((Phase.DEBT,), debt.pay, debt.check_pay),
    Verb.BUILD: Rule(_AT_LEISURE, buildings.build, buildings.check_build),
    Verb.SELL: Rule(_RAISING_CASH, buildings.sell, buildings.check_sell, house_rule=_IN_AUCTION),
    Verb.MORTGAGE: Rule(
        _RAISING_CASH, mortgage.mortgage, mortgage.check_mortgage, house_rule=_IN_AUCTION
    ),
    Verb.UNMORTGAGE: Rule(_AT_LEISURE, mortgage.lift, mortgage.check_lift),
    Verb.BANKRUPT: Rule((Phase.DEBT,), bankruptcy.go_bankrupt),
    Verb.OFFER: Rule(
        _AT_LEISURE, trade.propose, trade.check_offer, house_rule=("trade_in_debt", Phase.DEBT)
    ),
    Verb.ACCEPT: Rule((Phase.TRADE,), trade.accept, trade.check_accept),
    Verb.DECLINE: Rule((Phase.TRADE,), trade.decline),
    Verb.COUNTER: Rule((Phase.TRADE,), trade.counter, trade.check_counter),
    Verb.CANCEL: Rule((Phase.TRADE,), trade.cancel, trade.check_cancel, out_of_turn=True),
    Verb.RESIGN: Rule(_ANY_TIME, bankruptcy.go_bankrupt, out_of_turn=True),
    Verb.TIME_UP: Rule(_ANY_TIME, ending.time_up, ending.check_time_up, out_of_turn=True),
    Verb.FINISH: Rule(_AT_LEISURE, ending.finish, ending.check_finish, out_of_turn=True),
}
_UNLISTED = (Verb.OFFER, Verb.COUNTER, Verb.RESIGN, *TABLES_OWN)

# For an action out of its phase: what has to come first, or else what is not there to act on.
_FIRST = {
    Phase.BUY: N_("First decide about the asset that is for sale."),
    Phase.AUCTION: N_("First the auction has to finish."),
    Phase.DEBT: N_("First the debt has to be settled."),
    Phase.TRADE: N_("First the offer needs an answer."),
}
_ABSENT = {
    Phase.ROLL: N_("The roll of this turn is over."),
    Phase.END: N_("The turn cannot end while a roll is due."),
    Phase.BUY: N_("Nothing is for sale now."),
    Phase.AUCTION: N_("There is no auction now."),
    Phase.DEBT: N_("There is no debt to settle."),
    Phase.TRADE: N_("There is no offer to answer."),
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
    """Why this seat cannot use this rule in the current phase, or None if it can."""
    if state.waiting_on is None:
        return Message("The game is over.")
    if seat >= len(state.players):
        return Message("There is no seat {seat} at this table.", seat=seat)
    if state.players[seat].bankrupt:
        return Message("{player} is bankrupt.", player=state.players[seat].name)
    if seat != state.waiting_on and not rule.out_of_turn:
        return Message("It is {player}'s move.", player=state.players[state.waiting_on].name)
    if not rule.is_open(state):
        return Message(_FIRST.get(state.phase) or _ABSENT[rule.phases[0]])
    return None


def legal_actions(state: State, seat: int) -> list[Action]:
    return [action for action in _candidates(state, seat) if refusal(state, action) is None]


def _candidates(state: State, seat: int) -> Iterator[Action]:
    for verb, rule in RULES.items():
        if verb in _UNLISTED or not rule.is_open(state):
            continue
        if "position" in VERBS[verb]:
            yield from (shared_action(seat, verb, at) for at in sorted(state.players[seat].assets))
        elif "step" in VERBS[verb]:
            steps = auction.listed_steps(state.board, state.settings)
            yield from (Action(seat, verb, step=step) for step in steps)
        else:
            yield shared_action(seat, verb)
