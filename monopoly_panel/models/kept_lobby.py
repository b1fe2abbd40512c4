"""A person's lobby choices, which outlast the tab and follow their other tabs."""

import logging
from collections.abc import Mapping
from typing import Any

from monopoly_panel.errors import DataError
from monopoly_panel.messages import Message
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.folder import unsaved
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.language import Language

logger = logging.getLogger(__name__)
FOLLOWED = Message("These choices were changed in another tab. This one now has those changes.")


class KeptLobby:
    def __init__(self, say: Language, library: Library | None, wishes: Mapping[str, Any]) -> None:
        """`wishes` are a Lobby's parameters as given in code, and come before what was kept."""
        self.model = Lobby(say)
        self._note = Note(library.notes if library else None, "lobby", self.model.to_dict())
        self._take_up()
        if "settings" in wishes:
            money = str(wishes["settings"].starting_money or "")
            wishes = {"money_typed": money, "own_board": "", **wishes}
        self.model.choose(**wishes)
        self._kept = self.model.to_dict()

    def keep(self) -> Message | None:
        """Save what has changed here, and take up what has elsewhere. Gives what to tell."""
        before, choices = self._note.data, self.model.to_dict()
        try:
            if choices == self._kept:
                self._note.refresh()
            else:
                self._note.save(before := choices)
        except OSError as error:
            return unsaved(error)
        if self._note.data != before:
            self._take_up()
        self._kept = self.model.to_dict()
        return None if self._note.data == before else FOLLOWED

    def _take_up(self) -> None:
        try:
            self.model.restore(self._note.data)
        except DataError as error:
            logger.warning("A visitor's lobby choices could not be taken up: %s", error)
