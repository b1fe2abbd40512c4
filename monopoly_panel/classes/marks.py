"""Marks in words: for the grid, for the projector, and as a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from monopoly_panel.classes.classroom import Attempt, Classroom, Mark, Pupil, Result
from monopoly_panel.classes.syllabus import Syllabus
from monopoly_panel.engine.actions import Action
from monopoly_panel.lessons.answers import read_figure
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.messages import N_
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords, lesson_title

MAX_BARS = 8
GRADES = {
    "right": N_("right first time"),
    "later": N_("right after a wrong try"),
    "told": N_("right after it was shown"),
    "wrong": N_("wrong"),
    "skipped": N_("skipped"),
    "read": N_("read"),
}
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# The letters that a spreadsheet takes as part of a date, a time or a number.
_OF_A_VALUE = re.compile(rf"(?i)(?<![a-z])(?:(?:{_MONTHS})[a-z]*|[ap]m?|e|t)(?![a-z])")


def grade(mark: Mark, step: Step) -> str:
    """The mark's key in GRADES, or an empty string."""
    if not mark.solved:
        return "skipped" if mark.skipped else "wrong" * bool(mark.wrong)
    if not step.has_task:
        return "read"
    return "told" if mark.was_told else "later" if mark.wrong else "right"


def attempt_words(say: Language, step: Step, given: Attempt) -> str:
    if isinstance(given, int):
        return StepWords(say, step)([*step.wrong, step.right][given])
    if isinstance(given, str):
        return given
    return say(action_words(step.start, Action.from_dict(given)))


def mark_words(say: Language, step: Step, mark: Mark) -> str:
    words = say(GRADES[graded]) if (graded := grade(mark, step)) else ""
    if mark.wrong:
        words += ": " + "; ".join(attempt_words(say, step, attempt) for attempt in mark.wrong)
    hints = say("hints: {count}", count=mark.hints) if mark.hints else ""
    return f"{words} ({hints})" if words and hints else words or hints


def lesson_name(say: Language, syllabus: Syllabus, at: int) -> str:
    lesson = syllabus.lesson(at)
    return lesson_title(say, syllabus.number(at), lesson.title, lesson.board)


def step_name(say: Language, syllabus: Syllabus, at: int) -> str:
    title, number = lesson_name(say, syllabus, at), syllabus.places[at].step + 1
    return say("{lesson}, step {number}", lesson=title, number=number)


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    is_right: bool


def tally(say: Language, classroom: Classroom, at: int) -> list[Bar]:
    """The class's first answers to a step, with no names."""
    step = classroom.syllabus.step(at, say.code)
    words = StepWords(say, step)
    counts = Counter(
        {(label, answer == step.right): 0 for label, answer in words.choices().items()}
    )
    spellings: dict[object, str] = {}
    for mark in (pupil.mark(at) for pupil in classroom.pupils.values()):
        if (first := next(iter(mark.wrong), mark.right)) is None:
            continue
        label = attempt_words(say, step, first)
        if isinstance(first, str) and (figure := read_figure(first, step.start.board.currency)):
            label = spellings.setdefault(figure.amount, label)
        elif isinstance(first, dict) and not mark.wrong:
            label = say("The step's own moves")
        counts[label, not mark.wrong] += 1
    rows = list(counts.items()) if words.choices() else counts.most_common()
    bars = [Bar(label, count, is_right) for (label, is_right), count in rows[:MAX_BARS]]
    rest = sum(count for _, count in rows[MAX_BARS:])
    return bars + [Bar(say("Other answers"), rest, False)] * bool(rest)


def as_text(typed: str) -> str:
    """Prefix an apostrophe if a spreadsheet would read the text as a formula or a value."""
    plain = unicodedata.normalize("NFKC", typed).strip()
    is_value = re.search(r"\d", plain) and not any(map(str.isalpha, _OF_A_VALUE.sub("", plain)))
    is_special = re.match(r"(?i)[=+\-@#]|(true|false)$", plain)
    return f"'{typed}" if is_value or is_special else typed


def marks_csv(say: Language, classroom: Classroom, playing: Mapping[int, Result]) -> bytes:
    """The marks as a CSV file. `playing` has the results of a game that is still running."""
    syllabus, games = classroom.syllabus, range(1, classroom.games + 1)
    tasks = [at for at in range(len(syllabus.places)) if syllabus.step(at).has_task]
    totals = (N_("right first time"), N_("solved"), N_("skipped"), N_("wrong tries"), N_("hints"))
    of_a_game = (N_("game {number} place"), N_("game {number} net worth"))
    header = ["name", say("out of"), *map(say, totals)]
    header += [say(heading, number=game) for game in games for heading in of_a_game]
    header += [as_text(step_name(say, syllabus, at)) for at in tasks]

    def row(pupil: Pupil) -> list[object]:
        marks = [pupil.mark(at) for at in tasks]
        counted = (
            (mark.is_first_time, mark.solved, mark.skipped, len(mark.wrong), mark.hints)
            for mark in marks
        )
        sums = [*map(sum, zip([0] * len(totals), *counted, strict=True))]
        results = {
            result.game: result for result in (*pupil.results, playing.get(pupil.id)) if result
        }
        played = (
            (result.place, result.worth) if result else ("", "")
            for result in map(results.get, games)
        )
        words = (mark_words(say, syllabus.step(at, say.code), pupil.mark(at)) for at in tasks)
        return [
            as_text(pupil.name),
            len(tasks),
            *sums,
            *(n for pair in played for n in pair),
            *words,
        ]

    sheet = io.StringIO()
    pupils = sorted(classroom.pupils.values(), key=lambda pupil: pupil.name.casefold())
    csv.writer(sheet).writerows([header, *map(row, pupils)])
    # Excel reads UTF-8 only after a byte order mark.
    return sheet.getvalue().encode("utf-8-sig")
