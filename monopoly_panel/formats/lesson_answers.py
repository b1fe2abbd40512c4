"""Reads the texts and the question of a lesson's step, and finds the author's mistakes in them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

from monopoly_panel.engine.luck import ALL_ROLLS
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field
from monopoly_panel.lessons.answers import UNREADABLE, Answer, Fit, Kind
from monopoly_panel.lessons.arithmetic import measure
from monopoly_panel.lessons.figures import BRACKETS, PLACEHOLDER, Figures
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.lessons.typed import Typed, numbers_in, read_answer
from monopoly_panel.messages import Measure, Message, quoted

TEXT_LENGTH, MAX_WRONG = 2000, 6
QUESTION_KEYS = ("question", "right", "wrong", "answer", "asks", "tolerance")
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
        slips = {str(slip.value): _figure(slip, figures)[0] for slip, _ in pairs}
        wrong = {str(slip.value): read_words(why, figures) for slip, why in pairs}
        answer = replace(_answer(keys, figures), slips=slips)
    else:
        wrong = {read_words(slip, figures): read_words(why, figures) for slip, why in pairs}
        if len({bool(question), bool(right), bool(wrong)}) > 1:
            field.fail(Message('A question needs all of "question", "right" and "wrong".'))
        if keys["tolerance"].given:
            keys["tolerance"].fail(Message('A tolerance needs a typed "answer".'))
        if keys["asks"].given:
            keys["asks"].fail(Message('This needs a typed "answer".'))
    return {"question": question, "right": right, "wrong": wrong, "answer": answer}


def clash_in(step: Step) -> int | None:
    """The step's wrong answer that equals the right one, if there is one."""
    fill, answer = step.before.fill, step.answer
    for index, wrong in enumerate(step.wrong):
        if (
            answer.fit(Typed(answer.slips[wrong].amount, Fraction(0)), answer.right.amount)
            is Fit.RIGHT
            if answer
            else fill(wrong).casefold() == fill(step.right).casefold()
        ):
            return index
    return None


def _as_text(field: Field) -> str:
    is_number = type(field.value) in (int, float)
    return f"{Decimal(str(field.value)):f}" if is_number else field.text(TEXT_LENGTH)


def _figure(field: Field, figures: Figures) -> tuple[Measure, Typed | None]:
    """Read a formula, or else a number as a learner would type it. Then that is given too."""
    text, currency = _as_text(field), figures.board.currency
    is_formula = re.search(r"^=|[{}]|\w\(", text) or figures.is_named_in(text)
    if not is_formula and (forms := read_answer(text, currency)):
        typed = forms[0]
        return Measure(typed.value.amount, currency * typed.is_money, typed.is_percent), typed
    found = PLACEHOLDER.fullmatch(text)
    with blaming(field):
        value = figures.value(found[1] if found else text.removeprefix("="), exactly=True)
    try:
        return measure(value), None
    except TypeError:
        field.fail(Message("{value} is not a number.", value=quoted(text)))


def _answer(keys: dict[str, Field], figures: Figures) -> Answer:
    (right, typed), source = _figure(keys["answer"], figures), _as_text(keys["answer"])
    kind = keys["asks"].choice([*Kind]) if keys["asks"].given else _kind_of(right, source)
    words = figures.fill(f"{keys['text'].value} {keys['question'].value}")
    totals = {number.amount for number in numbers_in(words) if number.amount > 1}
    if typed and typed.total:
        totals.add(typed.total)
        if kind is Kind.COUNT and typed.amount <= 1:
            right = Measure(typed.amount * typed.total)
    elif typed and kind is Kind.CHANCE and right.amount > 1 and not typed.is_percent:
        typed = replace(typed, is_percent=True)
        right = Measure(typed.value.amount, is_chance=True)
    return Answer(
        right,
        kind,
        source,
        step=typed.value.step if typed else None,
        tolerance=_tolerance(keys["tolerance"]),
        totals=frozenset({*totals, Fraction(len(ALL_ROLLS))}),
        asked=frozenset(
            one.amount for one in numbers_in(figures.fill(str(keys["question"].value)))
        ),
        currency=figures.board.currency,
    )


def _kind_of(right: Measure, source: str) -> Kind:
    if right.currency:
        return Kind.SUM
    if right.is_chance or 0 < right.amount < 1:
        return Kind.CHANCE
    return Kind.COUNT if "ways(" in source else Kind.NUMBER


def _tolerance(field: Field) -> Measure | None:
    if not field.given:
        return None
    forms = read_answer(_as_text(field).removeprefix("±"))
    if not forms or forms[0].amount < 0:
        field.fail(UNREADABLE)
    return Measure(forms[0].value.amount, is_chance=forms[0].is_percent)
