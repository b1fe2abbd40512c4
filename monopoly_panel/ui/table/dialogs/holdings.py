"""Build Houses / Hotels, and Mortgage Properties."""

from collections.abc import Iterator

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Space
from monopoly_panel.engine.rules.buildings import bank_stock, levels_sold, sale_value
from monopoly_panel.engine.rules.mortgage import lifting_cost, mortgage_value
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.ui.components import Choice, Row, Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import buildings_words, kind_words


def rent_words(context: DialogContext, asset: Space) -> str:
    say, state = context.say, context.state
    if asset.position in state.mortgaged:
        return say("Mortgaged")
    rent = rent_now(state, asset.position, roll=1)
    if asset.type == "utility":
        return say("rent {times} × the roll", times=rent)
    return say("rent {amount}", amount=state.board.money(rent))


def price_and_rent(context: DialogContext, asset: Space) -> str:
    return f"{context.money(asset.price)} · {rent_words(context, asset)}"


def asset_row(context: DialogContext, asset: Space) -> Row:
    say, level = context.say, context.state.buildings[asset.position]
    kind = buildings_words(say, level) if level else kind_words(say, context.state, asset)
    detail, colour = f"{kind} · {rent_words(context, asset)}", GROUP_CSS.get(asset.colour, "")
    return Row(str(asset.position), say.value(asset), detail, colour)


def _button(context: DialogContext, player: Player, verb: Verb, asset: Space) -> Choice:
    say, state = context.say, context.state
    label, amount = {
        Verb.BUILD: (say("Build"), -asset.house_cost),
        Verb.SELL: (say("Sell"), sale_value(asset) * levels_sold(state, asset.position)),
        Verb.MORTGAGE: (say("Mortgage"), mortgage_value(asset)),
        Verb.UNMORTGAGE: (say("Unmortgage"), -lifting_cost(asset)),
    }[verb]
    return context.move(
        label,
        Action(player.seat, verb, asset.position),
        key=f"{verb} {asset.position}".removeprefix("un"),
        note=("+" if amount > 0 else "") + context.money(amount),
        full_name=f"{label}: {say.value(asset)}",
        row=asset_row(context, asset),
    )


def cash_raisers(context: DialogContext, player: Player) -> Iterator[Choice]:
    """A button for each thing that can be sold or mortgaged."""
    for asset in context.state.board.sorted_assets(player.assets - context.state.mortgaged):
        yield _button(
            context,
            player,
            Verb.SELL if context.state.buildings[asset.position] else Verb.MORTGAGE,
            asset,
        )


def build_dialog(context: DialogContext) -> Sheet | None:
    say, state, player = context.say, context.state, context.me
    if player is None or player.seat != state.waiting_on:
        return None
    streets = [
        asset
        for asset in context.state.board.sorted_assets(player.assets)
        if asset.colour and state.owns_family(player, asset.position)
    ]
    rows = [
        _button(context, player, verb, street)
        for street in streets
        for verb in (Verb.SELL, Verb.BUILD)
    ]
    facts = [context.cash_row(player)]
    if state.settings.limited_buildings:
        labels = say("Houses in the bank"), say("Hotels in the bank")
        facts += zip(labels, map(say.number, bank_stock(state)), strict=True)
    note = (
        ""
        if streets
        else say("To build, you need every street of one colour. Trades can get you there.")
    )
    return context.closable(
        say("Build Houses / Hotels"), context.body(rows=facts, note=note), rows=rows
    )


def mortgage_dialog(context: DialogContext) -> Sheet | None:
    say, state, player = context.say, context.state, context.me
    if player is None or player.seat != state.waiting_on:
        return None
    rows = [
        _button(
            context,
            player,
            Verb.UNMORTGAGE if asset.position in state.mortgaged else Verb.MORTGAGE,
            asset,
        )
        for asset in context.state.board.sorted_assets(player.assets)
    ]
    note = (
        say("A mortgaged asset earns no rent.") if rows else say("You own nothing to mortgage yet.")
    )
    body = context.body(rows=[context.cash_row(player)], note=note)
    return context.closable(say("Mortgage Properties"), body, rows=rows)
