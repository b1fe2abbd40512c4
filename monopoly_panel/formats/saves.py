"""The saved game: versioned JSON with the board, the whole state and the history."""

from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from monopoly_panel.background import giving_way
from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.files import MEGABYTE, compact_json, decode, parse_json
from monopoly_panel.formats.scenario import MAX_ACTIONS, read_action
from monopoly_panel.formats.state import read_state, state_to_dict
from monopoly_panel.messages import Message

SAVE_FORMAT = "monopoly-panel-save"
SAVE_VERSION = 1
MOVES_IN_A_PART = 100
MAX_SAVE_BYTES = 30 * MEGABYTE
NOT_A_SAVE = Message("This is not a saved game.")
# `table` belongs to whoever shows the game: tokens, bots, and the time played.
_KEYS = ("format", "version", "board", "settings", "state", "start", "history", "table")
TABLE_KEYS = ("seats", "seconds", "speed", "undos")
Saved = TypeVar("Saved", bound=RememberedMatch)


def save_text(match: RememberedMatch, table: Mapping[str, Any] | None = None) -> str:
    data = {
        **_heading(match),
        "state": state_to_dict(match.state, match.memory),
        "start": state_to_dict(match.start, match.first_memory),
        "history": [action.to_dict() for action in match.history],
        "table": table,
    }
    return compact_json(data).decode() + "\n"


def _heading(match: RememberedMatch) -> dict[str, Any]:
    return {
        "format": SAVE_FORMAT,
        "version": SAVE_VERSION,
        "board": match.board.to_dict(stories=True),
        "settings": match.settings.to_dict(),
    }


class GrowingSave:
    """A save in two parts: a body, to which each move adds a few bytes, and a short ending."""

    def __init__(self, match: RememberedMatch) -> None:
        start = state_to_dict(match.start, match.first_memory)
        self.body = bytearray(compact_json(_heading(match) | {"start": start, "history": []})[:-2])
        self._stored: int | None = None  # how many of the moves are stored as they are here
        self._ends = array("L", [len(self.body)])  # after each number of moves
        self._extend(match)

    def take_back(self, moves: int) -> None:
        """Keep only the first `moves` moves."""
        del self._ends[moves + 1 :], self.body[self._ends[-1] :]
        self._stored = self._stored and min(self._stored, moves)

    def parts(self, is_whole: bool = False) -> dict[int, bytes]:
        """The body's parts that are not stored yet, by number. Part 0 comes before any move."""
        first = 0 if is_whole or self._stored is None else 1 + self._stored // MOVES_IN_A_PART
        edges = [0, *self._ends[::MOVES_IN_A_PART], len(self.body)]
        numbers = range(first, len(edges) - 1)
        return {number: bytes(self.body[edges[number] : edges[number + 1]]) for number in numbers}

    def mark_as_stored(self) -> None:
        self._stored = len(self._ends) - 1

    def ending(self, match: RememberedMatch, table: Mapping[str, Any]) -> bytes:
        """Bring the body up to date, and return the bytes that must follow it."""
        self.take_back(len(match.history))
        self._extend(match)
        rest = {"state": state_to_dict(match.state, match.memory), "table": table}
        return b"]," + compact_json(rest)[1:] + b"\n"

    def _extend(self, match: RememberedMatch) -> None:
        for action in giving_way(match.history[len(self._ends) - 1 :]):
            self.body += b"," * (len(self._ends) > 1) + _written(action)
            self._ends.append(len(self.body))


@lru_cache(4096)
def _written(action: Action) -> bytes:
    return compact_json(action.to_dict())


def parse_save(
    content: bytes, kind: type[Saved], most_bytes: int = MAX_SAVE_BYTES
) -> tuple[Saved, Field]:
    """As `read_save`, from a file's bytes."""
    text = decode(content, most_bytes)
    if text.strip() and not text.lstrip().startswith(("{", "```", "//", "/*")):
        raise DataError(NOT_A_SAVE)
    return read_save(parse_json(text), kind)


def read_save(data: object, kind: type[Saved]) -> tuple[Saved, Field]:
    """The game, and what its table stored beside it."""
    if not isinstance(data, Mapping) or SAVE_FORMAT not in data.values():
        Field(data, "format").fail(NOT_A_SAVE)
    Field(data).check_version(SAVE_VERSION)
    keys = StoredField(data).record(_KEYS)
    keys["version"].whole(1)
    board, settings = read_board(keys["board"]), read_settings(keys["settings"])
    state, memory = read_state(keys["state"], board, settings)
    start, first_memory = read_state(keys["start"], board, settings)
    history = _read_history(keys["history"])
    return kind.from_state(state, start, history).remembering(memory, first_memory), keys["table"]


def _read_history(field: Field) -> list[Action]:
    """Read the history, parsing each distinct action only once."""
    known: dict[str, Action] = {}
    return [
        known.get(text := repr(item.value)) or known.setdefault(text, read_action(item))
        for item in giving_way(field.each(0, MAX_ACTIONS))
    ]
