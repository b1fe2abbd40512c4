"""Trade: answering an offer."""

from functools import partial

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.trade_form import open_trade_form
from monopoly_panel.ui.table.dialogs.trade_terms import terms


def offer_dialog(context: DialogContext, _: Player) -> Sheet:
    """The pending offer, to the two players that it concerns."""
    say, state, offer, mine = (
        context.say,
        context.state,
        context.state.offer,
        context.model.my_seats,
    )
    assert offer
    proposer, recipient = state.players[offer.seat], state.players[offer.to]
    buttons, is_shared = [], {offer.seat, offer.to} <= mine

    def whose(player: Player) -> str:
        return f"({player.name})" if is_shared else ""

    counter = Action(offer.to, Verb.COUNTER, to=offer.seat, give=offer.take, take=offer.give)
    if offer.to in mine:
        lead = say("{player} makes {other} an offer.", player=proposer.name, other=recipient.name)
        if context.is_counter_offer:
            lead = say(
                "{player} answers {other} with a counter-offer.",
                player=proposer.name,
                other=recipient.name,
            )
        buttons += [
            context.move(
                say("Accept"),
                Action(offer.to, Verb.ACCEPT),
                "primary",
                hotkey="a",
                note=whose(recipient),
            ),
            context.move(
                say("Decline"), Action(offer.to, Verb.DECLINE), hotkey="d", note=whose(recipient)
            ),
            Choice(say("Counter-offer"), partial(open_trade_form, context, counter)),
        ]
    else:
        lead = say(
            "{player} is considering {other}'s offer.", player=recipient.name, other=proposer.name
        )
    if offer.seat in mine:
        buttons.append(
            context.move(say("Cancel offer"), Action(offer.seat, Verb.CANCEL), note=whose(proposer))
        )
    viewer = recipient if offer.to in mine else proposer
    lead += " " + say("{player} has {cash}.", player=viewer.name, cash=context.money(viewer.cash))
    return Sheet(
        say("Trade"),
        terms(context, offer, viewer.seat, lead, by_name=is_shared),
        buttons,
        careful=True,
    )
