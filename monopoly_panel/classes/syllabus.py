"""The lessons assigned to a class. It keeps its own copy, which only a correction changes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError, reported_as
from monopoly_panel.fields import StoredField, plain_word
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.lessons import MAX_LESSON_BYTES, LessonError, load_lesson, read_lesson
from monopoly_panel.lessons import giveaways
from monopoly_panel.lessons.lesson import Lesson, Step
from monopoly_panel.messages import Message
from monopoly_panel.text.language import ENGLISH, language, language_codes

MAX_LESSONS, MAX_CLASS_STEPS = 30, 300
Json = dict[str, Any]


@dataclass(frozen=True)
class SetLesson:
    number: int  # under Learn, or 0
    data: Json  # a lesson file's, without its board
    board: Board
    draft: str = ""  # the id of the teacher's own lesson that it was copied from
    revision: int = 0  # that draft's, at the time

    @property
    def title(self) -> str:
        return title_in(self.data)


def title_in(data: Json) -> str:
    return next(str(value).strip() for key, value in data.items() if plain_word(key) == "title")


def set_lesson(source: Path | Json, board: Board, number: int = 0) -> SetLesson:
    """Prepare a lesson on the class's board, unless it names its own or needs another."""
    if isinstance(source, Path):
        with reported_as(LessonError, source.name):
            data = files.parse(files.read_text(source, MAX_LESSON_BYTES))
        own = load_lesson(source)
    else:
        data, own = source, read_lesson(source)
    plain = {key: value for key, value in data.items() if plain_word(key) != "board"}
    try:
        read_lesson(plain, chosen := board if len(plain) == len(data) else own.board)
    except LessonError:
        chosen = own.board
    return SetLesson(number, plain, chosen)


@dataclass(frozen=True)
class Place:
    lesson: int
    step: int


class Syllabus:
    """A class's lessons, with steps numbered from 0 across them all. It is slow to create."""

    def __init__(self, board: Board, set_lessons: Sequence[SetLesson], edition: int = 0) -> None:
        """Each change of a class's lessons makes a later `edition`."""
        if not 0 < len(set_lessons) <= MAX_LESSONS:
            raise RefusalError(Message("Choose from 1 to {most} lessons.", most=MAX_LESSONS))
        files.check_size(
            len(files.compact_json([lesson.data for lesson in set_lessons])), MAX_LESSON_BYTES
        )
        self.board, self.set_lessons = board, tuple(set_lessons)
        self.edition = edition or len(set_lessons)
        self._given_away: dict[tuple[int, bool], list[int]] = {}
        # The players' names differ by language.
        self._lessons = {
            code: [
                read_lesson(lesson.data, lesson.board, language(code).taught)
                for lesson in set_lessons
            ]
            for code in language_codes()
        }
        self.places = [
            Place(at, step)
            for at, lesson in enumerate(self._lessons[ENGLISH])
            for step in range(len(lesson.steps))
        ]
        if len(self.places) > MAX_CLASS_STEPS:
            most = MAX_CLASS_STEPS
            raise RefusalError(Message("A class can have at most {most} steps.", most=most))

    def lesson(self, at: int, code: str = ENGLISH) -> Lesson:
        """The lesson that contains this step."""
        return self._lessons[code][self.places[at].lesson]

    def number(self, at: int) -> int:
        return self.set_lessons[self.places[at].lesson].number

    def step(self, at: int, code: str = ENGLISH) -> Step:
        return self.lesson(at, code).steps[self.places[at].step]

    @cached_property
    def tasks(self) -> list[int]:
        """The steps that have a question or a move, and so a mark."""
        return [at for at in range(len(self.places)) if self.step(at).has_task]

    def steps_of(self, lesson: int) -> list[int]:
        return [at for at, place in enumerate(self.places) if place.lesson == lesson]

    def given_away(self, at: int, whole: bool = False) -> list[int]:
        """The other questions whose answers this step shows as it opens or, if `whole`, at all."""
        if (at, whole) not in self._given_away:
            step, first = self.step(at), at - self.places[at].step
            words, steps = giveaways.words_of(step, whole), self.lesson(at).steps

            def is_shown(other: int, asked: Step) -> bool:
                if other != at and giveaways.quotes(step, asked, whole):
                    return True
                return first <= other < at and (
                    giveaways.has_answer(words, asked)
                    or giveaways.shows_outcome(steps[other - first : at - first + 1])
                )

            self._given_away[at, whole] = [
                other
                for other in range(len(self.places))
                if self.step(other).question and is_shown(other, self.step(other))
            ]
        return self._given_away[at, whole]

    def to_text(self) -> str:
        boards = [*dict.fromkeys([self.board, *(lesson.board for lesson in self.set_lessons)])]
        rows = [vars(lesson) | {"board": boards.index(lesson.board)} for lesson in self.set_lessons]
        written = [board.to_dict(stories=True) for board in boards]
        return json.dumps({"boards": written, "lessons": rows, "edition": self.edition})


@lru_cache(16)
def syllabus_in(text: str) -> Syllabus:
    data = json.loads(text)
    boards = [read_board(StoredField(board)) for board in data["boards"]]
    rows = (row | {"board": boards[row["board"]]} for row in data["lessons"])
    return Syllabus(boards[0], [SetLesson(**row) for row in rows], data.get("edition", 0))


@lru_cache(16)
def titles_in(text: str) -> frozenset[str]:
    """The titles of a stored syllabus, which are quick to find."""
    return frozenset(title_in(row["data"]) for row in json.loads(text or "{}").get("lessons", ()))
