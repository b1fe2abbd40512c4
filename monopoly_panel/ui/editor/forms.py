"""The editor's tabs that change the board: a space, a card, the money and the look."""

from functools import partial
from typing import Any

import param
from panel.viewable import Viewable, Viewer
from param.parameters import NoNone

from monopoly_panel.drawing.looks import look_named
from monopoly_panel.engine.board import DECKS, LOOKS
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.fields import Field
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS, WITH_TIMES
from monopoly_panel.messages import N_
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import (
    Picker,
    Select,
    box,
    button,
    data_field,
    html,
    look_tiles,
    text_field,
)
from monopoly_panel.ui.editor.labels import label_of, space_name
from monopoly_panel.ui.screen import Screen, Section

_TEXTS = ("name", "story")
_ACTION_NAMES = {
    "goto": N_("Advance to a space"),
    "nearest": N_("Advance to the next station"),
    "nearest_utility": N_("Advance to the next utility"),
    "back": N_("Go back"),
    "money": N_("Collect, or pay if negative"),
    "birthday": N_("Collect from each player"),
    "pay_each": N_("Pay each player"),
    "repairs": N_("Repairs"),
    "jail": N_("Go to Jail"),
    "jailcard": N_("Jail card"),
}


class EditorTab(Section):
    """Text fields depend on `editor.revision`, so typing in one does not replace it."""

    editor = param.ClassSelector(class_=BoardEditor, allow_None=NoNone, doc="The board's model.")

    def __init__(self, screen: Screen, editor: BoardEditor) -> None:
        super().__init__(screen.visit, editor=editor)
        self.screen = screen

    def _field(self, *path: str | int) -> Viewable:
        editor = self.editor
        label = label_of(self.say, editor.data, path)
        value = editor.value_at(path)
        # A built-in name is shown in the reader's language, and changes only if they type.
        shown = self.say.known(value) if isinstance(value, str) and path[-1] in _TEXTS else value
        return data_field(label, shown, partial(editor.type_in, path))

    @param.depends("editor.board", "editor.revision")
    def _spaces(self) -> dict[str, int]:
        spaces = self.editor.data["spaces"]
        return {space_name(self.say, space): space["position"] for space in spaces}


class SpaceForm(EditorTab):
    def __panel__(self) -> Viewable:
        say, editor = self.say, self.editor
        space = Select.from_param(
            editor.param.position, label=say("Space"), options=self._spaces, classes="grow"
        )
        colour = Picker(say("Colour"), editor.recolour, offered=self._colours)
        return box("", box("inline", space, colour), box("", objects=self._fields))

    @property
    def _space(self) -> Any:
        return self.editor.data["spaces"][self.editor.position]

    @param.depends("editor.revision", "editor.position")
    def _colours(self) -> tuple[dict[str, str], str | None]:
        colours = {self.say(name): colour for colour, name in COLOUR_NAMES.items()}
        return (colours, self._space["colour"]) if "colour" in self._space else ({}, None)

    @param.depends("editor.revision", "editor.position")
    def _fields(self) -> list[Viewable]:
        field, space = partial(self._field, "spaces", self.editor.position), self._space
        sums = [field(key) for key in ("price", "house_cost", "tax") if key in space]
        rents = [field("rents", level) for level in range(len(space.get("rents", ())))]
        return [field("name"), box("triple", *sums, *rents)]


