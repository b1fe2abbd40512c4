"""The notes that make sense on another host, each with the reader of its entries.

No other note is exported or imported. So a link's key or a class's code never is.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from monopoly_panel.background import giving_way
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, StoredField, unknown
from monopoly_panel.formats import files
from monopoly_panel.formats.exports import BROKEN
from monopoly_panel.formats.lessons import MAX_STEPS
from monopoly_panel.models.auto_play import AutoPlay
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.library import DONE

MAX_NOTE_BYTES = files.MEGABYTE
PROGRESS = ("solved", "progress")
Reader = Callable[[Field], Any]


def read_note(name: str, data: object) -> Json:
    """Raises DataError."""
    files.check_size(len(files.compact_json(data)), MAX_NOTE_BYTES)
    if name not in NOTE_READERS:
        raise DataError(unknown(name, NOTE_READERS))
    note: Json = NOTE_READERS[name](StoredField(data))
    return note


def _table(key: Reader, value: Reader) -> Reader:
    return lambda field: {key(name): value(part) for name, part in giving_way(field.entries())}


def _lesson(field: Field) -> str:
    return str(field.whole(1, 999))


def _word(field: Field) -> str:
    return field.text(PLAYER_NAME_LENGTH)


def _steps(field: Field) -> list[int]:
    return sorted({step.whole() for step in field.items(0, MAX_STEPS)})


def _habits(field: Field) -> Json:
    """Without the limit for one auction, which may be a room's."""
    keys = field.record(asdict(AutoPlay()))
    flags = ("end_turn", "quiet_notices", "no_bot_offers")
    bid_up_to = keys["bid_up_to"].otherwise("").text(100, may_be_empty=True)
    return {name: keys[name].otherwise(False).flag() for name in flags} | {"bid_up_to": bid_up_to}


def _share(field: Field) -> float:
    if not isinstance(field.value, int | float) or not 0 <= field.value <= 1:
        field.fail(BROKEN)
    return field.value


def _lobby(field: Field) -> Json:
    (lobby := Lobby()).restore({name.text(20): part.value for name, part in field.entries()})
    return lobby.to_dict()


def _profile(field: Field) -> Json:
    """Only the name. The rest is about classes."""
    return {str(key.value): _word(part) for key, part in field.entries() if key.value == "name"}


NOTE_READERS: dict[str, Reader] = {
    "solved": _table(_lesson, _steps),
    "progress": _table(_lesson, lambda step: step.whole(0, DONE)),
    "handouts": _table(_lesson, Field.flag),
    "tips": _table(_word, Field.flag),
    "habits": _table(_word, _habits),
    "accuracy": _table(_word, _table(_word, _share)),
    "lobby": _lobby,
    "profile": _profile,
}
