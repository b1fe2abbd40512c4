"""A person's own lessons. Each is stored as a lesson file's data, even if it has mistakes."""

from dataclasses import dataclass

from monopoly_panel.errors import DataError, RefusalError, reported_as
from monopoly_panel.formats import files
from monopoly_panel.formats.lesson_writing import plain_lesson
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, TITLE_LENGTH, LessonError, read_lesson
from monopoly_panel.messages import Message
from monopoly_panel.storage.documents import Document, DocumentFolder, Json
from monopoly_panel.storage.folder import new_id

MAX_DRAFTS = 50


@dataclass(frozen=True)
class Listed:
    id: str
    saved: float = 0
    title: str = ""
    steps: int = 0
    is_damaged: bool = False


def label_of(data: Json) -> Json:
    return {"title": str(data["title"]).strip()[:TITLE_LENGTH] or "?", "steps": len(data["steps"])}


def _listed(folder: DocumentFolder, draft_id: str, deleted: bool) -> Listed:
    try:
        document = folder.read(draft_id, with_data=False, deleted=deleted)
        return Listed(draft_id, document.saved, **document.label)
    except (DataError, TypeError):
        return Listed(draft_id, title=draft_id + DocumentFolder.suffix, is_damaged=True)


def own_lessons(folder: DocumentFolder | None, deleted: bool = False) -> list[Listed]:
    """The user's lessons, newest first. Only their headings are read."""
    return (
        [_listed(folder, draft_id, deleted) for draft_id in folder.ids(deleted)] if folder else []
    )


def make_room(folder: DocumentFolder, draft_id: str) -> None:
    """Before a new lesson is stored, empty the bin. Raises RefusalError at the limit."""
    if not folder.path(draft_id).exists():
        folder.empty_bin()
        if len(folder.ids()) >= MAX_DRAFTS:
            raise RefusalError(
                Message("You can keep {most} lessons. Delete one first.", most=MAX_DRAFTS)
            )


def take_in(folder: DocumentFolder, content: bytes) -> str:
    """Store an upload unless it is a duplicate, and return its id.

    It is slow. Raises RefusalError and OSError.
    """
    with reported_as(LessonError):
        read_lesson(given := files.parse(files.decode(content, MAX_LESSON_BYTES)))
    label = label_of(data := plain_lesson(given))
    for kept in own_lessons(folder):
        if kept.title == label["title"] and folder.read(kept.id).data == data:
            return kept.id
    make_room(folder, draft_id := new_id())
    return folder.write(Document(draft_id), data, label).id
