import re
import tomllib

import pytest

import monopoly_panel as mp
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.winning import played_on
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.lessons.courses import LESSON_FILES, PUZZLE_IDS, PUZZLES
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.actions import plan_words
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from tools.puzzles import candidate, moves_of, written

grades = pytest.mark.parametrize("number", PUZZLES)


@grades
@pytest.mark.slow
@pytest.mark.parametrize("kind", [Normal, Hard])
def test_the_right_answer_leads_with_fresh_dice_whoever_plays_on(number, kind):
    """If it fails after new weights or rules, run tools/puzzles.py again."""
    leads = []
    for step in tomllib.loads(LESSON_FILES[number].read_text("utf-8"))["steps"]:
        found = candidate(step["scenario"])
        state, plans = found.state, [moves_of(found.state, option) for option in found.options]
        worded = [written(plan_words(state, plan), state) for plan in plans]
        assert worded == [step["right"], *(answer for answer, _ in step["wrong"])]
        best, other = (
            played_on(state, Memory(), range(16), 12, option.actions, kind(state.board))
            if state.phase == "end"
            else played_on(state, Memory(), range(16), 12, plan, kind(state.board))
            for option, plan in zip(found.options[:2], plans, strict=False)
        )
        leads.append((best - other)[:, 0].mean())
    assert (len(leads), sum(lead > 0 for lead in leads) >= 8, sum(leads) > 0.4) == (10, True, True)


def test_sometimes_the_answer_is_not_to_build():
    steps = [step for number in PUZZLES for step in load_lesson(number).steps]
    about_houses = [step for step in steps if "Build" in "".join([step.right, *step.wrong])]
    assert {"Build" in step.right for step in about_houses} == {True, False}


def test_progress_stays_with_a_puzzle_and_not_with_its_place(library, monkeypatch):
    monkeypatch.setitem(PUZZLE_IDS, 20, [0, 1001, 2])
    Note(library.notes, "solved").save({"20": [0, 1]})
    assert library.solved()[20] == {0}
    library.note_step(20, 1, is_solved=True)
    assert library.solved()[20] == {0, 1}


@grades
def test_they_keep_their_own_board_alone_and_in_a_class(number):
    classic = mp.load_board("classic")
    boards = load_lesson(number, classic).board, set_lesson(LESSON_FILES[number], classic).board
    assert [board.id for board in boards] == ["dhaka"] * 2


@grades
def test_they_read_in_bangla_with_the_same_figures(number):
    say = language("bn")
    for step in load_lesson(number, rename=say.taught).steps:
        words = StepWords(say, step)
        texts = (
            step.text,
            step.question,
            step.right,
            *step.hints,
            *step.wrong,
            *step.wrong.values(),
        )
        assert not re.search("[A-Za-z0-9]", "".join([*map(words, texts), words.after]))
        formulas = (
            sorted(re.findall(r"\{.*?\}", text)) for text in (step.after, say.taught(step.after))
        )
        assert next(formulas) == next(formulas)


def test_a_teachers_own_sentences_stay_as_typed():
    text = "You have {cash(0)}. Count it again."
    assert language("bn").taught(text) == text
