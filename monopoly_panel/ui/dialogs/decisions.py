"""The dialogs that the game opens, because it waits for the viewer's answer."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.auction import bid_steps
from monopoly_panel.engine.jail import JAIL_TRIES
from monopoly_panel.engine.state import Player
from monopoly_panel.ui.dialogs.debt import debt_dialog
from monopoly_panel.ui.dialogs.deed import deed_card, family_rows
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.dialogs.holdings import build_dialog, cash_raisers, mortgage_dialog
from monopoly_panel.ui.dialogs.trade import TradeDialog, offer_dialog
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet


def open_decision(desk: Desk) -> Sheet | None:
    state, player = desk.state, desk.me
    if player is None:
        return None
    if state.auction:
        return auction_dialog(desk, player) if player.seat in state.auction.bidders else None
    if state.offer:
        return offer_dialog(desk)
    if player.seat != state.waiting_on:
        return None
    if state.debt:
        return debt_dialog(desk, player)
    if state.phase == "buy":
        return buy_dialog(desk, player)
    return jail_dialog(desk, player) if player.in_jail and state.phase == "roll" else None


def buy_dialog(desk: Desk, player: Player) -> Sheet:
    say, seat, asset = desk.say, player.seat, desk.state.board.spaces[player.position]
    buy = desk.move(say("Buy"), Action(seat, "buy"), "primary", hotkey="b")
    auction = desk.move(say("Auction"), Action(seat, "auction"), hotkey="a")
    skip = desk.move(say("Skip"), Action(seat, "skip"), hotkey="s")
    short = desk.table.game.why_not(Action(seat, "buy")) is not None
    body = desk.body(
        deed=deed_card(desk, asset.position),
        lead=say("{player} can buy it for", player=player.name),
        amount=desk.money(asset.price),
        rows=[
            desk.cash_row(player),
            *((*row, "gone") for row in family_rows(desk, asset.position)),
        ],
        warning=buy.why_not if short else "",
    )
    buttons = (
        [buy, skip] if desk.table.game.why_not(Action(seat, "auction")) else [buy, auction, skip]
    )
    rows = list(cash_raisers(desk, player)) if short else []
    return Sheet(say("Buy Property?"), body, buttons, rows)


def auction_dialog(desk: Desk, player: Player) -> Sheet:
    say, state, auction = desk.say, desk.state, desk.state.auction
    assert auction
    bidders = [
        (other.name, desk.money(other.cash))
        if other.seat in auction.bidders
        else (other.name, say("Passed"), "gone")
        for other in state.players
        if not other.bankrupt
    ]
    lead = say("No bid yet. It opens at")
    if auction.leader is not None:
        lead = say("{player} leads with", player=state.players[auction.leader].name)
    body = desk.body(
        deed=deed_card(desk, auction.position),
        lead=lead,
        amount=desk.money(auction.price),
        rows=bidders,
        warning=say("{player} bids or passes.", player=state.players[auction.bidders[0]].name),
    )
    bids = [
        desk.move(
            f"+{say.number(step)}",
            Action(player.seat, "bid", step=step),
            "" if at else "primary",
            full_name=say("Bid +{step}", step=say.digits(str(step))),
            hotkey=str(at + 1),
        )
        for at, step in enumerate(bid_steps(state.board, state.settings))
    ]
    pass_ = desk.move(say("Pass"), Action(player.seat, "pass"), "danger", hotkey="p")
    return Sheet(say("Property Auction"), body, [*bids, pass_], careful=True)


def jail_dialog(desk: Desk, player: Player) -> Sheet:
    say, seat, bail = desk.say, player.seat, desk.state.board.money(desk.state.board.bail)
    last_try = player.jail_rolls == JAIL_TRIES - 1
    body = desk.body(
        lead=say("{player} is in jail, and chooses a way out.", player=player.name),
        rows=[
            desk.cash_row(player),
            (say("Jail cards"), say.number(player.jail_cards)),
            (say("Rolls left"), say.number(JAIL_TRIES - player.jail_rolls)),
        ],
        note=say("If this roll fails, you must pay the bail.") if last_try else "",
    )
    buttons = [
        desk.move(say("Roll for doubles"), Action(seat, "roll"), "primary", hotkey="r"),
        desk.move(say("Pay bail"), Action(seat, "pay_bail"), note=say.value(bail), hotkey="p"),
        desk.move(say("Use jail card"), Action(seat, "use_jail_card"), hotkey="u"),
    ]
    return Sheet(say("In Jail"), body, buttons, rows=tools(desk, "quiet"), tone="red")


def tools(desk: Desk, style: str = "") -> list[Choice]:
    """Build, Mortgage and Trade, which are open to a player whenever they could roll or end."""
    say, player = desk.say, desk.me
    why_not = say("You are not playing in this game.")
    if player is not None:
        why_not = say.reason(desk.table.why_not_manage(player.seat))
    entries = (
        ("build", say("Build"), "house", "h", lambda: desk.open(build_dialog)),
        ("mortgage", say("Mortgage"), "mortgage", "m", lambda: desk.open(mortgage_dialog)),
        ("offer", say("Trade"), "trade", "t", lambda: desk.open(TradeDialog(desk))),
    )
    return [
        Choice(label, run, why_not, desk.lit(verb, style), icon=icon, hotkey=hotkey)
        for verb, label, icon, hotkey, run in entries
    ]
