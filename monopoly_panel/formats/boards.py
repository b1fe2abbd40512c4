"""Finds a board: built in, in a file, or in a text."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

import tomli_w

from monopoly_panel.engine import board as engine
from monopoly_panel.errors import BoardError, reported_as
from monopoly_panel.fields import Field, plain_word, unknown
from monopoly_panel.formats.board_reader import (
    BOARD_KEYS,
    BOARD_VERSION,
    Board,
    read_board,
    space_rows,
)
from monopoly_panel.formats.files import MEGABYTE, PathLike, check_size, parse, read_text
from monopoly_panel.formats.mbd1 import code_among, code_warnings, read_code
from monopoly_panel.messages import Message, quoted

BUILT_IN = engine.LOOKS
DEFAULT_BOARD = BUILT_IN[0]
MAX_BOARD_BYTES = MEGABYTE
BoardLike = engine.Board | PathLike | Mapping[str, Any]

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the themes inside the package; a checkout has them beside it.
THEMES = next(path for path in (_PACKAGE / "themes", _PACKAGE.parent / "themes") if path.is_dir())


@cache
def built_in(board_id: str) -> Board:
    return _from_file(THEMES / f"{board_id}.toml")


def load_board(source: BoardLike = DEFAULT_BOARD) -> Board:
    """A board from a built-in's id, a file's path or an MBD1 code. Raises BoardError.

    >>> mp.load_board("dhaka")["Banani"].price
    2800
    """
    if isinstance(source, engine.Board):
        return cast(Board, source)  # only the reader makes boards
    if isinstance(source, Mapping):
        with reported_as(BoardError):
            return _read_document(Field(source))
    if isinstance(source, str):
        if plain_word(source[:100]) in BUILT_IN:
            return built_in(plain_word(source[:100]))
        if code_among(source[:MAX_BOARD_BYTES]) and not os.path.isfile(source):  # noqa: PTH113 - never raises
            return board_from_text(source)
        if not set(source) & set("./\\") and not os.path.isfile(source):  # noqa: PTH113 - never raises
            raise BoardError(unknown(source, BUILT_IN))
    if not isinstance(source, str | os.PathLike) or "\0" in str(source):
        raise BoardError(Message("{value} is not a board.", value=quoted(source)))
    return _from_file(source)


def _from_file(path: PathLike) -> Board:
    with reported_as(BoardError, str(path)[:300]):
        return board_from_text(read_text(path, MAX_BOARD_BYTES))


def board_from_text(text: str) -> Board:
    """A board from what a visitor typed or uploaded. It never opens a file that the text names."""
    with reported_as(BoardError):
        check_size(len(text), MAX_BOARD_BYTES)
        # A board's file may quote the code that it came from.
        is_file = re.search(r'(?im)^[\s{]{0,40}("?(extends|spaces)"?\s*[=:]|\[+spaces\b)', text)
        if not is_file and (code := code_among(text)):
            return read_code(code, built_in("classic"))
        if "=" not in text.rstrip("= \n") and "{" not in text and text.strip():
            raise BoardError(
                Message("This is neither a board nor a code. A code starts with MBD1.")
            )
        return _read_document(Field(parse(text)))


def _read_document(document: Field) -> Board:
    """A whole board, or one that extends a built-in and gives only what differs."""
    document.check_version(BOARD_VERSION)
    keys = document.record(("extends", *BOARD_KEYS))
    extends = keys.pop("extends")
    given: dict[str, Any] = {key: field.value for key, field in keys.items() if field.given}
    if not extends.given:
        return read_board(Field(given))
    extended = replace(built_in(extends.choice(BUILT_IN)), id="custom")
    base = extended.to_dict(stories=True)
    for position, row in space_rows(keys["spaces"].otherwise({}), extended).items():
        base["spaces"][position] |= {key: field.value for key, field in row.items() if field.given}
    return read_board(Field(base | given | {"spaces": dict(enumerate(base["spaces"]))}))


def board_entry(board: engine.Board) -> str | dict[str, Any]:
    """How a file names a board: by its id if it is built in, and otherwise in full."""
    is_named = board.id in BUILT_IN and board == built_in(board.id)
    return board.id if is_named else board.to_dict(stories=True)


def board_toml(board: engine.Board) -> str:
    data = {"version": BOARD_VERSION, **board.to_dict(stories=True)}
    data["spaces"] = {str(space.pop("position")): space for space in data["spaces"]}
    return tomli_w.dumps(data)


def warnings_for_code(board: engine.Board) -> list[Message]:
    return code_warnings(board, built_in("classic"))


def board_in(field: Field, folder: Path = Path()) -> Board:
    """The board that a scenario names or contains. A path is relative to `folder`."""
    source: Any = field.otherwise(DEFAULT_BOARD).value
    if isinstance(source, str) and os.path.isfile(folder / source):  # noqa: PTH113 - never raises
        source = source if source in BUILT_IN else folder / source
    try:
        return load_board(source)
    except BoardError as error:
        key = ": ".join(part for part in (field.key, error.source, error.key) if part)
        raise BoardError(error.reason, key) from None


def board_given(field: Field) -> Board:
    """As `board_in`, for what a visitor uploaded. It never opens a file."""
    source = field.otherwise(DEFAULT_BOARD).value
    if isinstance(source, Mapping):
        return board_in(field)
    if isinstance(source, str) and code_among(source[:MAX_BOARD_BYTES]):
        return board_from_text(source)
    if isinstance(source, str) and set(source) & set("./\\"):
        field.fail(Message("An uploaded file cannot name another. Put the board's code here."))
    return built_in(field.otherwise(DEFAULT_BOARD).choice(BUILT_IN))