class CardForm(EditorTab):
    def __panel__(self) -> Viewable:
        say, editor = self.say, self.editor
        deck = Select.from_param(editor.param.deck, label=say("Deck"), options=self._decks)
        card = Picker(say("Card"), partial(setattr, editor, "card"), offered=self._cards)
        return box(
            "",
            box("pair", deck, card),
            Picker(say("Effect"), editor.set_card_action, offered=self._effects),
            box("", objects=self._fields),
            Choices(self._buttons),
            html(self._preview),
        )

    @property
    def _deck(self) -> Any:
        return self.editor.data[self.editor.deck]

    @param.depends("editor.board")
    def _decks(self) -> dict[str, str]:
        # The space keeps two decks of one name apart.
        names = self.editor.board.names
        return {self.say.value(names[deck]) + " " * index: deck for index, deck in enumerate(DECKS)}

    @param.depends("editor.revision", "editor.deck", "editor.card")
    def _cards(self) -> tuple[dict[str, int], int]:
        options = {
            f"{self.say.number(index + 1)}. {self.say(_ACTION_NAMES[card['action']])}": index
            for index, card in enumerate(self._deck)
        }
        return options, self.editor.open_card

    @param.depends("editor.revision", "editor.deck", "editor.card")
    def _effects(self) -> tuple[dict[str, str], str]:
        options = {self.say(name): action for action, name in _ACTION_NAMES.items()}
        return options, self._deck[self.editor.open_card]["action"]

    @param.depends("editor.revision", "editor.deck", "editor.card")
    def _fields(self) -> list[Viewable | Viewer]:
        path, card = (self.editor.deck, self.editor.open_card), self._deck[self.editor.open_card]
        field = partial(self._field, *path)
        words = field("text" if "text" in card else "story")
        if card["action"] == "goto":
            choose = partial(self.editor.type_in, (*path, "value"))
            return [
                Picker(self.say("Space"), choose, offered=(self._spaces(), card["value"])),
                words,
            ]
        if card["action"] in WITH_TIMES:
            return [field("times"), words]
        if card["action"] == "repairs":
            return [box("pair", field("value", "house"), field("value", "hotel")), words]
        return [field("value"), words] if CARD_ACTIONS[card["action"]] else [words]

    @param.depends("editor.revision", "editor.deck")
    def _buttons(self) -> list[Choice]:
        say, count = self.say, len(self._deck)
        full = say("A deck can have at most {most} cards.", most=MAX_CARDS) * (count >= MAX_CARDS)
        last = say("A deck needs at least one card.") * (count == 1)
        return [
            Choice(say("Add card"), self.editor.add_card, full, repeats=True),
            Choice(say("Remove card"), self.editor.remove_card, last),
        ]

    @param.depends("editor.board", "editor.problem", "editor.deck", "editor.card")
    def _preview(self) -> str:
        say, editor = self.say, self.editor
        text = markup.text(say.card(editor.board, editor.playable_card), "story result")
        warning = say("The card's text names another sum than the one that it uses.")
        return text + markup.text(warning * editor.contradicts_itself, "warning")


class MoneyForm(EditorTab):
    percent = param.String("100", doc="What to scale every sum to, as it was typed.")

    def __panel__(self) -> Viewable:
        label = self.say("Scale every sum to this percentage")
        percent = text_field(self.param.percent, label=label, classes="grow")
        scale = button(self.say("Scale"), partial(self.screen.attempt, self._scale))
        return box("", box("", objects=self._fields), box("inline", percent, scale))

    @param.depends("editor.revision")
    def _fields(self) -> list[Viewable]:
        sums = map(self._field, ("currency", "start_money", "salary", "bail"))
        multipliers = (self._field("utility_multipliers", index) for index in range(2))
        return [self._field("name"), box("pair", *sums, *multipliers)]

    def _scale(self) -> None:
        self.editor.scale(Field(self.percent.rstrip("% ")).whole(1, 1_000_000))
        self.percent = "100"


class LookForm(EditorTab):
    def __panel__(self) -> Viewable:
        tiles = look_tiles(partial(self.editor.type_in, ("look",)), LOOKS)
        tiles.offered = self._looks
        return box("", tiles)

    @param.depends("editor.revision")
    def _looks(self) -> tuple[dict[str, str], str]:
        options = {self.say.known(look_named(look).name): look for look in LOOKS}
        return options, self.editor.value_at(("look",)) or self.editor.board.look
