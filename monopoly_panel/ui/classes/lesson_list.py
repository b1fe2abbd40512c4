"""The lessons that a teacher can set: the host's, the built-in ones, and her own."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from panel.viewable import Viewable

from monopoly_panel.classes.syllabus import SetLesson, set_lesson
from monopoly_panel.engine.board import Board
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.formats.lesson_writing import tidied
from monopoly_panel.lessons.courses import LESSON_FILES, RULES
from monopoly_panel.messages import Message
from monopoly_panel.storage.items import Document, Items
from monopoly_panel.storage.lesson_drafts import lesson_in, own_lessons
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.lessons import lesson_title
from monopoly_panel.text.mistakes import mistake_in, step_of
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices
from monopoly_panel.ui.components.widgets import CheckBoxGroup, box, html
from monopoly_panel.ui.learn.closed import CLOSED, closed_lessons
from monopoly_panel.ui.learn.courses import courses_on_offer
from monopoly_panel.ui.maker.drafts import CORRECTING, lesson_upload, maker_for, mistake_place
from monopoly_panel.ui.screen import Section
from monopoly_panel.ui.visit import Visit

Key = int | str  # a lesson's number, or a draft's id


class DraftError(RefusalError):
    """One of the teacher's own lessons has a mistake."""

    def __init__(self, draft: Document, mistake: DataError) -> None:
        title = draft.label.get("title", "")
        super().__init__(Message("{what}: {why}", what=title, why=mistake_in(mistake)))
        self.draft, self.mistake = draft.id, mistake


def mend_button(visit: Visit, error: RefusalError | None, class_code: str = "") -> list[Choice]:
    """It opens the step that kept a lesson from being set."""
    if not isinstance(error, DraftError):
        return []

    def open_step() -> None:
        visit.remember(CORRECTING, class_code and f"{error.draft} {class_code}")
        visit.go_to(mistake_place(maker_for(visit, error.draft), error.mistake))

    label = visit.say("Open step {number}", number=step_of(error.mistake) or 1)
    return [Choice(label, open_step, style="primary")]


class LessonList(Section):
    def __init__(self, visit: Visit, suggests: bool) -> None:
        """If it `suggests`, the host's lessons are ticked, or else the rules."""
        super().__init__(visit)
        say, self._drafts = self.say, visit.stored_library().lessons
        suggested = (hosted_lessons() or RULES) if suggests else ()
        self._own = CheckBoxGroup()
        self._courses = {
            title: CheckBoxGroup(
                options=_by_unique_title(
                    (lesson_title(say, number, outline.title, visit.board), number)
                    for number, outline in outlines.items()
                ),
                value=[number for number in outlines if number in suggested],
            )
            for title, outlines in courses_on_offer(visit).items()
        }
        self._groups = [self._own, *self._courses.values()]
        self._suggested = self.ticked
        self._own.param.watch(self._drop_suggestion, "value")
        self.poll()

    def __panel__(self) -> Viewable:
        def group(title: str, *children: Viewable) -> Viewable:
            return box("tight", html(markup.text(title, tag="h3")), *children)

        say = self.say
        return box(
            "",
            group(say("My lessons"), self._own, lesson_upload(self.visit, self._tick_upload)),
            Choices([Choice(say("Clear the ticks"), self.clear)]),
            *(group(say(title), lessons) for title, lessons in self._courses.items()),
        )

    @property
    def ticked(self) -> list[Key]:
        return [key for group in self._groups for key in group.values if key in group.value]

    def clear(self) -> None:
        for group in self._groups:
            group.value = []

    def reader(self, board: Board) -> Callable[[], list[SetLesson]]:
        """Gives the slow work of reading those that are ticked now. It raises RefusalError."""
        drafts, keys, closed = self._drafts, self.ticked, closed_lessons(self.visit)

        def read() -> list[SetLesson]:
            lessons = [_read(drafts, key, board) for key in keys]
            if any(
                lesson.title in closed for lesson in lessons
            ):  # a teacher's page has the answers
                raise RefusalError(CLOSED)
            return lessons

        return read

    def poll(self) -> None:
        drafts = [draft for draft in own_lessons(self._drafts)[::-1] if not draft.is_damaged]
        options = _by_unique_title((draft.title, draft.id) for draft in drafts)
        ticked = [key for key in self._own.value if key in options.values()]
        self._own.param.update(options=options, value=ticked, visible=bool(options))

    def _drop_suggestion(self, _: object) -> None:
        """Her own lesson takes the place of a suggestion that she has not touched."""
        if self._own.value and self.ticked[len(self._own.value) :] == self._suggested:
            for group in self._courses.values():
                group.value = []
            self._suggested = []

    def _tick_upload(self, draft_id: str) -> None:
        self.poll()
        self._own.value = [*{*self._own.value, draft_id}]


def _by_unique_title(lessons: Iterable[tuple[str, Key]]) -> dict[str, Key]:
    """Spaces keep two lessons of one title apart."""
    options: dict[str, Key] = {}
    for title, key in lessons:
        options[title + " " * sum(other.rstrip() == title for other in options)] = key
    return options


def _read(drafts: Items, key: Key, board: Board) -> SetLesson:
    if isinstance(key, int):
        path = (LESSON_FILES | hosted_lessons())[key]
        return set_lesson(path, board, key)
    return read_draft(drafts, key, board)


def read_draft(drafts: Items, draft_id: str, board: Board) -> SetLesson:
    draft = drafts.read(draft_id)
    try:
        lesson = set_lesson(tidied(lesson_in(draft)), board)
    except DataError as error:
        raise DraftError(draft, error) from None
    return replace(lesson, draft=draft.id, revision=draft.revision)
