"""A pupil's lesson. The class says which step it is, and has each try before the pupil does."""

from monopoly_panel.classes import learning
from monopoly_panel.classes.classroom import Attempt
from monopoly_panel.engine.actions import Action
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.lesson import LessonTable
from monopoly_panel.models.table import on_own_loop


class PupilTable(LessonTable):
    def __init__(self, membership: ClassModel, language: str) -> None:
        self.membership, self._language, self.at = membership, language, -1
        first = membership.syllabus.lesson(0, language)
        super().__init__(first, membership.syllabus.number(0), membership.school.clock)
        self._follow_class()

    @on_own_loop
    def go_to(self, step: int) -> None:
        """Beyond either end of this lesson lie the class's others. Raises RefusalError."""
        self.membership.do(learning.move_to, self.at - self.step + step)

    @on_own_loop
    def show_hint(self) -> None:
        count = min(self.hints_shown + 1, len(self.this_step.hints))
        self.membership.do(learning.take_hint, self.at, count)
        super().show_hint()

    def _judged(self, attempt: str | Action, is_right: bool) -> None:
        step = self.this_step
        given: Attempt = attempt.to_dict() if isinstance(attempt, Action) else attempt
        if isinstance(given, str) and not step.answer:
            given = [*step.wrong, step.right].index(given)
        self.membership.do(learning.attempt, self.at, given, is_right)

    def _follow_viewers(self) -> None:
        followers = self.membership.followers
        (followers.add if self._viewers else followers.discard)(self._follow_class)
        self._follow_class()
        super()._follow_viewers()

    @on_own_loop
    def _follow_class(self) -> None:
        membership, syllabus = self.membership, self.membership.syllabus
        self.publish(problem=membership.problem)
        if membership.role != "learning":
            return
        if (at := membership.at) != self.at:
            self.at = at
            lesson = syllabus.lesson(at, self._language)
            self.open(lesson, syllabus.number(at), syllabus.places[at].step)
        if membership.solved and self.asking:
            self.publish(asking=False, wrong_answer="")
            self._publish_status()
