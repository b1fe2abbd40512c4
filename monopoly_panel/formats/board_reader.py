"""Makes a Board from plain data, refusing whatever could not be played."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from monopoly_panel.engine import board as engine
from monopoly_panel.engine.board import (
    COLOURS,
    LAYOUT,
    LOOKS,
    MAX_SUM,
    SIZE,
    SPACE_KEYS,
    Card,
    Space,
)
from monopoly_panel.engine.names import position_in
from monopoly_panel.errors import BoardError, UnknownNameError, reported_as
from monopoly_panel.fields import Field
from monopoly_panel.formats.frames import board_dataframe
from monopoly_panel.messages import Message
from monopoly_panel.text.language import ENGLISH, spellings_of
from monopoly_panel.text.language import language as language_of

BOARD_VERSION = 1
MAX_CARDS = 200
NAME_LENGTH, CURRENCY_LENGTH, CARD_LENGTH = 48, 4, 220
BOARD_KEYS = (
    *("version", "id", "name", "look", "currency", "salary", "start_money", "bail"),
    *("utility_multipliers", "spaces", "chance", "chest"),
)
ANY_SPACE_KEYS = ("position", "type", "name", *SPACE_KEYS["street"], "tax")
# Each card action, with the least and the most of its value if that is a number.
CARD_ACTIONS = {
    "goto": (0, SIZE - 1),
    "nearest": None,
    "nearest_utility": None,
    "back": (1, SIZE - 1),
    "money": (-MAX_SUM, MAX_SUM),
    "birthday": (0, MAX_SUM),
    "pay_each": (0, MAX_SUM),
    "repairs": None,
    "jail": None,
    "jailcard": None,
}
WITH_TIMES = ("nearest", "nearest_utility")


class Board(engine.Board):
    """A board: 40 `spaces`, the `chance` and `chest` decks, and its amounts. It is immutable.

    It draws itself in a notebook. Look a space up by its position, or by its name in any language.

    >>> board = mp.load_board("dhaka")
    >>> board["banani"].price, board["বনানী"].position, board[29].name
    (2800, 29, 'Banani')
    """

    __slots__ = ()

    def __getitem__(self, space: int | str) -> Space:
        """Raises KeyError, which suggests a name."""
        with reported_as(UnknownNameError):
            return self.spaces[position_in(Field(space), self)]

    def __iter__(self) -> Iterator[Space]:
        return iter(self.spaces)

    def __len__(self) -> int:
        return SIZE

    def __contains__(self, space: Any) -> bool:
        try:
            return space in self.spaces or bool(self[space])
        except KeyError:
            return False

    def _ipython_key_completions_(self) -> list[str]:
        return [space.name for space in self.spaces]

    def translations(self, name: str) -> set[str]:
        """What a built-in street or player is called in each language."""
        return spellings_of(name)

    def to_dataframe(self) -> Any:
        """A row for each space, with its name, price, rents, landing odds and payback.

        >>> print(mp.load_board("dhaka").to_dataframe().set_index("name").price["Banani"])
        2800
        """
        return board_dataframe(self)

    def to_svg(self, language: str = ENGLISH) -> str:
        """The board as a picture.

        >>> mp.load_board("dhaka").to_svg()[:4]
        '<svg'
        """
        from monopoly_panel.drawing.board import board_svg  # noqa: PLC0415 - it reads boards

        return board_svg(self, language_of(language))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Board":
        """Read what `to_dict` writes. Raises BoardError, which names the key.

        >>> mp.Board.from_dict(mp.load_board("dhaka").to_dict() | {"salary": 2500}).salary
        2500
        """
        with reported_as(BoardError):
            return read_board(Field(data))


def read_board(field: Field) -> Board:
    field.check_version(BOARD_VERSION)
    keys = field.record(BOARD_KEYS)
    one, both = (_sum(item) for item in keys["utility_multipliers"].items(2, 2))
    board_id = keys["id"].otherwise("custom").text(NAME_LENGTH)
    board = Board(
        id=board_id,
        look=keys["look"].otherwise(engine.usual_look(board_id)).choice(LOOKS),
        name=keys["name"].text(NAME_LENGTH),
        currency=keys["currency"].text(CURRENCY_LENGTH, may_be_empty=True),
        salary=_sum(keys["salary"]),
        start_money=keys["start_money"].whole(1, MAX_SUM),
        bail=_sum(keys["bail"]),
        utility_multipliers=(one, both),
        spaces=_read_spaces(keys["spaces"]),
        chance=(),
        chest=(),
    )
    return replace(
        board, chance=read_deck(keys["chance"], board), chest=read_deck(keys["chest"], board)
    )


def space_rows(field: Field, base: engine.Board | None = None) -> dict[int, dict[str, Field]]:
    """Spaces by position, from a list of rows or from a table keyed by position.

    In a table, a row may be just a name, and a key may be the name of a space of `base`.
    """
    if isinstance(field.value, list | tuple):
        rows = [(None, row) for row in field.items(0, 2 * SIZE)]
    else:
        rows = list(field.entries())  # type: ignore[arg-type]
    found: dict[int, dict[str, Field]] = {}
    for key, row in rows:
        named = Field({"name": row.value}, row.key) if isinstance(row.value, str) else row
        keys = named.record(ANY_SPACE_KEYS)
        position = (
            position_in(key, base) if key and base else (key or keys["position"]).whole(0, SIZE - 1)
        )
        if position in found:
            row.fail(Message("Position {position} is given twice.", position=position))
        if keys["position"].otherwise(position).whole() != position:
            keys["position"].fail(Message("It must be {value} here.", value=position))
        found[position] = keys
    return found


def _read_spaces(field: Field) -> tuple[Space, ...]:
    rows = space_rows(field)
    for position in range(SIZE):
        if position not in rows:
            field.fail(Message("Position {position} is missing.", position=position))
    return tuple(_read_space(position, rows[position]) for position in range(SIZE))


def _read_space(position: int, keys: dict[str, Field]) -> Space:
    kind = LAYOUT[position]
    own_keys = SPACE_KEYS.get(kind, ())
    if keys["type"].otherwise(kind).choice(dict.fromkeys(LAYOUT)) != kind:
        keys["type"].fail(Message("It must be {value} here.", value=f'"{kind}"'))
    for name, field in keys.items():
        if field.given and name not in ("position", "type", "name", *own_keys):
            field.fail(Message('A space of type "{kind}" does not have this.', kind=kind))
    rent_count = 6 if kind == "street" else 4
    readers: dict[str, Callable[[Field], object]] = {
        "colour": lambda field: field.choice(COLOURS),
        "rents": lambda field: tuple(map(_sum, field.items(rent_count, rent_count))),
    }
    values = {name: readers.get(name, _sum)(keys[name]) for name in own_keys}
    return Space(position, kind, keys["name"].text(NAME_LENGTH), **values)  # type: ignore[arg-type]


def read_deck(field: Field, board: engine.Board) -> tuple[Card, ...]:
    return tuple(_read_card(item, board) for item in field.items(1, MAX_CARDS))


def _read_card(field: Field, board: engine.Board) -> Card:
    keys = field.record(("action", "value", "times", "text", "story"))
    action = keys["action"].choice(CARD_ACTIONS)
    card = Card(action)
    if action == "repairs":
        rates = keys["value"].record(("house", "hotel"))
        card = Card(action, house=_sum(rates["house"]), hotel=_sum(rates["hotel"]))
    elif action == "goto":
        card = Card(action, position_in(keys["value"], board))
    elif limits := CARD_ACTIONS[action]:
        card = Card(action, keys["value"].whole(*limits))
    elif keys["value"].value not in (None, 0, "", "railroad", "station"):
        keys["value"].fail(Message('A "{action}" card takes no value.', action=action))
    if keys["times"].value not in (None, ""):
        if action not in WITH_TIMES:
            keys["times"].fail(Message("Only a card to the next station or utility has this."))
        card = replace(card, times=keys["times"].whole(1, MAX_SUM))

    # A text that ends in the card's effect is a story, and can follow later changes of the sums.
    effect = str(board.card_effect(card))
    text = keys["text"].otherwise("").text(CARD_LENGTH + len(effect) + 1, may_be_empty=True)
    if text == effect or text.endswith(f" {effect}"):
        return replace(card, story=text.removesuffix(effect).removesuffix(" "))
    if text:
        return replace(card, text=keys["text"].text(CARD_LENGTH))
    return replace(card, story=keys["story"].otherwise("").text(CARD_LENGTH, may_be_empty=True))


def _sum(field: Field) -> int:
    return field.whole(0, MAX_SUM)
