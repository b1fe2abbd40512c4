"""MBD1 codes, by which players of the original browser game share boards."""

import base64
import json
import math
import re
import struct
import unicodedata
from contextlib import suppress
from dataclasses import replace
from typing import Any

from monopoly_panel.engine.board import (
    ASSETS,
    COLOURS,
    DECKS,
    LAYOUT,
    LOOKS,
    SIZE,
    STATIONS,
    UTILITIES,
    Board,
    Card,
    Space,
)
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, parse_whole
from monopoly_panel.formats import board_reader
from monopoly_panel.formats.board_reader import (
    CARD_LENGTH,
    CURRENCY_LENGTH,
    MAX_CARDS,
    NAME_LENGTH,
    read_board,
)
from monopoly_panel.formats.files import parse_json
from monopoly_panel.messages import Message

_COLOURS = dict(
    zip(
        ("brown", "lblue", "pink", "orange", "red", "yellow", "green", "dblue"),
        COLOURS,
        strict=True,
    )
)
_KINDS = {"street": "p", "station": "r", "utility": "u"}
_ROW_LENGTHS = {"p": 14, "r": 9, "u": 5}
_ACTIONS = (
    *("goto", "nearest", "money", "jail", "jailcard"),
    *("repairs", "birthday", "back", "payeach"),
)
_MOST_BACK, _UTILITY_TIMES = 12, 10
_DEFAULT_START_MONEY = 15_000
_DAMAGED = Message("The code was probably damaged in copying. Copy all of it again.")


def code_among(text: str) -> str | None:
    """The code in a message such as "Here is my board: MBD1.…", if there is one."""
    text = re.sub(r"(?m)^[ \t>]++", "", text)  # as a reply quotes it
    if (start := re.search(r"(?i)MBD\d+\.\s*[0-9a-f]{8}\.", text)) is None:
        return text if re.match(r"(?i)MBD\d+\.", _tidied(text[:2000])) else None
    found = re.match(r"\w+\.\w+\.([\w=+/-]*)", _tidied(text[start.start() :]), re.ASCII)
    assert found
    # Once the spaces are gone, words that follow it are known only by where its JSON ends.
    with suppress(ValueError, RecursionError):
        letters = found[1].partition("=")[0]
        content = base64.b64decode(letters + "A" * (-len(letters) % 4), b"-_")
        size = json.JSONDecoder().raw_decode(content.decode("latin-1"))[1]
        return found[0][: found.start(1) + math.ceil(4 * size / 3)]
    return found[0]


def _tidied(text: str) -> str:
    """Without the spaces, invisible marks and quotes that chat apps and editors add."""
    kept = (char for char in "".join(text.split()) if unicodedata.category(char) != "Cf")
    return "".join(kept).strip("`\"'“”")


def checksum(text: str) -> int:
    """32-bit FNV-1a over UTF-16 code units, as JavaScript sees a string."""
    value = 0x811C9DC5
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass")):
        value = (value ^ unit) * 0x01000193 & 0xFFFFFFFF
    return value


