"""A pupil's own results, and another try at the steps that they missed."""

from contextlib import suppress
from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.classes import learning
from monopoly_panel.classes.classroom import Mark
from monopoly_panel.classes.marks import grade, mark_words, step_name
from monopoly_panel.errors import RefusalError
from monopoly_panel.lessons.lesson import Lesson
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.attendance import PRACTICE, RESULTS, Attendance, go_to_class
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.components import Choice, Choices, Fragment
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.lesson import LessonCard
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.turn import Turn
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


def missed_steps(membership: ClassModel) -> list[int]:
    """A step that they have only skipped is not one of them, as it can still earn its mark."""
    return [
        at
        for at, mark in sorted(membership.marks.items())
        if mark.tries and grade(mark, membership.syllabus.step(at)) != "right"
    ]


class ResultsScreen(ClassPage):
    """After the last step, from a lesson's menu, or at a table that is gone."""

    def __panel__(self) -> Viewable:
        marks = Fragment(self._marks, style=CLASS_STYLE)
        return self.small_page(Fragment(self._progress), Choices(self._buttons), marks)

    def _grades(self) -> dict[int, str]:
        syllabus, marks = self.membership.syllabus, self.membership.marks
        return {at: grade(marks.get(at, Mark()), syllabus.step(at)) for at in syllabus.tasks}

    @param.depends("membership.pupil_name", "membership.marks", "membership.syllabus")
    def _progress(self) -> str:
        say, grades = self.say, [*self._grades().values()]
        done = say(
            "{player}, you got {count} of {total} right first time.",
            player=self.membership.pupil_name,
            count=grades.count("right"),
            total=sum(map(bool, grades)),
        )
        wait = say("Keep this page open. Your teacher says what comes next.")
        return markup.text(done * any(grades), tag="h2") + markup.text(wait)

    @param.depends("membership.marks", "membership.syllabus")
    def _marks(self) -> str:
        say, syllabus, marks = self.say, self.membership.syllabus, self.membership.marks
        rows = [
            (
                graded,
                step_name(say, syllabus, at),
                StepWords(say, step, formatted=True)(step.question),
                mark_words(say, step, marks[at]),
            )
            for at, graded in self._grades().items()
            if graded
            for step in [syllabus.step(at, say.code)]
        ]
        return markup.render("class_results", say, rows=rows)

    @param.depends("membership.role", "membership.marks", "membership.held_step")
    def _buttons(self) -> list[Choice]:
        say, membership = self.say, self.membership
        go_to, open_view = partial(self.attempt, membership.do, learning.move_to), self._open_view
        is_held = "" if membership.held_step is None else say(learning.HELD)
        again = Choice(
            say("Try my missed steps again"),
            partial(open_view, PRACTICE),
            is_held,
            "noted",
            note=say("for practice: your marks stay as they are"),
        )
        practice = [again] * bool(missed_steps(membership))
        if membership.role == "learning":
            return [Choice(say("Back to the lesson"), open_view, style="primary"), *practice]
        if membership.role != "finished":
            return []
        untried = [at for at in self._grades() if not membership.marks.get(at, Mark()).tries]
        skipped = [
            Choice(say("Do a skipped step"), partial(go_to, at), style="primary")
            for at in untried[:1]
        ]
        return [*skipped, *practice, Choice(say("Look at the steps again"), partial(go_to, 0))]

    def _open_view(self, view: str = "") -> None:
        go_to_class(self.visit, self.membership, view)


class PracticeScreen(TableScreen):
    """The missed steps as one lesson. Its tries are not recorded."""

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        self._attendance = Attendance(visit, loaded, PRACTICE)
        self._missed, syllabus = missed_steps(loaded), loaded.syllabus
        steps = tuple(syllabus.step(at, visit.say.code) for at in self._missed)
        self.driver = LessonDriver(Lesson(visit.say("Practice"), syllabus.board, steps))
        super().__init__(visit, self.driver, "with-card")
        self.follow(self._attendance)
        self._open_step()

    def parts(self, context: DialogContext) -> list[Part]:
        leave = partial(go_to_class, self.visit, self._attendance.membership, RESULTS)
        results = Choice(self.say("My results"), leave, icon="leave")
        buttons = Buttons(context, [results], [self.home_button()])
        return [Turn(context), LessonCard(context, self.driver, leave), buttons]

    @param.depends()
    def address(self) -> dict[str, str]:
        return self._attendance.address

    @param.depends("model.jump", watch=True)
    def _open_step(self) -> None:
        """An answer that is found here cannot be handed in later as their own."""
        self.board.highlight = self.driver.this_step.spotlight
        with suppress(RefusalError):
            self._attendance.membership.do(learning.see_answers, [self._missed[self.driver.step]])
