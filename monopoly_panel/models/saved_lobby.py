"""A person's lobby choices, which outlast the tab and follow their other tabs."""

import logging
from collections.abc import Mapping
from typing import Any

from monopoly_panel.errors import DataError
from monopoly_panel.messages import Message
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.language import Language

logger = logging.getLogger(__name__)
FOLLOWED = Message("These choices were changed in another tab. This one now has those changes.")


class SavedLobby:
    def __init__(self, say: Language, library: Library | None, given: Mapping[str, Any]) -> None:
        """`given` are a Lobby's arguments from code. They come before what was saved."""
        choices = dict(given)
        if "settings" in given:
            choices["money_typed"] = str(given["settings"].starting_money or "")
        if "board" in given:
            choices["own_board"] = ""
        self.model = Lobby(say, choices.pop("seed", None))
        self._note = Note(library.notes if library else None, "lobby", self.model.to_dict())
        self._load()
        self.model.choose(**choices)
        self._saved, self._is_syncing = self.model.to_dict(), False

    def renew(self, say: Language) -> Lobby:
        """A model for another screen: with the same choices, and none of the old watchers."""
        old, self.model = self.model, Lobby(say, self.model.seed, speed=self.model.speed)
        self.model.restore(old.to_dict())
        self.sync()
        return self.model

    def sync(self) -> Message | None:
        """Save what has changed here, and load what has elsewhere. Gives what to tell."""
        if self._is_syncing:  # a watcher of the model, half way through loading
            return None
        before, choices = self._note.data, self.model.to_dict()
        problem = None
        if choices == self._saved:
            self._note.refresh()
        else:
            problem = self._note.save(before := choices)
        if self._note.data != before:
            self._load()
        self._saved = self.model.to_dict()
        return problem or (None if self._note.data == before else FOLLOWED)

    def _load(self) -> None:
        self._is_syncing = True
        try:
            self.model.restore(self._note.data)
        except DataError as error:
            logger.warning("A visitor's lobby choices could not be loaded: %s", error)
        finally:
            self._is_syncing = False
