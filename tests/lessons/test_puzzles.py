import re

import pytest

import monopoly_panel as mp
from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.bots.winning import played_on
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.formats.lessons import load_lesson
from monopoly_panel.lessons.courses import LESSON_FILES, PUZZLES
from monopoly_panel.text.actions import plan_words
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from tools.puzzles import written

grades = pytest.mark.parametrize("number", PUZZLES)


@grades
@pytest.mark.slow
def test_the_right_answer_leads_with_fresh_dice(number):
    """If it fails after new weights or rules, run tools/puzzles.py again."""
    steps, leads = load_lesson(number).steps, []
    for step in steps:
        state = step.start
        weighing = Expert(state.board).weigh_without_offers(state, state.players[0])
        options = weighing.chosen, *weighing.others
        plans = {
            written(plan_words(state, option.actions), state): option.actions for option in options
        }
        answers = step.right, next(iter(step.wrong))
        best, other = (played_on(state, Memory(), range(32), 20, plans[lead]) for lead in answers)
        leads.append((best - other)[:, 0].mean())
    assert (len(steps), sum(lead > 0 for lead in leads) >= 8, sum(leads) > 0.5) == (10, True, True)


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
