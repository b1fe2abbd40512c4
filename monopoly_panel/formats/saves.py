"""The saved game: versioned JSON with the board, the whole state and the history."""

from array import array
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.files import MEGABYTE, compact_json
from monopoly_panel.formats.scenario import MAX_ACTIONS, read_action
from monopoly_panel.formats.state import read_state, state_to_dict
from monopoly_panel.messages import Message

SAVE_FORMAT = "monopoly-panel-save"
SAVE_VERSION = 1
MAX_SAVE_BYTES = 30 * MEGABYTE
# `table` belongs to whoever shows the game: tokens, bots, and the time played.
_KEYS = ("format", "version", "board", "settings", "state", "start", "history", "table")
Saved = TypeVar("Saved", bound=RememberedMatch)


def save_text(match: RememberedMatch) -> str:
    data = {
        **_heading(match),
        "state": state_to_dict(match.state, match.memory),
        "start": state_to_dict(match.start, match.first_memory),
        "history": [action.to_dict() for action in match.history],
        "table": None,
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
        self.unchanged = 0  # how much of the body is as it was when someone last set this
        self._ends = array("L", [len(self.body)])  # after each number of moves
        self._extend(match)

    def take_back(self, moves: int) -> None:
        """Keep only the first `moves` moves."""
        del self._ends[moves + 1 :], self.body[self._ends[-1] :]
        self.unchanged = min(self.unchanged, len(self.body))

    def ending(self, match: RememberedMatch, table: Mapping[str, Any]) -> bytes:
        """Bring the body up to date, and return the bytes that must follow it."""
        self.take_back(len(match.history))
        self._extend(match)
        rest = {"state": state_to_dict(match.state, match.memory), "table": table}
        return b"]," + compact_json(rest)[1:] + b"\n"

    def _extend(self, match: RememberedMatch) -> None:
        for action in match.history[len(self._ends) - 1 :]:
            self.body += b"," * (len(self._ends) > 1) + _written(action)
            self._ends.append(len(self.body))


@lru_cache(4096)
def _written(action: Action) -> bytes:
    return compact_json(action.to_dict())


def read_save(data: object, kind: type[Saved]) -> tuple[Saved, Field]:
    """The game, and what its table stored beside it."""
    if not isinstance(data, Mapping) or SAVE_FORMAT not in data.values():
        Field(data, "format").fail(Message("This is not a saved game."))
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
        for item in field.each(0, MAX_ACTIONS)
    ]
