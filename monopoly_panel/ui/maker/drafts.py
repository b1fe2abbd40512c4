"""Opening, uploading and trying a visitor's own lessons."""

from collections.abc import Callable
from functools import partial

from panel.viewable import Viewable

from monopoly_panel.background import in_turn
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import DataError
from monopoly_panel.formats.lesson_writing import new_lesson, tidied
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, read_lesson
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.lesson_drafts import take_in
from monopoly_panel.ui.components.widgets import upload
from monopoly_panel.ui.routes import Place
from monopoly_panel.ui.visit import Visit


def maker_for(
    visit: Visit, draft_id: str = "", board: Board | None = None, step: Json | None = None
) -> LessonMaker:
    """With no id, it makes a new lesson. Raises RefusalError."""
    blank = new_lesson(visit.say("My lesson"), board or visit.board, step)
    return LessonMaker(visit.library.lessons if visit.library else None, blank, draft_id)


async def load_trial(visit: Visit, maker: LessonMaker, _progress: Progress) -> Place:
    """Try it from the open step. A lesson with a mistake leads to the maker, which names it."""
    back = Place("maker", {"maker": maker})
    try:
        lesson = await in_turn(read_lesson, tidied(maker.data), None, visit.say.taught)
    except DataError:
        return back
    return Place("lesson", {"source": lesson, "step": maker.step, "back": back})


def lesson_upload(visit: Visit, use: Callable[[str], object]) -> Viewable:
    """The file is saved among My lessons, and `use` gets its id there."""

    def save(content: bytes) -> str:
        return take_in(visit.stored_library().lessons, content)

    def finish(draft_id: str) -> None:
        visit.tell(None)
        use(draft_id)

    def take(content: bytes) -> None:
        visit.page.compute(partial(save, content), finish, lambda error: visit.tell(error.told))

    return upload(visit.say("Upload a lesson"), MAX_LESSON_BYTES, take)
