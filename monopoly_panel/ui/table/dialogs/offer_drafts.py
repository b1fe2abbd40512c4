"""The offers that a viewer is composing. Each is kept until it is accepted or cleared."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from monopoly_panel.engine.events import Trade
from monopoly_panel.engine.words import Stage
from monopoly_panel.models.table import Table
from monopoly_panel.storage.documents import Json
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.ui.follower import Follower, follows


class OfferDrafts(Follower):
    """A game with no name keeps them only in this tab, and until its next jump."""

    def __init__(self, table: Table, library: Library | None, game_name: Callable[[], str]) -> None:
        super().__init__()
        self.table, self._library, self._game_name = table, library, game_name
        self._notes: dict[str, Note] = {}
        self._seen = 0

    def read(self, seat: int, kind: str) -> Json:
        """`kind` is "offer" or "counter"."""
        (note := self._note()).refresh()
        return dict(note.data.get(f"{seat} {kind}", {}))

    def write(self, seat: int, kind: str, draft: Json) -> None:
        with suppress(OSError):  # the form still has it
            if draft != self.read(seat, kind):
                self._note().update(lambda drafts: drafts | {f"{seat} {kind}": draft})

    def _note(self) -> Note:
        name = self._game_name()
        key = name or f"jump {self.table.rewinds}"
        if key not in self._notes:
            shelf = self._library.offers if self._library and name else None
            # A game made in code gets its name with its first move.
            unnamed = self._notes.get(f"jump {self.table.rewinds}")
            self._notes = {key: Note(shelf, hashlib.sha256(key.encode()).hexdigest()[:16])}
            with suppress(OSError):
                self._notes[key].update(lambda drafts: (unnamed.data if unnamed else {}) | drafts)
        return self._notes[key]

    @follows("table.rewinds")
    def _start_afresh(self) -> None:
        self._seen = len(self.table.all_events)

    @follows("table.all_events")
    def _follow_name(self) -> None:
        if self._notes:
            self._note()

    @follows("table.all_events")
    def _forget_accepted(self) -> None:
        log, seen, self._seen = self.table.all_events, self._seen, len(self.table.all_events)
        for event in map(log.__getitem__, range(seen, len(log))):
            if isinstance(event, Trade) and event.stage == Stage.ACCEPTED:
                for seat, other in ((event.seat, event.to), (event.to, event.seat)):
                    if seat in self.table.held and self.read(seat, "offer").get("to") == other:
                        self.write(seat, "offer", {})
