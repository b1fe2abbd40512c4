"""One kind of one person's things, as the files of a folder."""

import logging
import secrets
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock

from monopoly_panel.messages import Message

logger = logging.getLogger(__name__)
ID = "[0-9a-f]{16}"
DELETED, LOCK = ".deleted", ".lock"
DELETED_DAYS = 7
LOCK_SECONDS = 2


class StaleError(Exception):
    """Someone else has written the thing since it was read."""


def new_id() -> str:
    return secrets.token_hex(8)


def unsaved(error: OSError) -> Message:
    """Tells the host where and what to do, and gives the words for the player."""
    logger.warning(
        "Could not write %s: %s. Free some space, or let this user write there.",
        error.filename or "to the data folder",
        cause := error.strerror or error,
    )
    return Message("This could not be saved: {cause}.", cause=str(cause))


class Folder:
    suffix: str

    def __init__(self, path: Path) -> None:
        self.folder = path
        self._lock = FileLock(path / LOCK, timeout=LOCK_SECONDS)

    def path(self, item_id: str, deleted: bool = False) -> Path:
        return self.folder / (item_id + (DELETED if deleted else self.suffix))

    def locked(self) -> AbstractContextManager[object]:
        """Keeps other processes and threads from writing. It can be held more than once."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        return self._lock.acquire(poll_interval=0.002)

    def stamp(self) -> int:
        """Differs after anything in it has been written, so a list need not be read again."""
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return 0

    def ids(self, deleted: bool = False) -> list[str]:
        """The newest first."""
        dated = []
        for path in self.folder.glob("*" + (DELETED if deleted else self.suffix)):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path.stem))
        return [item_id for _, item_id in sorted(dated, reverse=True)]

    def delete(self, item_id: str) -> None:
        """It can be restored for some days."""
        with self.locked(), suppress(FileNotFoundError):
            self.path(item_id).replace(self.path(item_id, deleted=True))
            self._note_of_deletion(item_id).touch()

    def restore(self, item_id: str) -> None:
        """If a tab has gone on with it meanwhile, both are kept."""
        with self.locked(), suppress(FileNotFoundError):
            free_id = new_id() if self.path(item_id).exists() else item_id
            self.path(item_id, deleted=True).replace(self.path(free_id))
            self._note_of_deletion(item_id).unlink()

    def empty_bin(self) -> None:
        for item_id in self.ids(deleted=True):
            with suppress(OSError):
                note = self._note_of_deletion(item_id)
                if time.time() - note.stat().st_mtime > DELETED_DAYS * 86_400:
                    self.path(item_id, deleted=True).unlink()
                    self._forget(item_id)
                    note.unlink()

    def _note_of_deletion(self, item_id: str) -> Path:
        """An empty file with the date, as the thing's own date must stay."""
        return self.folder / f"{item_id}.when"

    def _forget(self, item_id: str) -> None:
        """Remove what was kept beside a thing that is gone for good."""