def seal(payload: object) -> str:
    text = json.dumps(payload, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    return (
        f"MBD1.{checksum(text):08x}.{base64.urlsafe_b64encode(text.encode()).decode().rstrip('=')}"
    )


def unseal(code: str) -> Any:
    prefix, _, rest = _tidied(code).partition(".")
    if prefix.upper() != "MBD1":
        raise DataError(
            Message("Only MBD1 codes can be read. This one may be from a newer editor.")
        )
    expected, _, payload = rest.partition(".")
    try:
        text = base64.b64decode(
            payload.rstrip("=") + "=" * (-len(payload.rstrip("=")) % 4), b"-_", validate=True
        ).decode()
    except ValueError:
        raise DataError(_DAMAGED) from None
    if expected.lower() != f"{checksum(text):08x}":
        raise DataError(_DAMAGED)
    return parse_json(text)


# Reading


def read_code(code: str, classic: Board) -> board_reader.Board:
    """Read an MBD1 code. `classic` supplies what the code leaves out. Raises DataError."""
    parts = {key.value: value for key, value in Field(unseal(code)).entries()}
    version, meta, rows, decks = (parts.get(key, Field(None, key)) for key in "vmsc")
    version.whole(1, 1)
    name, currency, _, salary, start, bail, one, both = (
        _plain(item.value) for item in meta.items(8, 8)
    )
    data = classic.to_dict(stories=True)
    spaces = {str(at): row for at, row in enumerate(data["spaces"]) if at not in ASSETS}
    spaces["4"]["tax"], spaces["38"]["tax"] = salary, (parse_whole(salary) or 0) // 2
    for row in rows.items(0, SIZE):
        position, space = _read_row(row)
        if str(position) in spaces:
            row.fail(Message("Position {position} is given twice.", position=position))
        spaces[str(position)] = space
    if None not in (low := parse_whole(one), high := parse_whole(both)) and (high or 0) >= 0:
        both = max(low or 0, high or 0)
    data |= {"id": "custom", "name": name or "Custom Board", "currency": currency, "spaces": spaces}
    data |= {"salary": salary, "bail": bail, "utility_multipliers": [one, both]}
    data["start_money"] = _DEFAULT_START_MONEY if start == 0 else start
    for deck, cards in zip(DECKS, _deck_fields(decks), strict=True):
        data[deck] = [_read_card(card) for card in cards.otherwise([]).items(0, MAX_CARDS)] or data[
            deck
        ]
    return read_board(Field(data))


def _plain(value: Any) -> Any:
    """Round fractions half up, and drop a lone surrogate that the original editor left."""
    if isinstance(value, float) and math.isfinite(value):
        return math.floor(value + 0.5)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return re.sub("[\ud800-\udfff]", "", value).strip() if isinstance(value, str) else value


def _read_row(row: Field) -> tuple[int, dict[str, Any]]:
    cells = row.items(2, _ROW_LENGTHS["p"])
    position = cells[0].whole(0, SIZE - 1)
    if position not in ASSETS:
        cells[0].fail(Message("Position {position} is not an asset.", position=position))
    kind = cells[1].choice([_KINDS[LAYOUT[position]]])
    _, _, name, *rest = (
        _plain(item.value) for item in row.items(_ROW_LENGTHS[kind], _ROW_LENGTHS[kind])
    )
    space = {"name": "Space" if name in ("", None) else name}
    if kind == "p":
        _, group, price, house_cost, _, *rents = rest
        colour = _COLOURS[cells[3].choice(_COLOURS)]
        return position, space | {
            "colour": colour,
            "group": group,
            "price": price,
            "house_cost": house_cost,
            "rents": rents,
        }
    return position, space | {"price": rest[0]} | ({"rents": rest[2:]} if kind == "r" else {})


def _deck_fields(decks: Field) -> list[Field]:
    if isinstance(decks.value, list):
        return [*decks.items(0, 2), Field(None), Field(None)][:2]
    keys = decks.otherwise({}).record(("ch", "cc", "chance", "community"))
    return [
        keys[short] if keys[short].given else keys[long]
        for short, long in (("ch", "chance"), ("cc", "community"))
    ]


def _read_card(card: Field) -> dict[str, Any]:
    names = ("text", "action", "value")
    keys = (
        dict(zip(names, card.items(2, 3), strict=False))
        if isinstance(card.value, list)
        else card.record(names)
    )
    action = keys["action"].choice(_ACTIONS)
    read = {name: _plain(field.value) for name, field in keys.items()}
    if action == "back":
        Field(read.get("value"), keys.get("value", card).key).whole(1, _MOST_BACK)
    if action == "nearest" and isinstance(target := read.get("value"), str):
        read["value"] = target.lower()
        if read["value"] == "utility":
            return read | {"action": "nearest_utility", "value": None, "times": _UTILITY_TIMES}
    return read | {"action": "pay_each" if action == "payeach" else action}


# Writing


def write_code(board: Board) -> str:
    meta = [_cut(board.name, NAME_LENGTH), _cut(board.currency, CURRENCY_LENGTH), 1]
    decks = [[_card_row(board, card) for card in board.deck(deck) if _fits(card)] for deck in DECKS]
    return seal(
        {
            "v": 1,
            "m": [*meta, board.salary, board.start_money, board.bail, *board.utility_multipliers],
            "s": [_space_row(board.spaces[position]) for position in ASSETS],
            "c": dict(zip(("ch", "cc"), decks, strict=True)),
        }
    )


def _cut(text: str, most: int) -> str:
    """Truncate to `most` UTF-16 code units, which is how the original game counts."""
    return text.encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")


def _space_row(space: Space) -> list[object]:
    start = [space.position, _KINDS[space.type], _cut(space.name, NAME_LENGTH)]
    sums: list[object] = [space.price]
    if space.type == "street":
        colour = next(code for code, name in _COLOURS.items() if name == space.colour)
        sums = [colour.upper(), space.group, space.price, space.house_cost]
    return [*start, *sums, mortgage_value(space), *space.rents]


def _fits(card: Card) -> bool:
    return card.action != "back" or (card.value or 0) <= _MOST_BACK


def _as_read_back(card: Card) -> Card:
    return replace(card, times=_UTILITY_TIMES if card.action == "nearest_utility" else 0)


def _card_row(board: Board, card: Card) -> list[object]:
    spelt: dict[str, list[object]] = {
        "nearest": ["nearest", "railroad"],
        "nearest_utility": ["nearest", "utility"],
        "pay_each": ["payeach", card.value],
    }
    effect = spelt.get(card.action, [card.action, card.effect().get("value", 0)])
    return [_cut(board.card_text(_as_read_back(card)), CARD_LENGTH), *effect]


def _names_any(board: Board, card: Card, spaces: list[Space]) -> bool:
    return not card.text and any(space.name in str(board.card_effect(card)) for space in spaces)


def code_warnings(board: Board, classic: Board) -> list[Message]:
    """What a code cannot carry, and what the original game would read differently."""
    spaces, cards = board.spaces, board.chance + board.chest
    renamed = [
        space
        for space in spaces
        if space.position not in ASSETS and space.name != classic.spaces[space.position].name
    ]
    lost = sum(not _fits(card) for card in cards)
    texts = [
        (board.currency, CURRENCY_LENGTH),
        *((name, NAME_LENGTH) for name in (board.name, *(space.name for space in spaces))),
        *((board.card_text(card), CARD_LENGTH) for card in cards),
    ]
    sums = [
        board.salary,
        board.bail,
        *board.utility_multipliers,
        *(spaces[at].price for at in ASSETS),
    ]
    sums += [space.house_cost for space in spaces if space.colour]
    alike = all(
        len({(spaces[at].price, spaces[at].rents) for at in family}) == 1
        for family in (STATIONS, UTILITIES)
    )
    checks = [
        (
            bool(renamed),
            Message("A code names only assets, so these names are lost: {names}.", names=renamed),
        ),
        (
            board.look != LOOKS[0],
            Message("A code has no colours or picture, so the board's look is lost."),
        ),
        (
            any(_names_any(board, card, renamed) for card in cards),
            Message("A card that names one of those spaces stays in English in every language."),
        ),
        (
            (spaces[4].tax, spaces[38].tax) != (board.salary, board.salary // 2),
            Message("A code cannot carry taxes. They become the salary, and half of it."),
        ),
        (
            bool(lost),
            Message(
                "Cards that go back more than 12 spaces are left out: {count}. An empty deck"
                " becomes the Classic one.",
                count=lost,
            ),
        ),
        (
            any(card != _as_read_back(card) for card in cards),
            Message(
                "In a code, a card to the next station charges the ordinary rent, and one to the"
                " next utility 10 times the roll."
            ),
        ),
        (
            any(_cut(*pair) != pair[0] for pair in texts),
            Message("Some text is too long for a code, and is cut short."),
        ),
        (
            board.utility_multipliers[1] < board.utility_multipliers[0],
            Message("The multiplier for both utilities is raised to the one for one."),
        ),
        (
            not alike,
            Message(
                "The original game gives all stations, and both utilities, the sums of the first."
            ),
        ),
        (0 in sums, Message("The original game replaces some zeros with its defaults.")),
    ]
    return [warning for applies, warning in checks if applies]
