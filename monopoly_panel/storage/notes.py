"""One tab's copy of a small document that the person's other tabs may also write."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

from monopoly_panel.errors import DataError
from monopoly_panel.messages import Message
from monopoly_panel.storage.changes import merged
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.items import Document, Items, Json, StaleError
from monopoly_panel.storage.retry import save_or_retry

logger = logging.getLogger(__name__)
Change = Callable[[Json], Json]


class Note:
    """Without `items` to store it in, it is kept in memory only."""

    def __init__(self, items: Items | None, name: str, blank: Json | None = None) -> None:
        self._items, self._document, self._blank = items, Document(name), blank or {}
        self._unsaved: list[Change] = []
        self.refresh()

    @property
    def data(self) -> Json:
        stored = self._document.data or self._blank
        return reduce(lambda data, change: change(data), self._unsaved, stored)

    def refresh(self) -> bool:
        """Load any changes that were written elsewhere, and return whether there were any."""
        known = self._document.revision
        with suppress(DatabaseAwayError):
            self._read()
        return self._document.revision != known

    def save(self, data: Json) -> Message | None:
        """Save the data, merged with any newer changes. If they conflict, the stored ones win."""
        base = self.data
        return self.update(lambda newest: merged(base, data, newest) or newest)

    def update(self, change: Change) -> Message | None:
        """Apply a change to the newest stored version. Gives the problem if it is not saved."""
        self._unsaved.append(change)
        return save_or_retry(self._write)

    def _read(self) -> None:
        if self._items is None:
            return
        name = self._document.id
        try:
            newest = self._items.read(name)
        except DataError:
            newest = Document(name, self._items.revision(name))
            if newest.revision != self._document.revision:
                logger.warning("A visitor's note %r is damaged, and starts afresh.", name)
        if newest.revision:
            self._document = newest

    def _write(self) -> None:
        while self._unsaved:
            self._read()
            with suppress(StaleError):
                if self._items is None:
                    self._document = Document(self._document.id, data=self.data)
                elif (data := self.data) != (self._document.data or self._blank):
                    self._document = self._items.write(self._document, data)
                self._unsaved.clear()
