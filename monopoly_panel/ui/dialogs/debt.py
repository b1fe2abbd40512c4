"""The debt prompt, and the confirmation that bankruptcy needs."""

from collections import Counter
from functools import partial

from monopoly_panel.bots.cash import plan_to_raise
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.debt import most_cash
from monopoly_panel.engine.messages import N_
from monopoly_panel.engine.state import Player
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.log import event_values
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.dialogs.holdings import cash_raisers
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet

_OWED = {
    "rent": N_("{payer} owes {payee} rent for {place}:"),
    "tax": N_("{payer} owes {place}:"),
    "card": N_("{payer} owes the bank for a card:"),
    "repairs": N_("{payer} owes the bank for repairs:"),
    "birthday": N_("{payer} owes {payee} a birthday present:"),
    "last_bail": N_("{payer} failed a third roll, and owes bail:"),
    "interest": N_("{payer} owes interest on inherited mortgages:"),
}


def debt_dialog(desk: Desk, player: Player) -> Sheet:
    say, state, debt = desk.say, desk.state, desk.state.debt
    assert debt
    short = debt.amount - player.cash
    plan = plan_to_raise(state, player.seat, debt.amount)
    hopeless = plan is None
    body = desk.body(
        lead=say(_OWED[debt.reason], **event_values(state, debt)),
        amount=desk.money(debt.amount),
        rows=[desk.cash_row(player), (say("Still to raise"), desk.money(max(0, short)))],
        note=_plan_words(desk, plan) if plan else "",
        warning=say("Selling and mortgaging everything would not cover it.") if hopeless else "",
    )
    stamp = desk.table.stamp
    give_up = Choice(
        say("Declare bankruptcy"),
        lambda: desk.open(partial(confirm_bankruptcy, stamp)),
        style=desk.lit("bankrupt", "danger"),
        stamp=stamp,
    )
    pay = desk.move(say("Pay debt"), Action(player.seat, "pay_debt"), "primary", hotkey="p")
    rows = list(cash_raisers(desk, player)) if short > 0 else []
    follow = []
    if plan:
        run = partial(desk.send_all, plan, stamp)
        why_not = say.reason(desk.table.why_not(plan[0]))
        follow = [Choice(say("Raise it that way"), run, why_not, "primary", stamp=stamp)]
    return Sheet(say("Debt to Pay"), body, [*follow, pay, give_up], rows, tone="red", careful=True)


def _plan_words(desk: Desk, plan: list[Action]) -> str:
    say = desk.say
    steps = [
        say(action_words(desk.state, step)) + (f" (×{say.number(count)})" if count > 1 else "")
        for step, count in Counter(plan).items()
    ]
    return say("Suggested: {steps}", steps=" ".join(steps))


def confirm_bankruptcy(stamp: str, desk: Desk) -> Sheet | None:
    """Only for the debt that it was opened on: the next debtor may be at the same screen."""
    say, state, player = desk.say, desk.state, desk.me
    if not (state.debt and player and stamp == desk.table.stamp):
        return None
    reachable = most_cash(state, player)
    warning = ""
    if reachable >= state.debt.amount:
        warning = say(
            "You do not have to: by selling and mortgaging you can have {amount}, which is enough.",
            amount=state.board.money(reachable),
        )
    lead = say(
        "{payer} leaves the game, and everything goes to {payee}.",
        **event_values(state, state.debt),
    )
    buttons = [
        Choice(say("Keep playing"), desk.close, style="primary"),
        desk.move(say("Yes, go bankrupt"), Action(player.seat, "bankrupt"), "danger"),
    ]
    body = desk.body(lead=lead, warning=warning)
    return Sheet(say("Declare bankruptcy?"), body, buttons, on_escape=desk.close, tone="red")
