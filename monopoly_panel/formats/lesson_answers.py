"""Reads the texts and the question of a lesson's step, and finds the author's mistakes in them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.lessons.answers import UNREADABLE, Answer, read_figure, usual_tolerance
from monopoly_panel.lessons.arithmetic import measure
from monopoly_panel.lessons.figures import BRACKETS, PLACEHOLDER, Figures
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.messages import Measure, Message, quoted

TEXT_LENGTH, MAX_WRONG = 2000, 6
QUESTION_KEYS = ("question", "right", "wrong", "answer", "tolerance")
SAME_AS_RIGHT = Message("This wrong answer is the same as the right one.")


@contextmanager
def blaming(field: Field) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        field.fail(error.reason)


def read_words(field: Field, figures: Figures) -> str:
    text = field.otherwise("").text(TEXT_LENGTH, may_be_empty=True, has_lines=True)
    if set("{}") & set(BRACKETS.sub("", text)):
        field.fail(Message("It has a curly bracket without its partner."))
    with blaming(field):
        figures.fill(text)
    return text


def read_question(field: Field, keys: dict[str, Field], figures: Figures) -> dict[str, Any]:
    """The Step's `question`, `right`, `wrong` and `answer`."""
    question, right = (read_words(keys[name], figures) for name in ("question", "right"))
    pairs = [item.items(2, 2) for item in keys["wrong"].otherwise([]).items(0, MAX_WRONG)]
    answer = None
    if keys["answer"].given:
        if right or not question:
            field.fail(Message('A typed "answer" needs a "question", and takes no "right".'))
        slips = {str(slip.value): _figure(slip, figures) for slip, _ in pairs}
        wrong = {str(slip.value): read_words(why, figures) for slip, why in pairs}
        answer = _answer(_figure(keys["answer"], figures), keys["tolerance"], slips)
    else:
        wrong = {read_words(slip, figures): read_words(why, figures) for slip, why in pairs}
        if len({bool(question), bool(right), bool(wrong)}) > 1:
            field.fail(Message('A question needs all of "question", "right" and "wrong".'))
        if keys["tolerance"].given:
            keys["tolerance"].fail(Message('A tolerance needs a typed "answer".'))
    return {"question": question, "right": right, "wrong": wrong, "answer": answer}


def clash_in(step: Step) -> int | None:
    """The step's wrong answer that equals the right one, if there is one."""
    fill, answer = step.before.fill, step.answer
    for index, wrong in enumerate(step.wrong):
        if (
            answer.is_right(answer.slips[wrong])
            if answer
            else fill(wrong).casefold() == fill(step.right).casefold()
        ):
            return index
    return None


def _as_text(field: Field) -> str:
    is_number = type(field.value) in (int, float)
    return f"{field.value:.12f}".rstrip("0") if is_number else field.text(TEXT_LENGTH)


def _figure(field: Field, figures: Figures) -> Measure:
    """Read a number as a learner would type it, or else as a formula."""
    text, currency = _as_text(field), figures.board.currency
    if figure := read_figure(text, currency):
        return replace(figure, currency=currency) if currency and currency in text else figure
    found = PLACEHOLDER.fullmatch(text)
    with blaming(field):
        value = figures.value(found[1] if found else text.removeprefix("="), exactly=True)
    try:
        return measure(value)
    except TypeError:
        field.fail(Message("{value} is not a number.", value=quoted(text)))


def _answer(right: Measure, field: Field, slips: dict[str, Measure]) -> Answer:
    tolerance = read_figure(_as_text(field)) if field.given else usual_tolerance(right)
    if tolerance is None or tolerance.amount < 0:
        field.fail(UNREADABLE)
    return Answer(right, tolerance, slips)
