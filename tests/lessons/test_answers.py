from fractions import Fraction

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.lessons import load_lesson, read_lesson
from monopoly_panel.lessons.answers import read_figure
from monopoly_panel.lessons.figures import Figures
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from tests.support.classes import QUIZ
from tests.support.games import position


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *(("৳১,২০০", 1200), ("1,00,000", 100_000), ("Tk 250", 250), (" -3 ", -3), (".5", "1/2")),
        *(("১/৬", "1/6"), ("1 in 6", "1/6"), ("½", "1/2"), ("12,5", "25/2"), ("0,125", None)),
        *(("১২.৫%", "1/8"), ("25 percent", "1/4"), ("২৫ শতাংশ", "1/4")),
        *(("", None), ("1/0", None), ("six", None), ("1e9", None), ("9" * 31, None)),
    ],
)
def test_a_figure_is_read_as_people_type_it(typed, amount):
    figure = read_figure(typed, "৳")
    assert (figure and figure.amount) == (amount and Fraction(amount))


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [
        ("price(39)", None, ["400", "$400", "৪০০"], ["399", "400%"]),
        ("price(39) / 3", None, ["133.3", "131"], ["130"]),
        ("price(39)", 10, ["390", "410"], ["389"]),
        ("price(39)", "5%", ["380"], ["379"]),
        ("dice(7)", None, ["1/6", "6/36", "16.7%", "16.7", "0.167", "17%"], ["16%", "1/7"]),
        ("dice(7)", 1, ["16%"], ["15%"]),
    ],
)
def test_a_tolerance(answer, tolerance, right, wrong):
    step = {"text": "So", "question": "How much?", "answer": answer, "tolerance": tolerance}
    is_right = read_lesson({"title": "T", "board": "classic", "steps": [step]}).steps[0].answer
    assert [typed for typed in right + wrong if is_right.is_right(read_figure(typed))] == right


def test_a_wrong_figure_gets_its_reason_and_words_are_no_try(clock):
    driver = LessonDriver(load_lesson(QUIZ), clock=clock)
    with pytest.raises(RefusalError, match="Type a number"):
        driver.answer("a few")
    why = StepWords(language(), driver.this_step).why_wrong
    assert [*map(why, ["9.1%", "50%", "1/36"])] == [
        "The totals are not equally likely.",
        "50% is too high.",
        "1/36 is too low.",
    ]
    for _ in range(3):
        driver.show_hint()
    driver.answer("3/36")
    assert (driver.hints_shown, driver.step_done) == (2, True)


def test_formulas_for_chances():
    jailed = {"position": 10, "in_jail": True}
    hotels = {at: {"owner": 1, "buildings": 5} for at in (16, 18, 19)}
    game = mp.Game.from_scenario(position(jailed, assets=hotels))
    value = Figures(game.board, game.state).value
    assert (value("ways(6, 8)"), value("doubles * dice(7)").amount) == (16, Fraction(1, 36))
    assert float(value("next_roll(0, 16, 18, 19)").amount) == pytest.approx(2 / 36)
    assert float(value("risk(0)").amount) == pytest.approx(2 * 950 / 36)
    assert (value("worst_rent(0)").amount, value("group_cost(19, 3)").amount) == (1000, 1460)
