"""Build Houses / Hotels, and Mortgage Properties."""

from collections.abc import Iterator

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Space
from monopoly_panel.engine.buildings import bank_stock, levels_sold, sale_value
from monopoly_panel.engine.mortgage import lifting_cost, mortgage_value
from monopoly_panel.engine.rent import rent_now
from monopoly_panel.engine.state import Player
from monopoly_panel.text.palette import GROUP_COLOURS
from monopoly_panel.ui.dialogs.deed import buildings_words, kind_words
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.parts.choices import Choice, Row
from monopoly_panel.ui.parts.dialog import Sheet


def asset_row(desk: Desk, asset: Space) -> Row:
    say, state = desk.say, desk.state
    facts = [kind_words(say, state, asset)]
    if level := state.buildings[asset.position]:
        facts = [buildings_words(say, level)]
    if asset.position in state.mortgaged:
        facts.append(say("Mortgaged"))
    elif asset.type != "utility":
        facts.append(
            say("rent {amount}", amount=state.board.money(rent_now(state, asset.position)))
        )
    colour = GROUP_COLOURS.get(asset.colour, "")
    return Row(str(asset.position), say.value(asset), " · ".join(facts), colour)


def _button(desk: Desk, player: Player, verb: str, asset: Space) -> Choice:
    say, state = desk.say, desk.state
    label, amount = {
        "build": (say("Build"), -asset.house_cost),
        "sell": (say("Sell"), sale_value(asset) * levels_sold(state, asset.position)),
        "mortgage": (say("Mortgage"), mortgage_value(asset)),
        "unmortgage": (say("Unmortgage"), -lifting_cost(asset)),
    }[verb]
    return desk.move(
        label,
        Action(player.seat, verb, asset.position),
        key=f"{verb} {asset.position}".removeprefix("un"),
        note=("+" if amount > 0 else "") + desk.money(amount),
        full_name=f"{label}: {say.value(asset)}",
        row=asset_row(desk, asset),
    )


def cash_raisers(desk: Desk, player: Player) -> Iterator[Choice]:
    """A button for each thing that can be sold or mortgaged."""
    for asset in desk.state.board.sorted_assets(player.deeds - desk.state.mortgaged):
        yield _button(
            desk, player, "sell" if desk.state.buildings[asset.position] else "mortgage", asset
        )


def build_dialog(desk: Desk) -> Sheet | None:
    say, state, player = desk.say, desk.state, desk.me
    if player is None or player.seat != state.waiting_on:
        return None
    streets = [
        asset
        for asset in desk.state.board.sorted_assets(player.deeds)
        if asset.colour and state.owns_family(player, asset.position)
    ]
    rows = [_button(desk, player, verb, street) for street in streets for verb in ("sell", "build")]
    facts = [desk.cash_row(player)]
    if state.settings.limited_buildings:
        labels = say("Houses in the bank"), say("Hotels in the bank")
        facts += zip(labels, map(say.number, bank_stock(state)), strict=True)
    note = (
        ""
        if streets
        else say("To build, you need every street of one colour. Trades can get you there.")
    )
    return desk.closable(say("Build Houses / Hotels"), desk.body(rows=facts, note=note), rows=rows)


def mortgage_dialog(desk: Desk) -> Sheet | None:
    say, state, player = desk.say, desk.state, desk.me
    if player is None or player.seat != state.waiting_on:
        return None
    rows = [
        _button(
            desk, player, "unmortgage" if asset.position in state.mortgaged else "mortgage", asset
        )
        for asset in desk.state.board.sorted_assets(player.deeds)
    ]
    note = (
        say("A mortgaged asset earns no rent.") if rows else say("You own nothing to mortgage yet.")
    )
    body = desk.body(rows=[desk.cash_row(player)], note=note)
    return desk.closable(say("Mortgage Properties"), body, rows=rows)
