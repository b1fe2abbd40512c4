from fractions import Fraction
from itertools import product

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.lessons import load_lesson, read_lesson
from monopoly_panel.lessons.figures import Figures
from monopoly_panel.lessons.typed import read_answer
from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.text.language import language
from monopoly_panel.text.lessons import StepWords
from tests.support.classes import QUIZ
from tests.support.games import BOARDS, position

BANGLA = language("bn")


def verdict(answer, typed):
    try:
        return "right" if answer.judge(typed) else "wrong"
    except RefusalError:
        return "again"


def own_step(answer, **keys):
    step = {"text": "So", "question": "How much?", "answer": answer, **keys}
    return read_lesson({"title": "T", "board": "dhoni", "steps": [step]}).steps[0]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *(("৳১,২০০", 1200), ("1,00,000", 100_000), ("Tk.250", 250), (" -3 ", -3), (".5", "1/2")),
        *(("১/৬", "1/6"), ("1 in 6", "1/6"), ("½", "1/2"), ("12,5", "25/2"), ("0,125", "1/8")),
        *(("১২.৫%", "1/8"), ("25 percent", "1/4"), ("২৫ শতাংশ", "1/4"), ("শতকরা ২৫ ভাগ", "1/4")),
        *(("six", 6), ("ছয়টি", 6), ("two hundred and eighteen", 218), ("twenty-five", 25)),
        *(("১ হাজার", 1000), ("১ হাজার ২শ টাকা", 1200), ("1.2k", 1200), ("২ কোটি", 2 * 10**7)),
        *(("250/-", 250), ("1 200", 1200), ("2½", "5/2"), ("৬ ভাগের ১ ভাগ", "1/6"), ("−৳5", -5)),
        *(("(1/6)^3 = 1/216", "1/216"), ("1/6 (16.7%)", "1/6"), ("a chance of 17%", "17/100")),
        *((typed, None) for typed in ("", "1/0", "1e9", "9" * 61, "6²", "5+1", "6 x 6", "5-7")),
        *((typed, None) for typed in ("6 or 7", "not 6", "over 200", "one sixth", "দেড় হাজার")),
        *((typed, None) for typed in ("৬ নয়", "10% of 2000", "1:6", "the chance of 7 is 1/6")),
    ],
)
def test_a_figure_is_read_as_people_type_it(typed, amount):
    found = [form.value.amount for form in read_answer(typed, "৳")[:1]]
    assert found == ([Fraction(amount)] if amount else [])


@pytest.mark.parametrize(
    ("answer", "keys", "right", "again", "wrong"),
    [
        ("price(39)", {}, "400; $400; ৪০০ টাকা", "400%", "399; 400.4; 4000"),
        ("price(39) * 3", {}, "1,200; 1.2k", "1.200; -1200; 1 thousand", "1000; 12"),
        ("price(39) / 3", {}, "133.3; 131; 400/3", "130", "120"),
        ("price(39)", {"tolerance": 10}, "390; 410", "", "389"),
        ("price(39)", {"tolerance": "5%"}, "380", "", "379"),
        (
            "dice(7)",
            {},
            "6/36; 16.7; 0,167; about 17%; 1/6 = 0.167",
            "16%; 0.2; 6; ৳17",
            "1/7; 15%",
        ),
        ("dice(7)", {"tolerance": 1}, "16%", "", "15%"),
        ("dice(4)", {}, "8.3%; 0.083", "8%; 3", "9%; 10%; 0; 1/11"),
        ("doubles * doubles * doubles", {}, "0.46%; 1/216", "0.5%; 0.463", "1/218; 0.6%; 1/36"),
        ("ways(7)", {}, "6 out of 36; 6/36; ৩৬টির মধ্যে ৬টি", "1/6; 6%; 6/12", "5 out of 36; 6.4"),
        ("ways(7)", {"question": "And 7?"}, "6 ways to get 7", "6 ways or 7", "5 ways to get 7"),
        (
            "৳112.50",
            {},
            "112.5; 112 taka 50 paisa; ১১২ টাকা ৫০ পয়সা; সাড়ে ১১২",
            "112; 113",
            "111; 112.4; 114",
        ),
        ("16.7%", {}, "1/6; 16.67%; 17%; 0.167", "16%", "16.9%; 1/7"),
        ("1/6", {}, "16.7; 17%; 6/36", "1; 16.6%", "16.4%"),
        (10, {}, "10; 10%; ৳10; 10 houses", "9.8", "9; 11%"),
        (218, {}, "218 rolls", "217.6", "217"),
        ("6 out of 36", {"asks": "count"}, "6; 6/36", "16.7%", "7"),
        (25, {"asks": "Chance"}, "25%; 1/4; 0.25", "", "26"),
        ("ratio(1001, 100)", {"asks": "rolls", "tolerance": 0}, "11; 10.01", "10", "12"),
    ],
)
def test_an_answer_is_right_or_wrong_or_asked_for_again(answer, keys, right, again, wrong):
    cases = {"right": right, "again": again, "wrong": wrong}
    expected = {typed: name for name, row in cases.items() for typed in row.split("; ") if typed}
    answer = own_step(answer, **keys).answer
    assert {typed: verdict(answer, typed) for typed in expected} == expected


