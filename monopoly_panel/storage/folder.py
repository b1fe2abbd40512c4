"""A folder that holds one person's items of one kind, such as games or boards."""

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
    """Someone else has written the item since it was read."""


def new_id() -> str:
    return secrets.token_hex(8)


def unsaved(error: OSError) -> Message:
    """Log a failed write for the host, and return the message for the player."""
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
        """Lock the folder against other processes and threads. The lock is reentrant."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        return self._lock.acquire(poll_interval=0.002)

    def stamp(self) -> int:
        """A value that changes whenever the folder is written to, for caching its listing."""
        try:
            return self.folder.stat().st_mtime_ns
        except OSError:
            return 0

    def ids(self, deleted: bool = False) -> list[str]:
        """The items' ids, newest first."""
        dated = []
        for path in self.folder.glob("*" + (DELETED if deleted else self.suffix)):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path.stem))
        return [item_id for _, item_id in sorted(dated, reverse=True)]

    def delete(self, item_id: str) -> None:
        """Move an item to the bin, from which it can be restored for DELETED_DAYS."""
        with self.locked(), suppress(FileNotFoundError):
            self.path(item_id).replace(self.path(item_id, deleted=True))
            self._note_of_deletion(item_id).touch()

    def restore(self, item_id: str) -> None:
        """Take an item out of the bin. If its id is in use again, it gets a new one."""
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
        """An empty file dated at the deletion, so the item can keep its own date."""
        return self.folder / f"{item_id}.when"

    def _forget(self, item_id: str) -> None:
        """Remove the side files of an item that has been permanently deleted."""
