"""The saved game: versioned JSON with the board, the whole state and the way there."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.files import MEGABYTE
from monopoly_panel.formats.scenario import MAX_ACTIONS, read_action
from monopoly_panel.formats.state import read_state, state_to_dict
from monopoly_panel.messages import Message

SAVE_FORMAT = "monopoly-panel-save"
SAVE_VERSION = 1
MAX_SAVE_BYTES = 30 * MEGABYTE
# `table` belongs to whoever shows the game: tokens, bots, and the time played.
_KEYS = ("format", "version", "board", "settings", "state", "start", "history", "table")
Saved = TypeVar("Saved", bound=RememberedMatch)


def save_text(match: RememberedMatch, table: Mapping[str, Any] | None = None) -> str:
    data = {
        "format": SAVE_FORMAT,
        "version": SAVE_VERSION,
        "board": match.board.to_dict(stories=True),
        "settings": match.settings.to_dict(),
        "state": state_to_dict(match.state, match.memory),
        "start": state_to_dict(match.start, match.first_memory),
        "history": [action.to_dict() for action in match.history],
        "table": table,
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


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
    history = [read_action(item) for item in keys["history"].items(0, MAX_ACTIONS)]
    return kind.from_state(state, start, history).remembering(memory, first_memory), keys["table"]
