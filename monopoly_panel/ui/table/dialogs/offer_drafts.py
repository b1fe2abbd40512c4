"""The offers that a viewer is composing. Each is kept until it is accepted or cleared."""

import hashlib

import param
from param.parameters import NoNone

from monopoly_panel.engine.events import Trade
from monopoly_panel.engine.words import Stage
from monopoly_panel.models.base import Model
from monopoly_panel.models.game import GameModel
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note


class OfferDrafts(Model):
    """A game with no name keeps them only in this tab, and until its next jump."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")

    def __init__(self, model: GameModel, library: Library | None) -> None:
        super().__init__(model=model)
        self._library = library
        self._notes: dict[str, Note] = {}
        self._jump, self._seen = model.jump, len(model.all_events)

    def read(self, seat: int, kind: str) -> Json:
        """`kind` is "offer" or "counter"."""
        (note := self._note()).refresh()
        return dict(note.data.get(f"{seat} {kind}", {}))

    def write(self, seat: int, kind: str, draft: Json) -> None:
        if draft != self.read(seat, kind):
            self._note().update(lambda drafts: drafts | {f"{seat} {kind}": draft})

    def _note(self) -> Note:
        name = self.model.driver.game_name
        key = name or f"jump {self.model.jump}"
        if key not in self._notes:
            folder = self._library.offers if self._library and name else None
            # A game made in code gets its name with its first move.
            unnamed = self._notes.get(f"jump {self.model.jump}")
            self._notes = {key: Note(folder, hashlib.sha256(key.encode()).hexdigest()[:16])}
            if unnamed:
                self._notes[key].update(lambda drafts: unnamed.data | drafts)
        return self._notes[key]

    @param.depends("model.all_events", "model.jump", watch=True)
    def _forget_accepted(self) -> None:
        model, log = self.model, self.model.all_events
        if self._notes:
            self._note()  # the game may have got its name
        new_events = log[self._seen :] if self._jump == model.jump else []
        self._jump, self._seen = model.jump, len(log)
        for event in new_events:
            if isinstance(event, Trade) and event.stage == Stage.ACCEPTED:
                for seat, other in ((event.seat, event.to), (event.to, event.seat)):
                    if seat in model.my_seats and self.read(seat, "offer").get("to") == other:
                        self.write(seat, "offer", {})
