"""Judges a typed answer in the light of what its question asks for."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from fractions import Fraction

from monopoly_panel.errors import RefusalError
from monopoly_panel.lessons.typed import Typed, read_answer
from monopoly_panel.messages import Measure, Message

USUAL_TOLERANCE = Fraction(2, 100)  # a learner works from figures that were rounded
PERCENT, HALF = Fraction(1, 100), Fraction(1, 2)
UNREADABLE = Message("Type one number, such as 250, 1/6 or 16.7%.")
TOO_ROUGH = Message("That is too rough to judge. Give it more exactly, with one more digit.")
TOO_FINE = Message("Round your answer to a whole number.")


class UnjudgedError(RefusalError):
    """An answer cannot be judged as it is. The learner is asked again, at no cost."""


class Kind(StrEnum):
    """What a question asks for."""

    NUMBER = auto()  # any of the others but a chance
    COUNT = auto()
    SUM = auto()
    CHANCE = auto()
    ROLLS = auto()


_WANTED = {
    Kind.NUMBER: Message("This question asks for one number, and not for a fraction."),
    Kind.COUNT: Message("This question asks how many. Type just that number."),
    Kind.SUM: Message("This question asks for a sum of money. Type just that sum."),
    Kind.CHANCE: Message("This question asks for a chance. Type a fraction or a percentage."),
    Kind.ROLLS: Message("This question asks for a number of rolls. Type just that number."),
}


class Fit(Enum):
    RIGHT = auto()
    ROUGH = auto()
    FINE = auto()  # it has more digits than the author's answer, and rounds to that
    WRONG = auto()


@dataclass(frozen=True)
class Answer:
    right: Measure
    kind: Kind
    source: str  # as its author wrote it
    step: Fraction | None = None  # the value of the last digit there, or None for a formula
    tolerance: Measure | None = None  # the error that its author allows
    slips: dict[str, Measure] = field(default_factory=dict)  # by their key in the step's `wrong`
    totals: frozenset[Fraction] = frozenset()  # its step's numbers, which a count can be "out of"
    asked: frozenset[Fraction] = frozenset()  # those in the question itself
    currency: str = ""  # the board's

    def judge(self, text: str) -> bool:
        """Whether it is right. Raises UnjudgedError."""
        if not (forms := self._forms(text)):
            raise UnjudgedError(UNREADABLE)
        verdicts = [*map(self._verdict, forms)]
        if True not in verdicts and isinstance(verdicts[0], Message):
            raise UnjudgedError(verdicts[0])
        return True in verdicts

    def is_right(self, given: Typed) -> bool:
        return self._verdict(given) is True

    def amount_in(self, text: str) -> Fraction | None:
        """What an answer comes to. Two answers with the same amount are the same answer."""
        forms = self._forms(text)
        return (self._readings(forms[0]) or [forms[0].value])[0].amount if forms else None

    def slip_in(self, text: str) -> str:
        """The key of the expected wrong answer that this is, if it is one."""
        forms = self._forms(text)[:1]
        readings = [one for form in forms for one in (form.value, *self._readings(form)[:1])]
        for key, slip in self.slips.items():
            if any(self.fit(reading, slip.amount) is Fit.RIGHT for reading in readings):
                return key
        return ""

    @property
    def is_round(self) -> bool:
        """Whether it is a whole number, or a whole percentage."""
        return _is_whole(self.right.amount * (100 if self.kind is Kind.CHANCE else 1))

    def _forms(self, text: str) -> list[Typed]:
        return read_answer(text, self.currency, (self.asked, self.totals))

    def _verdict(self, given: Typed) -> bool | Message:
        is_slip = any(given.value.amount == slip.amount for slip in self.slips.values())
        if not (readings := self._readings(given)):
            return False if is_slip else _WANTED[self.kind]
        (plain, *others), right = readings, self.right.amount
        if (fit := self.fit(plain, right)) is Fit.RIGHT:
            return True
        for other in others:
            if self.fit(other, right) is not Fit.WRONG and other.amount != plain.amount:
                one, two = (self.written(reading.amount) for reading in (plain, other))
                return Message(
                    "That can be read as {one} or as {two}. Which do you mean?", one=one, two=two
                )
        if is_slip or fit is Fit.WRONG:
            return False
        return TOO_ROUGH if fit is Fit.ROUGH else TOO_FINE

    def written(self, amount: Fraction) -> Measure:
        return replace(self.right, amount=amount, is_chance=self.kind is Kind.CHANCE)

    def _readings(self, given: Typed) -> list[Typed]:
        """What it may mean, the likeliest first. None, if it is of another kind."""
        if given.is_money and self.kind not in (Kind.NUMBER, Kind.SUM):
            return []
        readings = self._as_chance(given) if self.kind is Kind.CHANCE else self._as_amount(given)
        for first in readings[:1]:
            readings += [Typed(first.other, Fraction(0))] if first.other else []
            readings += [first.times(-1)] * (first.amount < 0)  # a loss
        return readings

    def _as_chance(self, given: Typed) -> list[Typed]:
        if given.is_percent or given.total:
            return [given.value]
        percent = given.times(PERCENT)
        if given.step < 1:
            return [given, percent] if abs(given.amount) <= 1 else [percent]
        return [percent, *(Typed(given.amount / total, Fraction(0)) for total in self.totals | {1})]

    def _as_amount(self, given: Typed) -> list[Typed]:
        if given.is_percent:
            return [given, given.value] if self.kind is Kind.NUMBER else []
        if given.total and 0 <= given.amount <= 1 <= self.right.amount:
            count, is_total = Typed(given.amount * given.total), given.total > self.right.amount
            return [count, given] if given.total in self.totals and is_total else []
        return [given]

    def fit(self, given: Typed, wanted: Fraction) -> Fit:
        amount, step, gap = given.amount, given.step, abs(given.amount - wanted)
        is_enough_rolls = self.kind is Kind.ROLLS and amount == math.ceil(wanted)
        if gap <= self._allowance(given, wanted) or is_enough_rolls:
            return Fit.RIGHT
        if self.step and step < self.step and gap <= self.step * (HALF if step else 1):
            # The author's own figure may be a rounded one.
            is_close = gap <= USUAL_TOLERANCE * abs(wanted) and not _is_whole(wanted)
            return Fit.RIGHT if is_close or not self.is_round else Fit.FINE
        if not step:
            return Fit.WRONG
        steps, last = abs(wanted) / step, abs(amount) / step
        if amount * wanted >= 0 and last in (math.floor(steps), math.floor(steps + HALF)):
            is_exact = self.tolerance is not None and not self.tolerance.amount
            # A price that its author gave with paisa needs them.
            is_price = self.kind is Kind.SUM and bool(self.step)
            is_rounded = last == math.floor(steps + HALF) and not (_is_whole(wanted) or is_price)
            return Fit.RIGHT if is_rounded and last >= (1000 if is_exact else 10) else Fit.ROUGH
        # "About 200", where the answer is itself no more than an estimate.
        zeros = 10 ** (len(str(last)) - len(str(last).rstrip("0")))
        is_about = not _is_whole(wanted) and gap <= min(step * zeros / 2, abs(wanted) / 10)
        return Fit.ROUGH if is_about else Fit.WRONG

    def _allowance(self, given: Typed, wanted: Fraction) -> Fraction:
        noise = abs(wanted) / 10**9  # a chain's odds are floats
        if self.tolerance and self.tolerance.is_chance:
            return noise + self.tolerance.amount * abs(wanted)
        if self.tolerance:
            room = self.tolerance.amount
            is_points = self.right.is_chance or (self.kind is Kind.CHANCE and room >= wanted)
            return noise + room * (PERCENT if is_points else 1)
        # A fraction is not rounded, so it is wrong if there is a plain fraction that is right.
        is_plain = not given.step and abs(wanted.limit_denominator(2000) - wanted) <= noise
        is_exact = self.step is not None or self.is_round or is_plain
        return noise if is_exact else USUAL_TOLERANCE * abs(wanted)


def _is_whole(amount: Fraction) -> bool:
    return abs(amount - round(amount)) < Fraction(1, 10**9)
