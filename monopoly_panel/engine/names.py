"""Finds a space or a player by its number or its name, as a person would type either."""

import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from monopoly_panel.fields import Field, parse_whole, plain_name
from monopoly_panel.messages import Message, quoted

if TYPE_CHECKING:
    from monopoly_panel.engine.board import Board
    from monopoly_panel.engine.state import State

MAX_NAME_LENGTH = 400
_CORNERS = {"go": 0, "jail": 10, "parking": 20, "freeparking": 20, "gotojail": 30}


def position_in(field: Field, board: "Board") -> int:
    """Raises DataError, which suggests a name."""
    if not _is_name(field, len(board.spaces)):
        return field.whole(0, len(board.spaces) - 1)
    names = [space.name for space in board.spaces]
    if found := _matches(field, names, board):
        return _only(field, found)
    if (corner := _CORNERS.get(_letters(str(field.value)))) is not None:
        return corner
    if near := _nearest(field, names, board):
        field.fail(_did_you_mean(field, near))
    field.fail(Message("No space is called {name}.", name=quoted(field.value)))


def seat_in(field: Field, state: "State") -> int:
    """Raises DataError, which suggests a name."""
    names = [player.name for player in state.players]
    if not _is_name(field, len(names)):
        return field.whole(0, len(names) - 1)
    if found := _matches(field, names, state.board):
        return _only(field, found)
    if near := _nearest(field, names, state.board):
        field.fail(_did_you_mean(field, near))
    word, known = quoted(field.value), ", ".join(names)
    field.fail(Message("{word} is not known. Use one of: {known}.", word=word, known=known))


def _is_name(field: Field, count: int) -> bool:
    """In a file a number is often quoted, so "5" is position 5 even if a street is called 5."""
    return isinstance(field.value, str) and parse_whole(field.value) not in range(count)


def _letters(name: str) -> str:
    """Without spaces and punctuation, so that "coxs bazar" finds "Cox's Bazar"."""
    signs = "".join(plain_name(name[:MAX_NAME_LENGTH]).split())
    letters = (sign for sign in signs if unicodedata.category(sign)[0] != "P")
    return "".join(str(int(sign)) if sign.isdecimal() else sign for sign in letters)


def _matches(field: Field, names: Sequence[str], board: "Board") -> list[int]:
    """The closest spelling wins. Translations come last, as they take a moment to load."""
    typed = str(field.value)[:MAX_NAME_LENGTH]
    for plain in (str, plain_name, _letters):
        if found := [at for at, name in enumerate(names) if plain(name) == plain(typed) != ""]:
            return found
    return [
        at
        for at, name in enumerate(names)
        if _letters(typed) in filter(None, map(_letters, board.translations(name)))
    ]


def _only(field: Field, found: list[int]) -> int:
    if len(found) > 1:
        reason = Message(
            "Several are called {name}. Use one of their numbers: {numbers}.",
            name=quoted(field.value),
            numbers=found,
        )
        field.fail(reason)
    return found[0]


def _nearest(field: Field, names: Iterable[str], board: "Board") -> str:
    """The names that have the typed one inside them, or else one that is spelt like it."""
    typed = _letters(str(field.value))
    known = {_letters(word): word for name in names for word in (name, *board.translations(name))}
    near = [name for name in known if len(typed) > 2 and typed in name]
    return '", "'.join(known[name] for name in near[:3] or get_close_matches(typed, known, 1))


def _did_you_mean(field: Field, near: str) -> Message:
    word = quoted(field.value)
    return Message('{word} is not known. Did you mean "{near}"?', word=word, near=near)
