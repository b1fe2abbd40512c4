"""The ways into the lesson maker, and on to trying its lesson."""

from collections.abc import Callable, Mapping
from functools import partial

from monopoly_panel.background import in_background
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.formats.lesson_writing import new_lesson, tidied
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, read_lesson
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.storage.documents import Json
from monopoly_panel.storage.folder import unsaved
from monopoly_panel.storage.lesson_drafts import take_in
from monopoly_panel.ui.components.upload import Upload
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.visit import Visit


def maker_for(
    visit: Visit, draft_id: str = "", board: Board | None = None, step: Json | None = None
) -> LessonMaker:
    """With no id, of a new lesson. Raises RefusalError."""
    blank = new_lesson(visit.say("My lesson"), board or visit.board, step)
    return LessonMaker(visit.library.lessons if visit.library else None, blank, draft_id)


async def find_draft(visit: Visit, address: Mapping[str, str], progress: Progress) -> Route:
    try:
        maker = maker_for(visit, address["maker"])
    except RefusalError as error:
        return Route("maker", {"problem": error.told})
    maker.go_to(int(address.get("try") or address.get("record") or address.get("step", "1")) - 1)
    if "try" in address:
        return await find_trial(visit, maker, progress)
    return Route("record" if "record" in address and maker.end else "maker", {"maker": maker})


async def find_trial(visit: Visit, maker: LessonMaker, _progress: Progress) -> Route:
    """From the step that is open. A lesson with a mistake leads to the maker, which names it."""
    back = Route("maker", {"maker": maker})
    try:
        lesson = await in_background(read_lesson, tidied(maker.data), None, visit.say.taught)
    except DataError:
        return back
    return Route("lesson", {"source": lesson, "step": maker.step, "back": back})


def lesson_upload(visit: Visit, use: Callable[[str], object]) -> Upload:
    """The file is kept among My lessons, and `use` gets its id there."""

    async def keep(content: bytes) -> None:
        assert visit.library
        try:
            draft_id = await in_background(take_in, visit.library.lessons, content)
        except RefusalError as error:
            visit.tell(error.told)
        except OSError as error:
            visit.tell(unsaved(error))
        else:
            visit.tell(None)
            visit.host.run(partial(use, draft_id))

    return Upload(visit.say, visit.say("Upload a lesson"), MAX_LESSON_BYTES, keep)
