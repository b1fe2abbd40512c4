"""Changing a class's lessons, so that each mark stays with its step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from monopoly_panel.classes.classroom import Attempt, Classroom, Mark, Pupil
from monopoly_panel.classes.syllabus import SetLesson, Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.lessons import read_lesson
from monopoly_panel.lessons.lesson import Step


@dataclass(frozen=True)
class Revision:
    old: Syllabus
    syllabus: Syllabus
    moved: Mapping[int, int]  # the new number of each step that stays

    def marks_lost(self, classroom: Classroom) -> int:
        return sum(
            bool(mark.tries or mark.changed_to)
            for pupil in classroom.pupils.values()
            for at, mark in pupil.marks.items()
            if at not in self.moved
        )

    def applied_to(self, classroom: Classroom) -> Classroom:
        moved, held = self.moved, classroom.held_step
        held = None if held is None else moved.get(held)
        return replace(
            classroom,
            syllabus=self.syllabus,
            pupils={pupil.id: self._pupil(pupil) for pupil in classroom.pupils.values()},
            held_step=held,
            is_revealing=classroom.is_revealing and held is not None,
            revealed=tuple(moved[at] for at in classroom.revealed if at in moved),
            accepted={
                moved[at]: tuple(self._attempt(at, given) for given in answers)
                for at, answers in classroom.accepted.items()
                if at in moved
            },
        )

    def _pupil(self, pupil: Pupil) -> Pupil:
        """They go back for any step that now comes before theirs, and that they have not met."""
        moved, end = self.moved, len(self.syllabus.places)
        marks = {moved[at]: self._mark(at, mark) for at, mark in pupil.marks.items() if at in moved}
        met = {at for at, mark in marks.items() if mark.solved or mark.skipped or mark.wrong}
        at = min({*range(end)} - met | {moved.get(pupil.at, end)})
        return replace(pupil, marks=marks, at=at)

    def _mark(self, at: int, mark: Mark) -> Mark:
        """If the right answer was corrected, their tries are marked again."""
        old, new = self.old.step(at), self.syllabus.step(self.moved[at])
        if not (old.question and mark.tries) or _key(old) == _key(new):
            return mark
        wrong = tuple(self._attempt(at, given) for given in mark.wrong)
        right = None if mark.right is None else self._attempt(at, mark.right)

        def is_right(given: Attempt) -> bool:
            try:
                return new.answer.judge(str(given)) if new.answer else given == len(new.wrong)
            except RefusalError:  # it cannot be judged, and the pupil cannot be asked
                return given == right

        return replace(mark, wrong=wrong, right=right).judged(is_right)

    def _attempt(self, at: int, given: Attempt) -> Attempt:
        """A choice is stored by its place. One that is no longer offered is kept as its words."""
        if not isinstance(given, int):
            return given
        old, new = self.old.step(at), self.syllabus.step(self.moved[at])
        before, after = [*old.wrong, old.right], [*new.wrong, new.right]
        if before[given] in after:
            return after.index(before[given])
        is_reworded = len(before) == len(after) and after[given] not in before
        return given if is_reworded else old.before.fill(before[given])


def _key(step: Step) -> object:
    """What its author wrote about the answer."""
    answer = step.answer
    return (answer.source, answer.kind, answer.tolerance) if answer else (step.right, *step.wrong)


def _task(step: Step) -> object:
    if step.question:
        return step.answer.right.amount if step.answer else step.before.fill(step.right)
    return [move for move in step.moves if step.is_learners(move)]


# A step is the same one if two of its text, its question and its task are. The best match first.
_LIKENESS: list[Callable[[Step], object]] = [
    lambda step: (step.before.fill(step.text + step.question), _task(step)),
    lambda step: step.question and step.before.fill(step.text + step.question),
    lambda step: step.has_task and (step.before.fill(step.question), _task(step)),
    lambda step: step.question and (step.before.fill(step.text), _task(step)),
]


def same_steps(old: Sequence[Step], new: Sequence[Step]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for likeness in _LIKENESS:
        free = {
            at: (likeness(step), step.answer is None)
            for at, step in enumerate(new)
            if at not in pairs.values()
        }
        for at, step in enumerate(old):
            if at not in pairs and (wanted := (likeness(step), step.answer is None))[0]:
                for found in [other for other in free if free[other] == wanted][:1]:
                    pairs[at] = found
                    del free[found]
    return pairs


def revised(old: Syllabus, lessons: Sequence[tuple[int | None, SetLesson]]) -> Revision:
    """Each lesson comes with the index of the old one that it is, if any. It is slow."""
    new = Syllabus(old.board, [lesson for _, lesson in lessons], old.edition + 1)
    moved: dict[int, int] = {}
    for index, (origin, _) in enumerate(lessons):
        if origin is not None:
            before, after = old.steps_of(origin), new.steps_of(index)
            pairs = same_steps([*map(old.step, before)], [*map(new.step, after)])
            moved |= {before[one]: after[other] for one, other in pairs.items()}
    return Revision(old, new, moved)


def reordered(old: Syllabus, order: Sequence[int]) -> Revision:
    """A lesson that is left out of the order is removed."""
    return revised(old, [(index, old.set_lessons[index]) for index in order])


def with_lessons(old: Syllabus, added: Sequence[SetLesson]) -> Revision:
    """A new version of a lesson that is set takes its place. The others go at the end."""
    lessons: list[tuple[int | None, SetLesson]] = [*enumerate(old.set_lessons)]
    for lesson in added:
        unchanged = (at for at, one in enumerate(old.set_lessons) if lessons[at][1] is one)
        origin = next((at for at in unchanged if _is_version(lesson, old, at)), None)
        if origin is None:
            lessons.append((None, lesson))
        else:
            lessons[origin] = origin, lesson
    return revised(old, lessons)


def _is_version(lesson: SetLesson, syllabus: Syllabus, index: int) -> bool:
    """Two lessons may have one title, such as "My lesson", and nothing else in common."""
    before = syllabus.set_lessons[index]
    if lesson.draft and lesson.draft == before.draft:
        return True
    if lesson.title != before.title:
        return False
    steps = [*map(syllabus.step, syllabus.steps_of(index))]
    return bool(same_steps(steps, read_lesson(lesson.data, lesson.board).steps))
