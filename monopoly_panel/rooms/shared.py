"""What rooms and classes share: how one is loaded, changed and watched."""

import logging
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from typing import Any, ClassVar, Self

from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.shared_store import SharedStore
from monopoly_panel.timing.clock import Clock

logger = logging.getLogger(__name__)
MAX_RACES = 50
Listener = Callable[[], object]


class GoneError(RefusalError):
    """It has been deleted, has expired or is damaged. Its tabs have been told."""


class Live:
    """A room or a class in this process. All the tabs that are open on it share one object."""

    noun: ClassVar[str]  # for the log
    store_class: ClassVar[type[SharedStore]]
    missing: ClassVar[Message]
    damaged: ClassVar[Message]

    def __init__(self, store: Any, clock: Clock, code: str) -> None:
        self.store, self.clock, self.code = store, clock, code
        self.sequence, self.expires = 0, 0.0  # its last change, and when it will be deleted
        self.payer = ""  # stands for the network address from which it was made
        self.why_gone: Message | None = None
        self.tabs: dict[Listener, str] = {}  # each open tab, with its visitor's key
        self.present: Set[str] = frozenset()  # the keys of those who have it open anywhere

    @classmethod
    def load(cls, store: SharedStore, clock: Clock, code: str) -> Self | None:
        """It is slow. Raises RefusalError."""
        live = cls(store, clock, code)
        with live._naming_damage():
            return live if live._read() else None

    def commit(self, change: Callable[..., Any], *arguments: object) -> None:
        """Store a change, and then tell the tabs. Raises RefusalError."""
        for _ in range(MAX_RACES):
            if self.why_gone:
                raise GoneError(self.why_gone)
            known = self.sequence
            try:
                if self._write(change, *arguments):
                    return
            except DatabaseAwayError:
                raise
            except RefusalError:
                self.catch_up()  # another process may have made it possible just now
                if self.sequence == known:
                    raise
            else:
                self.catch_up()
        raise RefusalError(Message("Too much is happening at once. Try again."))

    def catch_up(self) -> None:
        """Load the changes that other processes have stored."""
        known = self.sequence, self.why_gone
        try:
            with self._naming_damage():
                self.why_gone = self.why_gone if self._read() else self.missing
        except GoneError as error:
            self.why_gone = error.reason
        if (self.sequence, self.why_gone) != known:
            self.announce()

    def announce(self) -> None:
        """Set the alarm for what is due next, and tell every tab."""
        self.set_alarm()
        for changed in list(self.tabs):
            try:
                changed()
            except Exception:
                logger.exception("A view of %s %s failed", self.noun.lower(), self.code)

    def set_alarm(self) -> None:
        """For one that does things by itself."""

    def note_presence(self, present: Set[str], was_unattended: bool = False) -> None:
        """Called every second while a tab is open on it, and when one opens or closes."""
        self.present = present

    def _read(self) -> bool:
        """Take in what was stored after `sequence`. False if it is no longer stored."""
        raise NotImplementedError

    def _write(self, change: Callable[..., Any], *arguments: object) -> bool:
        """Make a change, store it and announce it. False if another change got there first."""
        raise NotImplementedError

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except DatabaseAwayError:
            raise
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            if isinstance(error, DataError) and error.key == "version":
                raise GoneError(error.reason) from None
            store = self.store
            logger.error(
                "%s %s in %s is damaged (%r). It has been left as it is. To get it back, delete its"
                " rows from the tables %s and %s, and run `monopoly-panel restore BACKUP`.",
                *(self.noun, self.code, store.database, error, store.head.name, store.parts.name),
            )
            raise GoneError(self.damaged) from None
