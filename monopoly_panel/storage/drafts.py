"""The editor's boards, each with its undo and redo entries.

An entry is a list of changes, or the id of the board that was open before or after this one.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import DataError
from monopoly_panel.fields import StoredField
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import BOARD_KEYS, read_board
from monopoly_panel.storage.changes import Change, changed, changes
from monopoly_panel.storage.documents import DAMAGED, Document, DocumentFolder, Json

MAX_UNDOS, MAX_UNDO_BYTES = 200, 300_000
MAX_BOARDS = 50
MAX_UNTOUCHED = 5
UndoEntry = Sequence[Change] | str


@dataclass(frozen=True)
class Draft:
    typed: Json  # what the user typed, valid or not
    past: list[UndoEntry] = field(default_factory=list)
    future: list[UndoEntry] = field(default_factory=list)
    is_own: bool = True  # False for a built-in board that has only been looked at
    is_copy: bool = False

    def edited(self, typed: Json, is_same_step: bool = False) -> "Draft":
        past = self.past if is_same_step else _bounded([*self.past, changes(typed, self.typed)])
        return Draft(typed, past, is_copy=self.is_copy and typed["name"] == self.typed["name"])

    def undone(self) -> "Draft":
        """The draft after one undo. The last entry must be a list of changes, not a board id."""
        typed = changed(self.typed, self.past[-1])  # type: ignore[arg-type]
        future = [*self.future, changes(typed, self.typed)]
        return replace(self, typed=typed, past=self.past[:-1], future=future)

    def reversed(self) -> "Draft":
        """Swap the undo and redo lists, so that a redo can be done as an undo."""
        return replace(self, past=self.future, future=self.past)


def _bounded(steps: list[UndoEntry]) -> list[UndoEntry]:
    steps = steps[-MAX_UNDOS:]
    while steps[1:] and len(files.compact_json(steps)) > MAX_UNDO_BYTES:
        steps = steps[1 + len(steps) // 8 :]
    return steps


def draft_in(document: Document) -> Draft:
    """The draft that a document stores. Raises DataError."""
    typed, label = document.data.get("typed"), document.label
    if not isinstance(typed, dict) or not {*BOARD_KEYS} - {"version", "look"} <= typed.keys():
        typed = playable_in(document).to_dict(stories=True)
    steps = (document.data.get(name, []) for name in ("past", "future"))
    return Draft(typed, *steps, label.get("is_own", True), label.get("is_copy", False))  # type: ignore[call-arg]


def playable_in(document: Document) -> Board:
    """The last version that had no mistake. Raises DataError."""
    try:
        return read_board(StoredField(document.data.get("board") or document.data.get("typed")))
    except DataError:
        raise DataError(DAMAGED, source=document.id + DocumentFolder.suffix) from None


def contents(draft: Draft, board: Board, has_mistake: bool) -> tuple[Json, Json]:
    """The data and the label to store for a draft."""
    data: dict[str, Any] = {"typed": draft.typed, "past": draft.past, "future": draft.future}
    label = {
        "name": board.name,
        "colours": [space.colour for space in board.spaces],
        "has_mistake": has_mistake,
        "is_own": draft.is_own,
        "is_copy": draft.is_copy,
    }
    return data | ({"board": board.to_dict(stories=True)} if has_mistake else {}), label


@dataclass(frozen=True)
class Listed:
    id: str
    saved: float = 0
    name: str = ""
    colours: Sequence[str] = ()
    has_mistake: bool = False
    is_own: bool = True
    is_copy: bool = False
    is_damaged: bool = False


def _listed(folder: DocumentFolder, board_id: str, deleted: bool = False) -> Listed:
    try:
        document = folder.read(board_id, with_data=False, deleted=deleted)
        return Listed(board_id, document.saved, **document.label)
    except (DataError, TypeError):
        return Listed(board_id, name=board_id + DocumentFolder.suffix, is_damaged=True)


def own_boards(folder: DocumentFolder | None, deleted: bool = False) -> list[Listed]:
    """The user's boards, newest first. Only their headings are read."""
    found = (
        [_listed(folder, board_id, deleted) for board_id in folder.ids(deleted)] if folder else []
    )
    return [board for board in found if board.is_own]


def tidy(folder: DocumentFolder) -> None:
    """Delete all but the newest few unedited copies of built-in boards, and empty the bin."""
    with suppress(OSError), folder.locked():
        for board_id in [
            board_id for board_id in folder.ids() if not _listed(folder, board_id).is_own
        ][MAX_UNTOUCHED:]:
            folder.path(board_id).unlink()
        folder.empty_bin()
