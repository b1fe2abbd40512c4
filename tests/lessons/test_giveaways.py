import pytest

import monopoly_panel as mp
from monopoly_panel.classes.syllabus import Syllabus, set_lesson
from monopoly_panel.formats.lessons import read_lesson
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.lessons.giveaways import has_answer, words_of
from tests.support.games import BOARDS


def given_to_later_steps(syllabus):
    steps = [*map(syllabus.step, range(len(syllabus.places)))]
    return [
        (step.text, asked.question)
        for at, step in enumerate(steps)
        for later, asked in enumerate(steps[at + 1 :], start=at + 1)
        if later in syllabus.given_away(at, whole=True)
        or (
            asked.question
            and syllabus.lesson(at) is syllabus.lesson(later)
            and has_answer(words_of(step, whole=True), asked)
        )
    ]


@pytest.mark.parametrize("board", BOARDS)
def test_no_built_in_step_gives_away_the_answer_to_a_later_one(board):
    board = mp.load_board(board)
    course = Syllabus(board, [set_lesson(LESSON_FILES[number], board) for number in range(1, 20)])
    assert given_to_later_steps(course) == []


def test_that_check_finds_a_giveaway():
    asked = {"text": "Now", "question": "How many ways make 7?", "answer": "ways(7)"}
    steps = [{"text": "A seven comes in 6 ways."}, asked]
    board = mp.load_board()
    assert given_to_later_steps(
        Syllabus(board, [set_lesson({"title": "T", "steps": steps}, board)])
    )


def test_no_built_in_hint_is_the_answer():
    for step in (step for path in LESSON_FILES.values() for step in steps_in(path)):
        assert not (step.question and has_answer(step.before.fill(" ".join(step.hints)), step))


def steps_in(path):
    lesson = set_lesson(path, mp.load_board())
    return read_lesson(lesson.data, lesson.board).steps
