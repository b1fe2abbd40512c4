"""One visitor's drivers. Each is used again for the next game or lesson, so bindings last."""

from collections.abc import Mapping
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import DEFAULT_BOARD
from monopoly_panel.formats.files import PathLike
from monopoly_panel.formats.lessons import LessonError, load_lesson
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.language import Language

LessonLike = int | PathLike | Mapping[str, Any] | Lesson
# Lessons in order, each under the number that its progress is kept by.
Course = Mapping[int, LessonLike]


def lesson_from(source: LessonLike, board: Board | None, say: Language) -> Lesson:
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


class Drivers:
    def __init__(self, shared: OfflineDriver | None = None) -> None:
        """`shared` is a driver that other visitors use too, so no other game is opened on it."""
        self.offline = self._shared = shared
        self.lesson: LessonDriver | None = None
        self._own: OfflineDriver | None = None
        self._lesson_arguments: tuple[object, ...] = (None,)

    def change_library(self, library: Library) -> None:
        """The visitor has become another person, whose next games these are."""
        if self._own and self._own.library:
            self._own.library = library

    def for_game(self, offline: OfflineGame | None, from_code: bool = False) -> OfflineDriver:
        """The driver with this game open. For None, the one that was used last."""
        if self._shared and offline is self._shared.offline:
            self.offline = self._shared
        elif offline:
            self.offline = self._own = self._own or OfflineDriver(offline, from_code)
            self._own.open(offline)
        assert self.offline
        return self.offline

    def for_lesson(
        self,
        source: LessonLike,
        board: Board | None,
        say: Language,
        step: int | None = None,
        number: int = 0,
    ) -> LessonDriver:
        """With no step, the same lesson stays where it is. `number` is its own in a Course."""
        driver, arguments = self.lesson, (source, board, say)
        if driver is None or arguments != self._lesson_arguments:
            lesson = lesson_from(source, board, say)
            if step is None:
                step = driver.step if driver and source == self._lesson_arguments[0] else 0
            number = source if isinstance(source, int) else number
            driver = self.lesson = driver or LessonDriver(lesson, number)
            driver.open(lesson, number, step)
            self._lesson_arguments = arguments
        elif step is not None:
            driver.go_to(step)
        return driver
