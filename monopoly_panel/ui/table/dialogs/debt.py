"""The debt prompt, and the confirmation that bankruptcy needs."""

from collections import Counter
from functools import partial

from monopoly_panel.bots.cash import plan_to_raise
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Reason, Verb
from monopoly_panel.messages import N_
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.log import event_values
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.holdings import cash_raisers
from monopoly_panel.ui.table.dialogs.trade_form import open_trade_form

_OWED = {
    Reason.RENT: N_("{payer} owes {payee} rent for {place}:"),
    Reason.TAX: N_("{payer} owes {place}:"),
    Reason.CARD: N_("{payer} owes the bank for a card:"),
    Reason.REPAIRS: N_("{payer} owes the bank for repairs:"),
    Reason.BIRTHDAY: N_("{payer} owes {payee} a birthday present:"),
    Reason.PAY_EACH: N_("{payer} owes {payee} for a card:"),
    Reason.LAST_BAIL: N_("{payer} failed a third roll, and owes bail:"),
    Reason.INTEREST: N_("{payer} owes interest on inherited mortgages:"),
}


def debt_dialog(context: DialogContext, player: Player) -> Sheet:
    say, state, debt = context.say, context.state, context.state.debt
    assert debt
    short = debt.amount - player.cash
    plan = plan_to_raise(state, player.seat, debt.amount)
    hopeless = plan is None
    body = context.body(
        lead=say(_OWED[debt.reason], **event_values(state, debt)),
        amount=context.money(debt.amount),
        rows=[context.cash_row(player), (say("Still to raise"), context.money(max(0, short)))],
        note=_plan_words(context, plan) if plan else "",
        warning=say("Selling and mortgaging everything would not cover it.") if hopeless else "",
    )
    stamp = context.model.stamp
    give_up = Choice(
        say("Declare bankruptcy"),
        lambda: context.show(partial(confirm_bankruptcy, stamp)),
        style=context.lit(Verb.BANKRUPT, "danger"),
        stamp=stamp,
    )
    pay = context.move(say("Pay debt"), Action(player.seat, Verb.PAY_DEBT), "primary", hotkey="p")
    rows = list(cash_raisers(context, player)) if short > 0 else []
    follow = []
    if plan:
        run = partial(context.send_all, [*plan, Action(player.seat, Verb.PAY_DEBT)], stamp)
        why_not = say.reason(context.driver.why_not(plan[0]))
        follow = [Choice(say("Raise it that way and pay"), run, why_not, "primary", stamp=stamp)]
    if short > 0 and state.settings.trade_in_debt:
        follow.append(Choice(say("Trade"), partial(open_trade_form, context), hotkey="t"))
    return Sheet(say("Debt to Pay"), body, [*follow, pay, give_up], rows, tone="red", careful=True)


def _plan_words(context: DialogContext, plan: list[Action]) -> str:
    say = context.say
    steps = [
        say(action_words(context.state, step)) + (f" (×{say.number(count)})" if count > 1 else "")
        for step, count in Counter(plan).items()
    ]
    return say("Suggested: {steps}", steps=" ".join(steps))


def confirm_bankruptcy(stamp: str, context: DialogContext) -> Sheet | None:
    """Only for the debt that it was opened on: the next debtor may be at the same screen."""
    say, state, player = context.say, context.state, context.me
    if not (state.debt and player and stamp == context.model.stamp):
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
        Choice(say("Keep playing"), context.dismiss, style="primary"),
        context.move(say("Yes, go bankrupt"), Action(player.seat, Verb.BANKRUPT), "danger"),
    ]
    body = context.body(lead=lead, warning=warning)
    return Sheet(say("Declare bankruptcy?"), body, buttons, on_escape=context.dismiss, tone="red")
