"""The models that an app shows its games in. Each is made once, so that a binding lasts."""

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import DEFAULT_BOARD
from monopoly_panel.formats.files import PathLike
from monopoly_panel.formats.lessons import LessonError, load_lesson
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.language import Language

LessonLike = int | PathLike | Lesson


def _lesson_from(source: LessonLike, board: Board | None, say: Language) -> Lesson:
    if isinstance(source, Lesson):
        return source
    if isinstance(source, int) and (path := hosted_lessons().get(source)):
        return load_lesson(path, None, say.taught)
    try:
        return load_lesson(source, board, say.taught)
    except LessonError:
        if not isinstance(source, int):
            raise
        # Each lesson counts on some of a board's sums and colours.
        return load_lesson(source, DEFAULT_BOARD, say.taught)


class Tables:
    def __init__(self, shared: OfflineTable | None = None) -> None:
        """`shared` is a table that others sit at too, so no other game is opened on it."""
        self.offline = self._shared = shared
        self.lesson: LessonTable | None = None
        self._own: OfflineTable | None = None
        self._lesson_made_of: tuple[object, ...] = (None,)

    def for_game(self, offline: OfflineGame | None, from_code: bool = False) -> OfflineTable:
        """The table with this game on it. For None, the one that was used last."""
        if self._shared and offline is self._shared.offline:
            self.offline = self._shared
        elif offline:
            self.offline = self._own = self._own or OfflineTable(offline, from_code)
            self._own.open(offline)
        assert self.offline
        return self.offline

    def for_lesson(
        self, source: LessonLike, board: Board | None, say: Language, step: int | None = None
    ) -> LessonTable:
        """With no step, the same lesson stays at the one that it has reached."""
        table, made_of = self.lesson, (source, board, say)
        if table is None or made_of != self._lesson_made_of:
            lesson = _lesson_from(source, board, say)
            if step is None:
                step = table.step if table and source == self._lesson_made_of[0] else 0
            number = source if isinstance(source, int) else 0
            table = self.lesson = table or LessonTable(lesson, number)
            table.open(lesson, number, step)
            self._lesson_made_of = made_of
        elif step is not None:
            table.go_to(step)
        return table
