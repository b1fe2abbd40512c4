"""One tab's copy of a small document that the person's other tabs may also write."""

import logging
from collections.abc import Callable
from contextlib import suppress

from monopoly_panel.errors import DataError
from monopoly_panel.storage.changes import merged
from monopoly_panel.storage.documents import Document, DocumentFolder, Json
from monopoly_panel.storage.folder import new_id

logger = logging.getLogger(__name__)


class Note:
    """A small shared document. Without a folder, it is kept in memory only."""

    def __init__(
        self,
        folder: DocumentFolder | None,
        name: str,
        blank: Json | None = None,
        label_of: Callable[[Json], Json] = lambda _: {},
    ) -> None:
        self._label_of = label_of
        self._folder, self._document, self._blank = folder, Document(name), blank or {}
        self.refresh()

    @property
    def data(self) -> Json:
        return self._document.data or self._blank

    def refresh(self) -> bool:
        """Load any changes that were written elsewhere, and return whether there were any."""
        if self._folder is None:
            return False
        try:
            newest = self._folder.read(self._document.id)
        except DataError as error:
            self._set_aside(self._folder, error)
            return False
        if newest.revision in (0, self._document.revision):
            return False
        self._document = newest
        return True

    def save(self, data: Json) -> None:
        """Save the data, merged with any newer changes from elsewhere. Raises OSError.

        If the two conflict, the stored version wins. `self.data` holds the result.
        """
        base = self.data
        if data != base:
            self.update(lambda newest: merged(base, data, newest) or newest)

    def update(self, change: Callable[[Json], Json]) -> None:
        """Apply a change to the newest stored version. Raises OSError."""
        if self._folder is None:
            self._document = Document(self._document.id, data=change(self.data))
            return
        with self._folder.locked():
            self.refresh()
            if (data := change(self.data)) != self.data:
                self._document = self._folder.write(self._document, data, self._label_of(data))

    def _set_aside(self, folder: DocumentFolder, error: DataError) -> None:
        path = folder.path(self._document.id)
        with suppress(OSError):
            kept = path.replace(path.with_suffix(f".{new_id()}.damaged"))
            logger.warning("%s The tab starts afresh, and the file is now %s.", error, kept)
