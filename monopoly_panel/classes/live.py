"""A class loaded in this process. All the tabs that are open on it share one object."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from monopoly_panel.classes.classroom import Classroom, Pupil, check_version
from monopoly_panel.classes.syllabus import Json, syllabus_in
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.rooms.limits import KEEP_CLASS
from monopoly_panel.rooms.live import MAX_RACES
from monopoly_panel.storage.class_store import ClassStore, StoredClass
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.room_store import as_text
from monopoly_panel.timing.clock import Clock

logger = logging.getLogger(__name__)
NO_SUCH_CLASS = Message("There is no class with that code. It may have been deleted, or expired.")
DAMAGED_CLASS = Message(
    "This class's record is damaged. It has been kept, and whoever runs the game will find the"
    " remedy in its log."
)
Change = Callable[..., Classroom]


def columns_of(classroom: Classroom, now: float, with_lessons: bool) -> Json:
    columns = {
        "teacher": classroom.teacher,
        "state": as_text(classroom.to_dict()),
        "expires": now + KEEP_CLASS,
    }
    return columns | ({"lessons": classroom.syllabus.to_text()} if with_lessons else {})


@contextmanager
def _naming_damage(store: ClassStore, code: str) -> Iterator[None]:
    try:
        yield
    except DatabaseAwayError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        if isinstance(error, DataError) and error.key == "version":
            raise RefusalError(error.reason) from None
        logger.error(
            "Class %s in %s is damaged (%r). It has been left as it is. To get it back, delete its"
            " rows from monopoly_classes and monopoly_pupils, and run `monopoly-panel restore"
            " BACKUP`.",
            *(code, store.database, error),
        )
        raise RefusalError(DAMAGED_CLASS) from None


def _classroom_in(store: ClassStore, stored: StoredClass, known: Classroom | None) -> Classroom:
    check_version(state := stored.state)
    is_same = known and len(known.syllabus.set_lessons) == state["lessons"]
    syllabus = known.syllabus if known and is_same else syllabus_in(store.lessons(state["code"]))
    pupils = {
        at: known.pupils[at] if known and not row else Pupil.from_dict(row or {})
        for at, row in stored.pupils.items()
    }
    return Classroom.from_dict(state, syllabus, pupils)


def load_class(store: ClassStore, clock: Clock, code: str) -> "LiveClass | None":
    """Load a class from the database. It is slow. Raises RefusalError."""
    with _naming_damage(store, code):
        stored = store.load(code, clock.now())
        if stored is None:
            return None
        return LiveClass(store, clock, _classroom_in(store, stored, None), stored)


class LiveClass:
    def __init__(
        self, store: ClassStore, clock: Clock, classroom: Classroom, stored: StoredClass
    ) -> None:
        self._store, self.clock, self.classroom = store, clock, classroom
        self.sequence, self.expires = stored.sequence, stored.expires
        self.why_gone: Message | None = None
        self.present: frozenset[str] = frozenset()  # the keys of those who have it open anywhere
        self.tabs: dict[Callable[[], object], str] = {}  # each open tab, with its visitor's key

    def commit(self, change: Change, *arguments: object) -> None:
        """Store a change, and then tell the tabs. Raises RefusalError."""
        for _ in range(MAX_RACES):
            if self.why_gone:
                raise RefusalError(self.why_gone)
            old, now, known = self.classroom, self.clock.now(), self.sequence
            try:
                new = change(old, now, *arguments)
            except RefusalError:
                new = None
                self.catch_up()  # another process may have made it possible just now
                if self.sequence == known:
                    raise
            if new is old or (new and self._write(old, new, now)):
                return
            self.catch_up()
        raise RefusalError(Message("The class is busy. Try again."))

    def _write(self, old: Classroom, new: Classroom, now: float) -> bool:
        rows: dict[int, Json | None] = dict.fromkeys(old.pupils.keys() - new.pupils.keys())
        rows |= {
            at: pupil.to_dict()
            for at, pupil in new.pupils.items()
            if pupil is not old.pupils.get(at)
        }
        columns = columns_of(new, now, with_lessons=new.syllabus is not old.syllabus)
        if not self._store.change(new.code, self.sequence, columns, rows):
            return False
        self.classroom, self.sequence, self.expires = new, self.sequence + 1, columns["expires"]
        self.announce()
        return True

    def catch_up(self) -> None:
        """Load the changes that other processes have stored."""
        code = self.classroom.code
        try:
            with _naming_damage(self._store, code):
                stored = self._store.load(code, self.clock.now(), after=self.sequence)
                if stored and stored.sequence == self.sequence:
                    return
                if stored:
                    self.classroom = _classroom_in(self._store, stored, self.classroom)
                    self.sequence, self.expires = stored.sequence, stored.expires
                else:
                    self.why_gone = NO_SUCH_CLASS
        except DatabaseAwayError:
            raise
        except RefusalError as error:
            self.why_gone = error.reason
        self.announce()

    def announce(self) -> None:
        for changed in list(self.tabs):
            try:
                changed()
            except Exception:
                logger.exception("A view of class %s failed", self.classroom.code)
