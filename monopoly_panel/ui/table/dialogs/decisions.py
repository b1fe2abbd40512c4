"""The dialogs that the game opens, because it waits for the viewer's answer."""

from functools import partial

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.jail import JAIL_TRIES
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.table.dialogs.auction import AuctionDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.debt import debt_dialog
from monopoly_panel.ui.table.dialogs.deed import deed_card, family_rows
from monopoly_panel.ui.table.dialogs.holdings import build_dialog, cash_raisers, mortgage_dialog
from monopoly_panel.ui.table.dialogs.trade import offer_dialog
from monopoly_panel.ui.table.dialogs.trade_form import open_trade_form


def has_decision(context: DialogContext) -> bool:
    state, player = context.state, context.me
    if player is None:
        return False
    if state.auction:
        return player.seat in state.auction.bidders
    if state.offer:
        return not context.model.my_seats.isdisjoint((state.offer.seat, state.offer.to))
    is_jailed = player.in_jail and state.phase == Phase.ROLL
    return player.seat == state.waiting_on and (is_jailed or state.phase in _DIALOGS)


def open_decision(context: DialogContext, auction: AuctionDialog) -> Sheet | None:
    state, player = context.state, context.me
    if player is None or not has_decision(context):
        return None
    if state.auction:
        return auction.sheet(player)
    return _DIALOGS.get(state.phase, jail_dialog)(context, player)


def buy_dialog(context: DialogContext, player: Player) -> Sheet:
    say, seat, asset = context.say, player.seat, context.state.board.spaces[player.position]
    buy = context.move(say("Buy"), Action(seat, Verb.BUY), "primary", hotkey="b")
    auction = context.move(say("Auction"), Action(seat, Verb.AUCTION), hotkey="a")
    skip = context.move(say("Skip"), Action(seat, Verb.SKIP), hotkey="s")
    short = context.model.game.why_not(Action(seat, Verb.BUY)) is not None
    body = context.body(
        deed=deed_card(context, asset.position),
        lead=say("{player} can buy it for", player=player.name),
        amount=context.money(asset.price),
        rows=[context.cash_row(player)],
        family=family_rows(context, asset.position),
        warning=buy.why_not if short else "",
    )
    buttons = (
        [buy, skip]
        if context.model.game.why_not(Action(seat, Verb.AUCTION))
        else [buy, auction, skip]
    )
    rows = list(cash_raisers(context, player)) if short else []
    return Sheet(say("Buy Property?"), body, buttons, rows)


def jail_dialog(context: DialogContext, player: Player) -> Sheet:
    say, seat, bail = context.say, player.seat, context.state.board.money(context.state.board.bail)
    names = context.state.board.names
    last_try = player.jail_rolls == JAIL_TRIES - 1
    body = context.body(
        lead=say("{player} is {in_jail}, and chooses a way out.", player=player.name, **names),
        rows=[
            context.cash_row(player),
            (say("Jail cards"), say.number(player.jail_cards)),
            (say("Rolls left"), say.number(JAIL_TRIES - player.jail_rolls)),
        ],
        note=say("If this roll fails, you must pay the bail.") if last_try else "",
    )
    buttons = [
        context.move(say("Roll for doubles"), Action(seat, Verb.ROLL), "primary", hotkey="r"),
        context.move(
            say("Pay bail"), Action(seat, Verb.PAY_BAIL), note=say.value(bail), hotkey="p"
        ),
        context.move(say("Use jail card"), Action(seat, Verb.USE_JAIL_CARD), hotkey="u"),
    ]
    return Sheet(
        say("In {jail_title}", **names), body, buttons, rows=tools(context, "quiet"), tone="red"
    )


_DIALOGS = {Phase.BUY: buy_dialog, Phase.DEBT: debt_dialog, Phase.TRADE: offer_dialog}


def tools(context: DialogContext, style: str = "") -> list[Choice]:
    """Build, Mortgage and Trade, which are open to a player whenever they could roll or end."""
    say, player = context.say, context.me
    why_not = say("You are not playing in this game.")
    if player is not None:
        why_not = say.reason(context.driver.why_not_manage(player.seat))
    entries = (
        (Verb.BUILD, say("Build"), "house", "h", lambda: context.show(build_dialog)),
        (Verb.MORTGAGE, say("Mortgage"), "mortgage", "m", lambda: context.show(mortgage_dialog)),
        (Verb.OFFER, say("Trade"), "trade", "t", partial(open_trade_form, context)),
    )
    return [
        Choice(label, run, why_not, context.lit(verb, style), icon=icon, hotkey=hotkey)
        for verb, label, icon, hotkey, run in entries
    ]
