"""The lessons that a teacher can set: the host's, the built-in ones, and her own."""

from collections.abc import Callable
from functools import partial

import panel as pn

from monopoly_panel.classes.syllabus import SetLesson, set_lesson
from monopoly_panel.engine.board import Board
from monopoly_panel.errors import reported_as
from monopoly_panel.formats.lesson_writing import tidied
from monopoly_panel.formats.lessons import LessonError
from monopoly_panel.lessons.courses import LESSON_FILES, RULES
from monopoly_panel.storage.documents import DocumentFolder
from monopoly_panel.storage.lesson_drafts import own_lessons
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.lessons import lesson_title
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, html, styled
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.learn.course import courses_on_offer
from monopoly_panel.ui.maker.ways import lesson_upload
from monopoly_panel.ui.visit import Visit

Key = int | str  # a lesson's number, or a draft's id


class LessonList(Follower):
    def __init__(self, visit: Visit, suggests: bool) -> None:
        """It `suggests` the host's lessons, or else the rules."""
        super().__init__()
        assert visit.library
        self.visit, self._shelf, say = visit, visit.library.lessons, visit.say
        suggested = (hosted_lessons() or RULES) if suggests else ()
        self._own = styled(pn.widgets.CheckBoxGroup)
        upload = lesson_upload(visit, self._tick)
        self._groups = [self._own]
        parts = [box("tight", html(markup.text(say("My lessons"), tag="h3")), self._own, upload)]
        for title, outlines in courses_on_offer(visit).items():
            labels = (lesson_title(say, at, it.title, visit.board) for at, it in outlines.items())
            options = _apart([*zip(labels, outlines, strict=True)])
            ticked = [it for it in outlines if it in suggested]
            self._groups.append(styled(pn.widgets.CheckBoxGroup, options=options, value=ticked))
            parts.append(box("tight", html(markup.text(say(title), tag="h3")), self._groups[-1]))
        clear = Choices([Choice(say("Clear the ticks"), self.clear)])
        self._suggested = [it for group in self._groups for it in group.value]
        self.layout = box("", parts[0], clear, *parts[1:])

    @property
    def ticked(self) -> list[Key]:
        return [it for group in self._groups for it in group.values if it in group.value]

    def clear(self) -> None:
        for group in self._groups:
            group.value = []

    def work(self, board: Board) -> Callable[[], list[SetLesson]]:
        """The reading of those that are ticked now. It raises RefusalError."""
        return partial(_read_all, self._shelf, self.ticked, board)

    @follows("visit.pulse")
    def _draw_own(self) -> None:
        drafts = reversed(own_lessons(self._shelf))
        options = _apart([(it.title, it.id) for it in drafts if not it.is_damaged])
        kept = [it for it in self._own.value if it in options.values()]
        self._own.param.update(options=options, value=kept, visible=bool(options))

    def _tick(self, draft_id: str) -> None:
        """Her own lesson takes the place of a suggestion that she has not touched."""
        if self.ticked == self._suggested:
            self.clear()
        self._draw_own()
        self._own.value = [*{*self._own.value, draft_id}]


def _apart(options: list[tuple[str, Key]]) -> dict[str, Key]:
    """Spaces keep two of one title apart."""
    found: dict[str, Key] = {}
    for title, key in options:
        found[title + " " * sum(it.rstrip() == title for it in found)] = key
    return found


def _read_all(shelf: DocumentFolder, keys: list[Key], board: Board) -> list[SetLesson]:
    return [_read(shelf, key, board) for key in keys]


def _read(shelf: DocumentFolder, key: Key, board: Board) -> SetLesson:
    if isinstance(key, int):
        return set_lesson(
            (LESSON_FILES | hosted_lessons())[key], board, key * (key in LESSON_FILES)
        )
    draft = shelf.read(key)
    with reported_as(LessonError, draft.label.get("title", "")):
        return set_lesson(tidied(draft.data), board)
