"""The saved game: versioned JSON with the board, the whole state and the way there."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from monopoly_panel.engine.board_reader import read_board
from monopoly_panel.engine.fields import Field
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.scenario import MOST_ACTIONS, read_action
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.engine.state_data import read_state, state_to_dict
from monopoly_panel.storage.files import MEGABYTE

SAVE_FORMAT = "monopoly-panel-save"
SAVE_VERSION = 1
MOST_SAVE_BYTES = 30 * MEGABYTE
# `table` belongs to whoever shows the game: tokens, bots, and the time played.
_KEYS = ("format", "version", "board", "settings", "state", "start", "history", "table")
AnyMatch = TypeVar("AnyMatch", bound=Match)


def save_text(match: Match, table: Mapping[str, Any] | None = None) -> str:
    data = {
        "format": SAVE_FORMAT,
        "version": SAVE_VERSION,
        "board": match.board.to_dict(stories=True),
        "settings": match.settings.to_dict(),
        "state": state_to_dict(match.state),
        "start": state_to_dict(match.start),
        "history": [action.to_dict() for action in match.history],
        "table": table,
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


def read_save(data: object, kind: type[AnyMatch]) -> tuple[AnyMatch, Field]:
    """The game, and what its table stored beside it."""
    if not isinstance(data, Mapping) or SAVE_FORMAT not in data.values():
        Field(data, "format").fail(Message("This is not a saved game."))
    Field(data).check_version(SAVE_VERSION)
    keys = Field(data).table(_KEYS)
    keys["version"].whole(1)
    board, settings = read_board(keys["board"]), read_settings(keys["settings"])
    state, start = (read_state(keys[name], board, settings) for name in ("state", "start"))
    history = [read_action(item) for item in keys["history"].items(0, MOST_ACTIONS)]
    return kind.from_state(state, start, history), keys["table"]
