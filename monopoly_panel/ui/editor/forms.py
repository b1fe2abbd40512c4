"""The editor's forms: one space, one card, and the board's money."""

from functools import cached_property, partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.drawing.looks import look_named
from monopoly_panel.engine.board import DECKS, LOOKS
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS, WITH_TIMES
from monopoly_panel.messages import N_
from monopoly_panel.models.editor import BoardEditor, Path
from monopoly_panel.text.language import Language
from monopoly_panel.text.names import COLOUR_NAMES
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.tiles import look_tiles
from monopoly_panel.ui.components.widgets import Picker, box, on_change, select, styled
from monopoly_panel.ui.editor.labels import label_of, space_name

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


class Form:
    """Its lists stay, and keep the focus. Its fields are built afresh for what is chosen."""

    def __init__(self, say: Language, editor: BoardEditor) -> None:
        self._say, self._editor = say, editor
        self._fields = box("")

    def draw(self) -> list[Viewable]:
        raise NotImplementedError

    def _field(self, *path: str | int) -> Viewable:
        value, label = self._editor.value_at(path), label_of(self._say, self._editor.data, path)
        field = styled(pn.widgets.TextInput, label=label, value="" if value is None else str(value))
        on_change(field, partial(self._editor.type_in, path), "value_input")
        return field

    def _places(self) -> dict[str, int]:
        return {space_name(self._say, it): it["position"] for it in self._editor.data["spaces"]}


class SpaceForm(Form):
    def __init__(self, say: Language, editor: BoardEditor) -> None:
        super().__init__(say, editor)
        self._which = Picker(say("Space"), partial(editor.set, "position"))
        self._colour = Picker(say("Colour"), lambda it: editor.recolour(editor.position, it))
        self._top = box("inline", self._which.widget, self._colour.widget)
        self._which.widget.css_classes = ["grow"]

    def draw(self) -> list[Viewable]:
        path = ("spaces", self._editor.position)
        space = self._editor.value_at(path)
        colours = {self._say(name): colour for colour, name in COLOUR_NAMES.items()}
        self.draw_names()
        self._colour.show(colours if "colour" in space else {}, space.get("colour"))
        sums = [self._field(*path, key) for key in ("price", "house_cost", "tax") if key in space]
        sums += [self._field(*path, "rents", at) for at in range(len(space.get("rents", ())))]
        self._fields.objects = [self._field(*path, "name"), box("triple", *sums)]
        return [self._top, self._fields]

    def draw_names(self) -> None:
        self._which.show(self._places(), self._editor.position)


class CardForm(Form):
    def __init__(self, say: Language, editor: BoardEditor) -> None:
        super().__init__(say, editor)
        self._deck = Picker(say("Deck"), partial(editor.set, "deck"))
        self._card = Picker(say("Card"), partial(editor.set, "card"))
        self._effect = Picker(
            say("Effect"), lambda it: editor.put_card(editor.deck, editor.card, it)
        )
        self._top, self._buttons = box("pair", self._deck.widget, self._card.widget), Choices()

    def draw(self) -> list[Viewable]:
        say, editor = self._say, self._editor
        cards, path = editor.data[editor.deck], (editor.deck, editor.card)
        card = editor.value_at(path)
        listed = {
            f"{say.number(at + 1)}. {say(_ACTION_NAMES[it['action']])}": at
            for at, it in enumerate(cards)
        }
        # The space keeps two decks of one name apart.
        decks = {say.value(editor.board.names[it]) + " " * at: it for at, it in enumerate(DECKS)}
        self._deck.show(decks, editor.deck)
        self._card.show(listed, editor.card)
        self._effect.show({say(name): it for it, name in _ACTION_NAMES.items()}, card["action"])
        words = self._field(*path, "text" if "text" in card else "story")
        self._fields.objects = [*self._value_fields(card, (*path, "value")), words]
        most = say("A deck can have at most {most} cards.", most=MAX_CARDS)
        last = "" if cards[1:] else say("A deck needs at least one card.")
        add = Choice(say("Add card"), self._add, most * (len(cards) >= MAX_CARDS), repeats=True)
        self._buttons.offer(
            [add, Choice(say("Remove card"), partial(editor.put_card, *path, None), last)]
        )
        return [self._top, self._effect.widget, self._fields, self._buttons]

    def _add(self) -> None:
        count = len(self._editor.data[self._editor.deck])
        self._editor.put_card(self._editor.deck, count, "money")
        self._editor.card = count

    def _value_fields(self, card: dict[str, Any], path: Path) -> list[Viewable]:
        if card["action"] == "goto":
            choose = partial(self._editor.type_in, path)
            return [select(self._say("Space"), self._places(), card["value"], choose)]
        if card["action"] in WITH_TIMES:
            return [self._field(*path[:-1], "times")]
        if card["action"] == "repairs":
            return [box("pair", self._field(*path, "house"), self._field(*path, "hotel"))]
        return [self._field(*path)] if CARD_ACTIONS[card["action"]] else []


class LookForm(Form):
    @cached_property
    def _tiles(self) -> Picker:
        return look_tiles(partial(self._editor.type_in, ("look",)), LOOKS)

    def draw(self) -> list[Viewable]:
        names = {self._say.known(look_named(it).name): it for it in LOOKS}
        self._tiles.show(names, self._editor.value_at(("look",)) or self._editor.board.look)
        return [self._tiles.widget]


class MoneyForm(Form):
    def draw(self) -> list[Viewable]:
        sums = [*map(self._field, ("currency", "start_money", "salary", "bail"))]
        sums += [self._field("utility_multipliers", at) for at in range(2)]
        return [self._field("name"), box("pair", *sums)]
