"""What the editor calls each field, on its forms and in its errors."""

import re
from typing import Any

from monopoly_panel.engine.board import DECKS
from monopoly_panel.errors import BoardError
from monopoly_panel.messages import N_
from monopoly_panel.models.editor import BoardEditor, Path
from monopoly_panel.text.language import Language
from monopoly_panel.ui.table.dialogs.deed import buildings_words, stations_words

_LABELS = {
    "name": N_("Name"),
    "colour": N_("Colour"),
    "price": N_("Price"),
    "house_cost": N_("Each building"),
    "tax": N_("Tax"),
    "currency": N_("Currency"),
    "start_money": N_("Starting money"),
    "salary": N_("Salary"),
    "bail": N_("Bail"),
    "value": N_("How much"),
    "times": N_("Times the rent, or a utility's roll (empty for the ordinary rent)"),
    "house": N_("Houses"),
    "hotel": N_("Hotel"),
    "text": N_("The card's whole text"),
    "story": N_("Story, before the effect"),
}


def label_of(say: Language, data: dict[str, Any], path: Path) -> str:
    match path:
        case ["name"]:
            return say("The board's name")
        case ["utility_multipliers", index]:
            return say("Both utilities") if index else say("One utility")
        case ["spaces", int(position), "rents", int(level)] if "colour" in data["spaces"][position]:
            return buildings_words(say, level) if level else say("Rent")
        case ["spaces", _, "rents", int(level)]:
            return stations_words(say, level + 1)
    return say(_LABELS[path[-1]]) if path and path[-1] in _LABELS else ""


def space_name(say: Language, space: dict[str, Any]) -> str:
    return f"{say.number(space['position'])}. {say.known(str(space['name']))}"


def mistake_words(say: Language, editor: BoardEditor, error: BoardError) -> str:
    path = tuple(int(key) if key.isdecimal() else key for key in re.findall(r"\w+", error.key))
    places = [label_of(say, editor.data, path)]
    match path:
        case ["spaces", int(position), *_]:
            places.insert(0, say.known(editor.board.spaces[position].name))
        case [str(deck), int(index), *_] if deck in DECKS:
            places.insert(
                0, say("{deck}, card {number}", deck=editor.board.names[deck], number=index + 1)
            )
    is_empty = not str(editor.value_at(path)).strip()
    why = say("It cannot be empty.") if is_empty else say(error.reason)
    return f"{', '.join(filter(None, places)) or error.key}: {why}"
