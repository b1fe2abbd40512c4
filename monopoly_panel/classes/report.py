"""What a teacher can learn from a sitting: the hardest steps, and who needs help."""

from dataclasses import dataclass, replace
from datetime import date

from monopoly_panel.classes.classroom import Attempt, Classroom, Mark
from monopoly_panel.classes.marks import grade, public_words, step_name, wrong_answers
from monopoly_panel.engine.actions import Action
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords

MAX_HARDEST, MAX_WRONG = 5, 3


@dataclass(frozen=True)
class HardStep:
    name: str
    text: str
    question: str
    answer: str
    right: int  # how many pupils were right first time
    pupils: int  # of those who met it
    missed_by: list[str]
    wrong: list[tuple[str, int, str]]  # an answer, how many gave it, and why it is wrong


@dataclass(frozen=True)
class Report:
    hardest: list[HardStep]
    need_help: list[tuple[str, int, int]]  # a name, their steps right first time, and of how many
    silent: list[str]  # those who answered nothing
    right: int
    marks: int


def sittings(classroom: Classroom) -> dict[date, float]:
    """The days on which anyone answered, the latest first, each with a time on it."""
    times = (mark.tried for pupil in classroom.pupils.values() for mark in pupil.marks.values())
    return {date.fromtimestamp(time): time for time in sorted(filter(None, times), reverse=True)}


def report_on(say: Language, classroom: Classroom, day: date | None = None) -> Report:
    """Of one day's answers, or of all. A skipped step counts for the day of its other answers."""
    classroom = _on_day(classroom, day) if day else classroom
    syllabus, pupils = classroom.syllabus, classroom.pupils.values()
    is_right = {
        (pupil.id, at): graded == "right"
        for pupil in pupils
        for at, mark in classroom.marks(pupil).items()
        if syllabus.step(at).has_task and (graded := grade(mark, syllabus.step(at)))
    }

    def score(which: int, value: int) -> tuple[int, int]:
        marks = [right for key, right in is_right.items() if key[which] == value]
        return sum(marks), len(marks)

    steps = {at: score(1, at) for at in sorted({at for _, at in is_right})}
    missed = [at for at, (right, total) in steps.items() if right < total]
    # One pupil who ran ahead must not make a step the hardest.
    missed.sort(key=lambda at: (steps[at][0] - steps[at][1], steps[at][0]))
    scores = sorted((pupil.name, *score(0, pupil.id)) for pupil in pupils)
    behind = [row for row in scores if 2 * row[1] < row[2]]
    return Report(
        [
            _hard_step(
                say, classroom, at, {id_: ok for (id_, one), ok in is_right.items() if one == at}
            )
            for at in missed[:MAX_HARDEST]
        ],
        sorted(behind, key=lambda row: row[1] / row[2]),
        [name for name, _, total in scores if not total],
        sum(is_right.values()),
        len(is_right),
    )


def _on_day(classroom: Classroom, day: date) -> Classroom:
    def is_of_day(mark: Mark) -> bool:
        return bool(mark.tried) and date.fromtimestamp(mark.tried) == day

    pupils = classroom.pupils.values()
    steps = {at for pupil in pupils for at, mark in pupil.marks.items() if is_of_day(mark)}
    for pupil in pupils:
        was_there = any(map(is_of_day, pupil.marks.values()))
        marks = {
            at: mark
            for at, mark in pupil.marks.items()
            if is_of_day(mark) or (was_there and at in steps and not mark.tries)
        }
        classroom = classroom.having(replace(pupil, marks=marks))
    return classroom


def _hard_step(say: Language, classroom: Classroom, at: int, is_right: dict[int, bool]) -> HardStep:
    step = classroom.syllabus.step(at, say.code)
    words = StepWords(say, step, formatted=True)
    wrong = [
        (public_words(say, step, given), count, _reason(words, step, given))
        for given, count in wrong_answers(classroom, at)
        if not classroom.accepts(at, given)
    ]
    return HardStep(
        step_name(say, classroom.syllabus, at),
        words(step.text),
        words(step.question),
        words.right,
        sum(is_right.values()),
        len(is_right),
        sorted(
            classroom.pupils[pupil_id].name for pupil_id, right in is_right.items() if not right
        ),
        wrong[:MAX_WRONG],
    )


def _reason(words: StepWords, step: Step, given: Attempt) -> str:
    if isinstance(given, dict):
        return words(step.instead.get(Action.from_dict(given).do, ""))
    return words.why_wrong([*step.wrong][given] if isinstance(given, int) else given)
