"""The editor's forms: one space, one card, and the board's money."""

from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.board import HOTEL
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS
from monopoly_panel.messages import N_
from monopoly_panel.models.editor import BoardEditor, Path
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import DECK_NAMES
from monopoly_panel.text.names import COLOUR_NAMES
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, on_change, select, styled
from monopoly_panel.ui.table.dialogs.deed import buildings_words, stations_words

_ACTION_NAMES = {
    "goto": N_("Advance to a space"),
    "nearest": N_("Advance to the next station"),
    "nearest_utility": N_("Advance to the next utility"),
    "back": N_("Go back"),
    "money": N_("Collect, or pay if negative"),
    "birthday": N_("Collect from each player"),
    "repairs": N_("Repairs"),
    "jail": N_("Go to Jail"),
    "jailcard": N_("Jail card"),
}


class EditorForms:
    """Each form is built afresh from the editor's data, for what is chosen now."""

    def __init__(self, say: Language, editor: BoardEditor) -> None:
        self._say, self._editor = say, editor

    def _field(self, label: str, *path: str | int) -> Viewable:
        value = self._editor.value_at(path)
        field = styled(pn.widgets.TextInput, label=label, value="" if value is None else str(value))
        on_change(field, partial(self._editor.type_in, path), "value_input")
        return field

    def _places(self) -> dict[str, int]:
        return {
            f"{self._say.number(it['position'])}. {it['name']}": it["position"]
            for it in self._editor.data["spaces"]
        }

    def space(self) -> list[Viewable]:
        say, position = self._say, self._editor.position
        path: Path = ("spaces", position)
        space = self._editor.value_at(path)
        labels = {"price": say("Price"), "house_cost": say("Each building"), "tax": say("Tax")}
        fields = [self._field(label, *path, key) for key, label in labels.items() if key in space]
        rents = [stations_words(say, count) for count in range(1, 5)]
        if "colour" in space:
            colours = {say(name): colour for colour, name in COLOUR_NAMES.items()}
            fields.insert(
                0,
                select(
                    say("Colour"),
                    colours,
                    space["colour"],
                    partial(self._editor.recolour, position),
                ),
            )
            rents = [say("Rent"), *(buildings_words(say, level) for level in range(1, HOTEL + 1))]
        fields += [
            self._field(rents[at], *path, "rents", at) for at in range(len(space.get("rents", ())))
        ]
        which = select(
            say("Space"), self._places(), position, partial(self._editor.set, "position")
        )
        return [which, self._field(say("Name"), *path, "name"), box("triple", *fields)]

    def cards(self) -> list[Viewable]:
        say, editor, deck = self._say, self._editor, self._editor.deck
        cards, index = editor.data[deck], editor.card
        card, path = cards[index], (deck, index)
        listed = {
            f"{say.number(at + 1)}. {say(_ACTION_NAMES[it['action']])}": at
            for at, it in enumerate(cards)
        }
        decks = {say(name): it for it, name in DECK_NAMES.items()}
        actions = {say(name): action for action, name in _ACTION_NAMES.items()}
        words = (
            (say("The card's whole text"), "text")
            if "text" in card
            else (say("Story, before the effect"), "story")
        )

        def add() -> None:
            editor.put_card(deck, len(cards), "money")
            editor.card = len(cards)

        full = (
            say("A deck can have at most {most} cards.", most=MAX_CARDS)
            if len(cards) >= MAX_CARDS
            else ""
        )
        last = "" if cards[1:] else say("A deck needs at least one card.")
        remove = Choice(say("Remove card"), partial(editor.put_card, deck, index, None), last)
        return [
            box(
                "pair",
                select(say("Deck"), decks, deck, partial(editor.set, "deck")),
                select(say("Card"), listed, index, partial(editor.set, "card")),
            ),
            select(say("Effect"), actions, card["action"], partial(editor.put_card, deck, index)),
            *self._card_value(card, path),
            self._field(words[0], *path, words[1]),
            Choices([Choice(say("Add card"), add, full), remove]),
        ]

    def _card_value(self, card: dict[str, Any], path: Path) -> list[Viewable]:
        say, value = self._say, (*path, "value")
        if card["action"] == "goto":
            return [
                select(
                    say("Space"),
                    self._places(),
                    card["value"],
                    partial(self._editor.type_in, value),
                )
            ]
        if card["action"] == "repairs":
            return [
                box(
                    "pair",
                    self._field(say("Houses"), *value, "house"),
                    self._field(say("Hotel"), *value, "hotel"),
                )
            ]
        return [self._field(say("How much"), *value)] if CARD_ACTIONS[card["action"]] else []

    def money(self) -> list[Viewable]:
        say = self._say
        sums = box(
            "pair",
            self._field(say("Currency"), "currency"),
            self._field(say("Starting money"), "start_money"),
            self._field(say("Salary"), "salary"),
            self._field(say("Bail"), "bail"),
            self._field(say("One utility"), "utility_multipliers", 0),
            self._field(say("Both utilities"), "utility_multipliers", 1),
        )
        return [self._field(say("The board's name"), "name"), sums]
