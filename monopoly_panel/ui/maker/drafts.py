"""Opening, uploading and trying a visitor's own lessons."""

from collections.abc import Callable
from functools import partial

from panel.viewable import Viewable

from monopoly_panel.background import in_turn
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.formats.lesson_writing import lesson_toml, new_lesson, tidied
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, Rename, read_lesson
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.lesson_drafts import take_in
from monopoly_panel.text.mistakes import mistake_in, step_of
from monopoly_panel.ui.components.widgets import file_name, upload
from monopoly_panel.ui.routes import Place
from monopoly_panel.ui.visit import Visit

CORRECTING = "correcting"  # the visitor remembers a draft's id, and the code of its class


def maker_for(
    visit: Visit, draft_id: str = "", board: Board | None = None, step: Json | None = None
) -> LessonMaker:
    """With no id, it makes a new lesson. Raises RefusalError."""
    blank = new_lesson(visit.say("My lesson"), board or visit.board, step)
    return LessonMaker(visit.library.lessons if visit.library else None, blank, draft_id)


def lesson_or_mistake(data: Json, rename: Rename = str) -> Lesson | DataError:
    try:
        return read_lesson(tidied(data), None, rename)
    except DataError as error:
        return error


def mistake_place(maker: LessonMaker, error: DataError) -> Place:
    """The maker, at the step that has the mistake."""
    maker.go_to((step_of(error) or maker.step + 1) - 1)
    return Place("maker", {"maker": maker, "problem": mistake_in(error)})


async def load_trial(visit: Visit, maker: LessonMaker, step: int, _progress: Progress) -> Place:
    lesson = await in_turn(lesson_or_mistake, maker.data, visit.say.taught)
    if isinstance(lesson, DataError):
        return mistake_place(maker, lesson)
    return Place(
        "lesson", {"source": lesson, "step": step, "back": Place("maker", {"maker": maker})}
    )


def download_draft(visit: Visit, maker: LessonMaker) -> None:
    """One with a mistake is opened at that step instead, where it can be downloaded as it is."""

    def finish(lesson: Lesson | DataError) -> None:
        if isinstance(lesson, DataError):
            place = mistake_place(maker, lesson)
            visit.go("maker", **place.arguments, is_downloading=True)
        else:
            visit.download(*draft_file(maker.data))

    visit.page.compute(partial(lesson_or_mistake, maker.data), finish)


def draft_file(data: Json) -> tuple[str, bytes]:
    return file_name(str(data["title"]), ".toml"), lesson_toml(data)


def lesson_upload(visit: Visit, use: Callable[[str], object]) -> Viewable:
    """The file is saved among My lessons, and `use` gets its id there."""

    def save(content: bytes) -> str:
        return take_in(visit.stored_library().lessons, content)

    def finish(draft_id: str) -> None:
        visit.tell(None)
        use(draft_id)

    def refuse(error: RefusalError) -> None:
        visit.tell(mistake_in(error) if isinstance(error, DataError) else error.told)

    def take(content: bytes) -> None:
        visit.page.compute(partial(save, content), finish, refuse)

    return upload(visit.say("Upload a lesson"), MAX_LESSON_BYTES, take)
