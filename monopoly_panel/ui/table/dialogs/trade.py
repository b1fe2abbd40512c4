"""Trade: answering an offer."""

from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Row
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.holdings import asset_row
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog, completions


def offer_dialog(context: DialogContext) -> Sheet | None:
    """The pending offer, to the two players that it concerns."""
    say, state, offer, held = context.say, context.state, context.state.offer, context.table.held
    if offer is None or held.isdisjoint((offer.seat, offer.to)):
        return None
    proposer, recipient = state.players[offer.seat], state.players[offer.to]
    sides = [(recipient, offer.take), (proposer, offer.give)]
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
        sides.reverse()
    if offer.seat in held:
        buttons.append(context.move(say("Cancel offer"), Action(offer.seat, Verb.CANCEL)))
    titles = say("Your Offer"), say("Their Offer")
    shown = [_side(context, title, *side) for title, side in zip(titles, sides, strict=True)]
    body = markup.render("offer", say, lead=lead, sides=shown, effects=completions(context, offer))
    return Sheet(say("Trade"), body, buttons, careful=True)


def _side(context: DialogContext, title: str, player: Player, bundle: Bundle) -> dict[str, object]:
    say = context.say
    things = [
        asset_row(context, asset) for asset in context.state.board.sorted_assets(bundle.assets)
    ]
    if bundle.jail_cards:
        things.append(Row("cards", say("Jail cards"), say.number(bundle.jail_cards)))
    if bundle.cash:
        things.append(Row("cash", context.money(bundle.cash), say("Cash")))
    cash = say(
        "{player} gives, out of {cash}:", player=player.name, cash=context.money(player.cash)
    )
    return {"title": title, "cash": cash, "things": things}