@pytest.mark.parametrize("typed", ["৳112.50", "1/6", "১ হাজার", "12.50%"])
def test_a_teachers_answer_is_shown_as_she_typed_it(typed):
    assert StepWords(language(), own_step(typed)).right == typed


def ways_to_write(answer):
    """Gives the right ones, those that must at least cost nothing, and the near misses."""
    exact = answer.right.amount
    if answer.kind == "chance":
        plain, percent = exact.limit_denominator(2000), float(100 * exact)
        top, bottom, near = plain.numerator, plain.denominator, f"{percent:.3g}"
        right = [f"{top}/{bottom}", f"{top} in {bottom}", f"{2 * top} out of {2 * bottom}"]
        right += [f"{near}%", f"about {percent:.2g} %", f"{near} per cent", f"শতকরা {near} ভাগ"]
        right += [f"{percent / 100:.3g}", f"{percent / 100:.3g}".replace(".", ",")]
        right += [f"{top}/{bottom} = {percent / 100:.3g}", f"{bottom} ভাগের {top} ভাগ"]
        misses = [f"{top}/{bottom + 1}", f"{top + 1}/{bottom}", f"{1.3 * percent:.3g}%"]
        return (
            right,
            [near, f"{percent:.0f}%", f"{percent / 100:.2f}"],
            [*misses, f"{10 * percent}%"],
        )
    whole, sign = round(exact), answer.right.currency
    right = [f"{whole}", f"{whole:,}", f"{float(exact):.2f}", f"it is about {whole}.", f"={whole}"]
    if answer.kind == "sum":
        right += [f"{sign}{whole:,}", f"{whole} {sign}", f"Tk {whole}/-", f"{whole} টাকা"]
    else:
        right += [f"{whole} rolls", f"{whole} ways", f"{whole}টি", f"প্রায় {whole} বার"]
    if "ways" in answer.source:
        right += [f"{whole} out of 36", f"{whole}/36", f"36 এর মধ্যে {whole}"]
    gap = max(2, whole // 8) if answer.tolerance else 1
    misses = [f"{whole + gap}", f"{whole - gap}", f"{10 * whole}", f"{whole + gap} rolls"]
    unclear = [f"-{whole}", f"{whole} or {whole + 9}", *["1/6"] * (answer.source == "ways(7)")]
    return right, unclear, misses


@pytest.mark.parametrize("board", BOARDS)
def test_every_typed_step_takes_its_answer_as_pupils_write_it(board):
    steps = [step for number in range(1, 20) for step in load_lesson(number, board).steps]
    answers = [step.answer for step in steps if step.answer]
    assert len(answers) > 15
    for answer, digits in product(answers, (str, BANGLA.digits)):
        allowed = ({"right"}, {"right", "again"}, {"wrong"})
        misjudged = [
            (typed, verdict(answer, typed))
            for row, verdicts in zip(ways_to_write(answer), allowed, strict=True)
            for typed in map(digits, row)
            if verdict(answer, typed) not in verdicts
        ]
        assert misjudged == [], answer.source


def test_a_wrong_figure_gets_its_reason_and_words_are_no_try(clock):
    driver = LessonDriver(load_lesson(QUIZ), clock=clock)
    with pytest.raises(RefusalError, match="Type one number"):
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
