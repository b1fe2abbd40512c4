"""A person's own lessons. Each is stored as a lesson file's data, even if it has mistakes."""

from contextlib import suppress
from dataclasses import dataclass, replace

from monopoly_panel.errors import reported_as
from monopoly_panel.formats import files
from monopoly_panel.formats.lesson_writing import plain_lesson
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, TITLE_LENGTH, LessonError, read_lesson
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.editing import EditedDocument
from monopoly_panel.storage.items import Document, Items, Json, new_id


@dataclass(frozen=True)
class Listed:
    id: str
    saved: float = 0
    title: str = ""
    steps: int = 0
    is_own: bool = True
    is_copy: bool = False
    is_damaged: bool = False


class EditedLesson(EditedDocument):
    def contents(self) -> tuple[Json, Json]:
        title = str(self.draft.typed["title"]).strip()[:TITLE_LENGTH] or "?"
        return self.draft.stored({"title": title, "steps": len(self.draft.typed["steps"])})


def lesson_in(document: Document) -> Json:
    return Draft.stored_in(document).typed


def own_lessons(lessons: Items | None, deleted: bool = False) -> list[Listed]:
    """The newest first. There are none while the database is away."""
    with suppress(DatabaseAwayError):
        rows = lessons.listed(deleted) if lessons else []
        found = (Listed(row.id, row.saved, **row.label) for row in rows)
        return [replace(lesson, title=lesson.title or lesson.id) for lesson in found]
    return []


def take_in(lessons: Items, content: bytes) -> str:
    """Store an upload unless it is a duplicate, and return its id. Raises RefusalError."""
    with reported_as(LessonError):
        read_lesson(given := files.parse(files.decode(content, MAX_LESSON_BYTES)))
    data, label = EditedLesson(None, Draft(plain_lesson(given))).contents()
    for kept in own_lessons(lessons):
        if kept.title == label["title"] and lesson_in(lessons.read(kept.id)) == data["typed"]:
            return kept.id
    return lessons.write(Document(new_id()), data, label).id
