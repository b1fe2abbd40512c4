"""A class loaded in this process."""

from collections.abc import Callable, Set
from dataclasses import replace

from monopoly_panel.classes.classroom import Classroom, Pupil, check_version
from monopoly_panel.classes.syllabus import Json, Syllabus, syllabus_in
from monopoly_panel.messages import Message
from monopoly_panel.rooms.limits import HOUR
from monopoly_panel.rooms.shared import Live
from monopoly_panel.storage.class_store import ClassStore, StoredClass
from monopoly_panel.storage.database import as_text
from monopoly_panel.storage.shared_store import KEPT_SECONDS

NO_SUCH_CLASS = Message("There is no class with that code. It may have been deleted, or expired.")
Change = Callable[..., Classroom]


def columns_of(classroom: Classroom, now: float, with_lessons: bool) -> Json:
    columns = {
        "teacher": classroom.teacher,
        "state": as_text(classroom.to_dict()),
        "expires": now + KEPT_SECONDS,
    }
    return columns | ({"lessons": classroom.syllabus.to_text()} if with_lessons else {})


def _row_of(pupil: Pupil | None) -> str:
    return as_text(pupil.to_dict()) if pupil else ""


class LiveClass(Live):
    noun, store_class, missing = "Class", ClassStore, NO_SUCH_CLASS
    damaged = Message(
        "This class's record is damaged. It has been kept, and whoever runs the game will find the"
        " remedy in its log."
    )
    classroom: Classroom
    store: ClassStore

    def note_presence(self, present: Set[str], was_unattended: bool = False) -> None:
        """A teacher who only looks at her class has used it too."""
        super().note_presence(present)
        is_due = self.expires < self.clock.now() + KEPT_SECONDS - HOUR
        if is_due and any(map(self.classroom.is_teacher, present)):
            self.commit(lambda classroom, _now: replace(classroom))

    def _read(self) -> bool:
        if (stored := self.store.load(self.code, self.clock.now(), self.sequence)) is None:
            return False
        if stored.sequence == self.sequence:
            return True
        check_version(state := stored.state)
        if self.sequence and self.classroom.syllabus.edition == state["lessons"]:
            syllabus = self.classroom.syllabus
        else:
            syllabus = syllabus_in(self.store.lessons(self.code))
        if syllabus.edition > state["lessons"]:  # they were changed between the two queries
            return self._read()
        self.classroom = self._classroom_in(stored, syllabus)
        self.sequence, self.expires, self.payer = stored.sequence, stored.expires, stored.payer
        return True

    def _classroom_in(self, stored: StoredClass, syllabus: Syllabus) -> Classroom:
        known = self.classroom if self.sequence else None
        pupils = {
            at: known.pupils[at] if known and not row else Pupil.from_dict(row or {})
            for at, row in stored.pupils.items()
        }
        return Classroom.from_dict(stored.state, syllabus, pupils)

    def _write(self, change: Change, *arguments: object) -> bool:
        old, now = self.classroom, self.clock.now()
        if (new := change(old, now, *arguments)) is old:
            return True
        rows = {
            at: _row_of(new.pupils.get(at))
            for at in {*old.pupils, *new.pupils}
            if new.pupils.get(at) is not old.pupils.get(at)
        }
        columns = columns_of(new, now, with_lessons=new.syllabus is not old.syllabus)
        growth = sum(len(row) - len(_row_of(old.pupils.get(at))) for at, row in rows.items())
        if "lessons" in columns:
            growth += len(columns["lessons"]) - len(old.syllabus.to_text())
        if not self.store.change(self.code, self.sequence, columns, rows, growth):
            return False
        self.classroom, self.sequence, self.expires = new, self.sequence + 1, columns["expires"]
        self.announce()
        return True
