"""The courses, with what each lesson teaches and the visitor's progress."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.formats.lessons import LessonError, Outline, outline_of
from monopoly_panel.lessons.courses import COURSES, LESSON_FILES
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.messages import N_, Message
from monopoly_panel.models.drivers.reuse import LessonLike
from monopoly_panel.odds.chain import study
from monopoly_panel.storage.library import DONE, Library
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.text.lessons import lesson_title
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Fragment, Prompt, Row
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.learn.closed import CLOSED, closed_lessons
from monopoly_panel.ui.screen import BoardPicker, Screen, board_address
from monopoly_panel.ui.visit import Visit

Outlines = dict[int, Outline]


def courses_on_offer(visit: Visit) -> dict[str, Outlines]:
    """By their untranslated titles. The host's own lessons come first."""
    hosted = dict(_readable(visit))
    built_in = {
        title: {number: outline_of(LESSON_FILES[number]) for number in numbers}
        for title, numbers in COURSES.items()
    }
    return ({N_("From your teacher"): hosted} if hosted else {}) | built_in


def _chosen_course(visit: Visit) -> dict[str, Outlines]:
    def outline(source: LessonLike) -> Outline:
        if isinstance(source, Lesson):
            return Outline(source.title, source.about, len(source.steps))
        return outline_of(LESSON_FILES[cast(int, source)])

    outlines = {number: outline(source) for number, source in visit.course.items()}
    return {N_("From your teacher"): outlines} if outlines else {}


def _readable(visit: Visit) -> Iterator[tuple[int, Outline]]:
    """A file may have been changed or moved since the server checked it."""
    for number, path in hosted_lessons().items():
        try:
            yield number, outline_of(path)
        except LessonError as error:
            visit.tell(Message("{what}: {why}", what=path.name, why=error.reason))


def note_step(visit: Visit, number: int, step: int, is_solved: bool) -> None:
    _note(visit, number, lambda library: library.note_step(number, step, is_solved))


def note_finished(visit: Visit, number: int) -> None:
    _note(visit, number, lambda library: library.note_progress(number, DONE))


def _note(visit: Visit, number: int, write: Callable[[Library], Message | None]) -> None:
    """A lesson from a file has no number."""
    if number and visit.library and (problem := write(visit.library)):
        visit.tell(problem)


class CoursesScreen(Screen):
    picker = param.ClassSelector(class_=BoardPicker, allow_None=NoNone, doc="The lessons' board.")

    def __init__(self, visit: Visit) -> None:
        self._courses = _chosen_course(visit) or courses_on_offer(visit)
        self._lists = {title: (Fragment(), Choices()) for title in self._courses}
        super().__init__(visit, picker=BoardPicker(visit))

    def __panel__(self) -> Viewable:
        say, lists = self.say, [box("panel", *pieces) for pieces in self._lists.values()]
        if self.visit.course:
            return box("page narrow", html(markup.text(say("Learn"), tag="h1")), *lists)
        return box(
            "page narrow",
            self.heading(say("Learn")),
            html(markup.text(say("Short lessons on the real table. Start with the rules."))),
            *([self._class_code_field()] if self.page.served else []),
            *lists,
            self.picker,
            box(
                "pair",
                button(say("Landing odds"), self.link("odds")),
                button(say("Make a lesson"), self.link("maker")),
            ),
        )

    def _class_code_field(self) -> Prompt:
        return Prompt(
            lambda code: self.visit.go_to_address({"class": code}),
            label=self.say("Class code"),
            action=self.say("Go to class"),
            value=self.visit.recalled("class"),
        )

    @param.depends("picker.board")
    def address(self) -> dict[str, str]:
        return board_address(self.picker.board)

    @param.depends("picker.board", watch=True, on_init=True)
    def _study_the_board(self) -> None:
        """So that the lessons on odds open at once."""
        self.page.compute(partial(study, self.picker.board))

    @param.depends("picker.board", watch=True, on_init=True)
    def poll(self) -> None:
        library, has_next = self.visit.library, False
        progress, solved = (library.progress(), library.solved()) if library else ({}, {})
        closed = closed_lessons(self.visit)
        for title, outlines in self._courses.items():
            choices, done = [], 0
            for number, outline in outlines.items():
                left = sorted(set(range(outline.steps)) - solved.get(number, set()))
                reached = progress.get(number, 0)
                is_next = bool(left) and reached != DONE and not has_next
                is_next &= outline.title not in closed
                has_next, done = has_next or is_next, done + (not left)
                choice = self._choice(number, outline, reached, left, is_next)
                choices.append(self._closed(choice) if outline.title in closed else choice)
            head, lessons = self._lists[title]
            counts = {"done": done, "count": len(outlines)}
            head.markup = markup.render("course", self.say, title=self.say(title), **counts)
            lessons.choices = choices

    def _closed(self, choice: Choice) -> Choice:
        assert choice.row
        why_not = self.say(CLOSED)
        return replace(choice, why_not=why_not, row=replace(choice.row, detail=why_not))

    def _choice(
        self, number: int, outline: Outline, reached: int, left: list[int], is_next: bool
    ) -> Choice:
        """`left` has the steps that are not solved yet."""
        say = self.say
        label, state, step = say("Start"), "", 0
        if not left:
            label, state = say("Again"), "✓ " + say("Done")
        elif reached == DONE:
            label, step = say("Continue"), left[0]
            state = say("{count} of {total} steps skipped", count=len(left), total=outline.steps)
        elif reached:
            label, step = say("Continue"), reached
            state = say("At step {number}", number=reached + 1)
        title = lesson_title(say, number, outline.title, self.picker.board)
        detail = "\n".join(filter(None, [say.taught(outline.about), state]))
        return Choice(
            label,
            self.link("lesson", source=number, step=step),
            style="primary" * is_next,
            key=str(number),
            full_name=f"{label}: {title.removeprefix(f'{say.number(number)}. ')}",
            row=Row(str(number), title, detail, "" if left else "var(--accent)"),
        )
