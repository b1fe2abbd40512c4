"""A title deed."""

from dataclasses import dataclass

from monopoly_panel.drawing.scene import group_letter
from monopoly_panel.engine.board import HOTEL, Space
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.engine.rules.rent import RENTS, rent_now
from monopoly_panel.engine.state import State
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext


def buildings_words(say: Language, level: int) -> str:
    if level == HOTEL:
        return say("Hotel")
    if level < 2:
        return say("1 house") if level else say("No buildings")
    return say("{count} houses", count=level)


def stations_words(say: Language, count: int) -> str:
    return say("1 station") if count == 1 else say("{count} stations", count=count)


def kind_words(say: Language, state: State, asset: Space) -> str:
    if asset.type != "street":
        return say("Station") if asset.type == "station" else say("Utility")
    letter = group_letter(say, state.board, asset.position)
    return say("{colour}, group {letter}", colour=say(COLOUR_NAMES[asset.colour]), letter=letter)


def deed_card(context: DialogContext, position: int) -> str:
    say, asset = context.say, context.state.board.spaces[position]
    in_force = _row_in_force(context.state, asset)
    rents = [
        (*row, "now" if index == in_force else "")
        for index, row in enumerate(_rent_rows(context, asset))
    ]
    costs = [
        (say("Price"), context.money(asset.price)),
        *([(say("Each building"), context.money(asset.house_cost))] if asset.colour else []),
        (say("Mortgage value"), context.money(mortgage_value(asset))),
    ]
    kind = kind_words(say, context.state, asset)
    return render("deed", say, asset=asset, kind=kind, rents=rents, costs=costs)


def _rent_rows(context: DialogContext, asset: Space) -> list[tuple[str, str]]:
    say = context.say
    if asset.type == "utility":
        labels = [say("One utility"), say("Both utilities")]
        rents = [
            say("roll × {times}", times=times) for times in context.state.board.utility_multipliers
        ]
        return list(zip(labels, rents, strict=True))
    if asset.type == "station":
        labels = [stations_words(say, count) for count in range(1, 5)]
    else:
        labels = [say("Rent"), *(buildings_words(say, level) for level in range(1, HOTEL + 1))]
    return list(zip(labels, map(context.money, asset.rents), strict=True))


def _row_in_force(state: State, asset: Space) -> int | None:
    owner = state.owners[asset.position]
    if owner is None or asset.position in state.mortgaged:
        return None
    deeds, buildings = state.players[owner].assets, state.buildings[asset.position]
    count = RENTS[asset.type](state.board, asset, deeds, buildings, 0)["count"]
    return count if asset.type == "street" else count - 1


def family_rows(context: DialogContext, position: int) -> list[tuple[str, str]]:
    """Who has the rest of its group, which is most of what an asset is worth."""
    state, say = context.state, context.say
    return [
        (
            say.value(state.board.spaces[other]),
            say("Unowned") if owner is None else state.players[owner].name,
        )
        for other in sorted(state.board.family[position] - {position})
        for owner in [state.owners[other]]
    ]


@dataclass(frozen=True)
class DeedDialog:
    position: int

    def __call__(self, context: DialogContext) -> Sheet:
        say, state, position = context.say, context.state, self.position
        asset, owner = state.board.spaces[position], state.owners[position]
        lead, note = say("Nobody owns this yet."), ""
        if owner is not None:
            lead = say("{player} owns this.", player=state.players[owner].name)
            rent = state.board.money(rent_now(state, position))
            if position in state.mortgaged:
                note = say("It is mortgaged, and earns no rent.")
            elif asset.type != "utility":
                note = say("A visitor pays {amount} now.", amount=rent)
        rows = family_rows(context, position)
        body = context.body(deed=deed_card(context, position), lead=lead, rows=rows, note=note)
        return context.closable(say.value(asset), body)
