"""A board or a lesson as it is being edited, with its undo and redo entries.

An entry is a list of changes, or the id of the board that was open before or after this one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from monopoly_panel.formats import files
from monopoly_panel.storage.changes import Change, changed, changes
from monopoly_panel.storage.items import Document, Json

MAX_UNDOS, MAX_UNDO_BYTES = 200, 300_000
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
        is_renamed = any(typed.get(key) != self.typed.get(key) for key in ("name", "title"))
        return Draft(typed, past, is_copy=self.is_copy and not is_renamed)

    def undone(self) -> "Draft":
        """The draft after one undo. The last entry must be a list of changes, not a board id."""
        typed = changed(self.typed, self.past[-1])  # type: ignore[arg-type]
        future = [*self.future, changes(typed, self.typed)]
        return replace(self, typed=typed, past=self.past[:-1], future=future)

    def reversed(self) -> "Draft":
        """Swap the undo and redo lists, so that a redo can be done as an undo."""
        return replace(self, past=self.future, future=self.past)

    def stored(self, label: Json) -> tuple[Json, Json]:
        """Its data and its label. `label` has what its list shows."""
        data = {"typed": self.typed, "past": self.past, "future": self.future}
        return data, label | {"is_own": self.is_own, "is_copy": self.is_copy}

    @classmethod
    def stored_in(cls, document: Document) -> "Draft":
        data, label = document.data, document.label
        return cls(
            data.get("typed", {}),
            data.get("past", []),
            data.get("future", []),
            label.get("is_own", True),
            label.get("is_copy", False),
        )


def _bounded(steps: list[UndoEntry]) -> list[UndoEntry]:
    steps = steps[-MAX_UNDOS:]
    while steps[1:] and len(files.compact_json(steps)) > MAX_UNDO_BYTES:
        steps = steps[1 + len(steps) // 8 :]
    return steps
