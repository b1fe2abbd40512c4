"""A pupil's lesson. The class says which step is open, and records each try before it shows."""

from collections.abc import Callable, Iterable

from monopoly_panel.classes import learning
from monopoly_panel.classes.classroom import Attempt
from monopoly_panel.engine.actions import Action
from monopoly_panel.lessons.answers import UnjudgedError
from monopoly_panel.lessons.typed import TYPED_LENGTH
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.drivers.driver import command
from monopoly_panel.models.drivers.lesson import LessonDriver


class PupilDriver(LessonDriver):
    def __init__(
        self, membership: ClassModel, language: str, seen: Callable[[], Iterable[int]] = tuple
    ) -> None:
        """`seen` gives the steps whose answers they have met outside the class."""
        self.membership, self._language, self._seen = membership, language, seen
        self._syllabus = membership.syllabus
        self.class_step = -1  # counted through all of the class's lessons
        first = membership.syllabus.lesson(0, language)
        super().__init__(first, membership.syllabus.number(0), membership.registry.hub.clock)
        watched = ["role", "step", "solved", "held_step", "syllabus", "problem"]
        membership.param.watch(self._follow_class, watched)
        self._follow_class()

    @property
    def shows_chances(self) -> bool:
        return False

    def go_to(self, step: int) -> None:
        """Beyond either end of this lesson lie the class's others. Raises RefusalError."""
        self.membership.do(learning.move_to, self.class_step - self.step + step)

    def show_hint(self) -> None:
        count = min(self.hints_shown + 1, len(self.this_step.hints))
        self.membership.do(learning.take_hint, self.class_step, count)
        super().show_hint()

    def _record(self, attempt: str | Action, is_right: bool) -> None:
        step = self.this_step
        given: Attempt = attempt.to_dict() if isinstance(attempt, Action) else attempt
        if isinstance(given, str) and not step.answer:
            given = [*step.wrong, step.right].index(given)
        if seen := [*self._seen()]:
            self.membership.do(learning.see_answers, seen)
        self.membership.do(learning.attempt, self.class_step, given, is_right)

    @command
    def answer(self, choice: str) -> None:
        try:
            super().answer(choice)
        except UnjudgedError:
            typed = "".join(filter(str.isprintable, choice.strip()[:TYPED_LENGTH]))
            self.membership.do(learning.note_unjudged, self.class_step, typed)
            raise
        self._follow_class()  # the teacher may have accepted it

    @command
    def _follow_class(self, *_: object) -> None:
        membership, syllabus = self.membership, self.membership.syllabus
        self.problem = membership.problem
        if membership.role != "learning":
            return
        if (step := membership.step) != self.class_step or syllabus is not self._syllabus:
            self.class_step, self._syllabus = step, syllabus
            lesson = syllabus.lesson(step, self._language)
            self.open(lesson, syllabus.number(step), syllabus.places[step].step)
        if membership.solved and self.asking:  # in another tab
            self.asking, self.wrong_answer = False, ""
        elif self.this_step.question and not (self.asking or membership.solved):
            self.open(self.lesson, self.number, self.step)  # an acceptance was taken back
