"""Trade: answering an offer."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.words import Verb
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog
from monopoly_panel.ui.table.dialogs.trade_terms import terms


def offer_dialog(context: DialogContext) -> Sheet | None:
    """The pending offer, to the two players that it concerns."""
    say, state, offer, held = context.say, context.state, context.state.offer, context.table.held
    if offer is None or held.isdisjoint((offer.seat, offer.to)):
        return None
    proposer, recipient = state.players[offer.seat], state.players[offer.to]
    buttons = []
    counter = Action(offer.to, Verb.COUNTER, to=offer.seat, give=offer.take, take=offer.give)
    if offer.to in held:
        lead = say("{player} makes {other} an offer.", player=proposer.name, other=recipient.name)
        buttons += [
            context.move(say("Accept"), Action(offer.to, Verb.ACCEPT), "primary", hotkey="a"),
            context.move(say("Decline"), Action(offer.to, Verb.DECLINE), hotkey="d"),
            Choice(say("Counter-offer"), lambda: context.show(TradeDialog(context, counter))),
        ]
    else:
        lead = say(
            "{player} is considering {other}'s offer.", player=recipient.name, other=proposer.name
        )
    if offer.seat in held:
        buttons.append(context.move(say("Cancel offer"), Action(offer.seat, Verb.CANCEL)))
    viewer = recipient if offer.to in held else proposer
    lead += " " + say("{player} has {cash}.", player=viewer.name, cash=context.money(viewer.cash))
    return Sheet(say("Trade"), terms(context, offer, viewer.seat, lead), buttons, careful=True)
