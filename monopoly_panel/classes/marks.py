"""Marks in words: for the grid, for the projector, and as a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from monopoly_panel.classes.classroom import Attempt, Classroom, Mark, Pupil, Result, meaning_of
from monopoly_panel.classes.syllabus import Syllabus
from monopoly_panel.engine.actions import Action
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.messages import N_
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords, lesson_title

MAX_BARS = 8
GRADES = {
    "right": N_("right first time"),
    "later": N_("right after a wrong try"),
    "told": N_("right after the answer was shown"),
    "wrong": N_("wrong"),
    "skipped": N_("skipped"),
    "read": N_("read"),
}
SOLVED = ("right", "later", "told")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# The letters that a spreadsheet takes as part of a date, a time or a number.
_OF_A_VALUE = re.compile(rf"(?i)(?<![a-z])(?:(?:{_MONTHS})[a-z]*|[ap]m?|e|t)(?![a-z])")


def grade(mark: Mark, step: Step) -> str:
    """The mark's key in GRADES, or an empty string."""
    if mark.changed_to:
        return mark.changed_to
    if not mark.solved:
        return "wrong" if mark.wrong else "skipped" * mark.skipped
    if not step.has_task:
        return "read"
    return "told" if mark.was_told else "later" if mark.wrong else "right"


def attempt_words(say: Language, step: Step, given: Attempt) -> str:
    if isinstance(given, int):
        return StepWords(say, step)([*step.wrong, step.right][given])
    if isinstance(given, str):
        return given
    return say(action_words(step.start, Action.from_dict(given)))


def public_words(say: Language, step: Step, given: Attempt) -> str:
    """For the wall and the report: the number alone, whatever words a pupil put round it."""
    if isinstance(given, str) and step.answer and any(map(str.isalpha, given)):
        return say.value(step.answer.written(step.answer.amount_in(given) or Fraction()))
    return attempt_words(say, step, given)


def unjudged_words(say: Language, mark: Mark) -> str:
    return say("asked again after: {answers}", answers="; ".join(mark.unjudged)) * bool(
        mark.unjudged
    )


def mark_words(say: Language, step: Step, mark: Mark, with_answers: bool = True) -> str:
    words = say(GRADES[graded]) if (graded := grade(mark, step)) else ""
    if mark.changed_to:
        words = say("{mark}, as the teacher decided", mark=words)
    if mark.wrong and with_answers:
        words += ": " + "; ".join(attempt_words(say, step, attempt) for attempt in mark.wrong)
    notes = [say("hints: {count}", count=mark.hints)] * bool(mark.hints)
    notes += [unjudged_words(say, mark)] * bool(with_answers and mark.unjudged and not mark.solved)
    return f"{words} ({', '.join(notes)})" if words and notes else words or ", ".join(notes)


def result_note(say: Language, result: Result) -> str:
    """What must be said of a seat that its pupil did not play alone."""
    if not result.was_played:
        is_early = not result.moves_for_them
        return (
            say("not played: the game ended before they moved") if is_early else say("not played")
        )
    if not result.moves_for_them:
        return ""
    count, total = result.moves_for_them, result.moves_for_them + (result.own_moves or 0)
    return say("a bot or the clock made {count} of {total} moves", count=count, total=total)


def lesson_name(say: Language, syllabus: Syllabus, at: int) -> str:
    lesson, index = syllabus.lesson(at), syllabus.places[at].lesson
    title = lesson_title(say, syllabus.number(at), lesson.title, lesson.board)
    titles = [one.title for one in syllabus.set_lessons[: index + 1]]
    count = titles.count(titles[-1])
    return title if count == 1 else f"{title} ({say.number(count)})"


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
    for mark in (classroom.mark(pupil, at) for pupil in classroom.pupils.values()):
        for first in mark.tries[:1]:
            label = spellings.setdefault(meaning_of(step, first), public_words(say, step, first))
            if not (mark.wrong or classroom.accepts(at, first)):
                label = words.right or say("The step's own moves")
            elif not mark.wrong and (label, False) in counts:  # a choice that she has accepted
                del counts[label, False]
            counts[label, not mark.wrong] += 1
    rows = list(counts.items()) if words.choices() else counts.most_common()
    bars = [Bar(label, count, is_right) for (label, is_right), count in rows[:MAX_BARS]]
    rest = sum(count for _, count in rows[MAX_BARS:])
    return bars + [Bar(say("Other answers"), rest, False)] * bool(rest)


def wrong_answers(classroom: Classroom, at: int) -> list[tuple[Attempt, int]]:
    """Each answer that was marked wrong, and how many pupils gave it. The commonest first."""
    step, spellings, counts = (
        classroom.syllabus.step(at),
        dict[object, Attempt](),
        Counter[object](),
    )
    for pupil in classroom.pupils.values():
        given = {meaning_of(step, attempt): attempt for attempt in pupil.mark(at).wrong}
        spellings = given | spellings
        counts.update(given.keys())
    return [(spellings[meaning], count) for meaning, count in counts.most_common()]


def as_text(typed: str) -> str:
    """Prefix an apostrophe if a spreadsheet would read the text as a formula or a value."""
    plain = unicodedata.normalize("NFKC", typed).strip()
    is_value = re.search(r"\d", plain) and not any(map(str.isalpha, _OF_A_VALUE.sub("", plain)))
    is_special = re.match(r"(?i)[=+\-@#]|(true|false)$", plain)
    return f"'{typed}" if is_value or is_special else typed


def marks_csv(say: Language, classroom: Classroom, playing: Mapping[int, Result]) -> bytes:
    """The marks as a CSV file. `playing` has the results of a game that is still running."""
    syllabus, games = classroom.syllabus, range(1, classroom.games + 1)
    tasks = syllabus.tasks
    totals = (N_("right first time"), N_("solved"), N_("skipped"), N_("wrong tries"), N_("hints"))
    results = {
        (pupil.id, result.game): result
        for pupil in classroom.pupils.values()
        for result in (*pupil.results, playing.get(pupil.id))
        if result
    }
    noted = {game for (_, game), result in results.items() if result_note(say, result)}
    of_a_game = (N_("game {number} place"), N_("game {number} net worth"), N_("game {number} note"))
    header = ["name", say("out of"), *map(say, totals)]
    for game in games:
        header += [say(heading, number=game) for heading in of_a_game[: 2 + (game in noted)]]
    header += [as_text(step_name(say, syllabus, at)) for at in tasks]

    def row(pupil: Pupil) -> list[object]:
        marks = [(syllabus.step(at, say.code), classroom.mark(pupil, at)) for at in tasks]
        grades = Counter(grade(mark, step) for step, mark in marks)
        cells: list[object] = [as_text(pupil.name), len(tasks), grades["right"]]
        cells += [sum(grades[name] for name in SOLVED), grades["skipped"]]
        cells += [sum(len(mark.wrong) for _, mark in marks), sum(mark.hints for _, mark in marks)]
        for game in games:
            result = results.get((pupil.id, game))
            played: list[object] = [""] * 3
            if result:
                played = [result.place if result.was_played else "", result.worth]
                played.append(result_note(say, result))
            cells += played[: 2 + (game in noted)]
        return cells + [mark_words(say, step, mark) for step, mark in marks]

    sheet = io.StringIO()
    pupils = sorted(classroom.pupils.values(), key=lambda pupil: pupil.name.casefold())
    csv.writer(sheet).writerows([header, *map(row, pupils)])
    # Excel reads UTF-8 only after a byte order mark.
    return sheet.getvalue().encode("utf-8-sig")
