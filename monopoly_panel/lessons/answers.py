"""A typed answer: a sum, a fraction or a percentage, in any script's digits."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from monopoly_panel.fields import parse_whole, plain_figure
from monopoly_panel.messages import Measure, Message

TYPED_LENGTH = 30
USUAL_TOLERANCE = Fraction(2, 100)
UNREADABLE = Message("Type a number, such as 250, 1/6 or 16.7%.")
_PERCENT = re.compile(r"(?i)\s*(?:%|per ?cent|শতাংশ)$")
_OVER = re.compile(r"(?i)[/\N{FRACTION SLASH}÷]| in | out of ")
# A comma before one or two last digits groups nothing, so it is a decimal comma.
_DECIMAL = re.compile(r"([+-]?[\d, ]*?)(?:\.(\d{0,12})|,(\d{1,2}))")


def _number(text: str) -> Fraction | None:
    if (number := parse_whole(text)) is not None and not re.match(r"[+-]?[0০],", text):
        return Fraction(number)
    if not (found := _DECIMAL.fullmatch(text.strip())) or not re.search(r"\d", text):
        return None
    units = parse_whole(found[1] if found[1].strip("+-") else "0")
    if units is None:
        return None
    size = abs(units) + Fraction(Decimal(f"0.{found[2] or found[3] or 0}"))
    return -size if found[1].startswith("-") else size


def read_figure(typed: str, currency: str = "") -> Measure | None:
    """Parse a typed number, or return None. `currency` is the board's, and may be any word."""
    if len(typed.strip()) > TYPED_LENGTH:
        return None
    text = plain_figure(typed.strip().removeprefix(currency).removesuffix(currency))
    text, is_percent = _PERCENT.subn("", text)
    match [_number(part) for part in _OVER.split(text)]:
        case [Fraction() as number]:
            return Measure(number / 100, is_chance=True) if is_percent else Measure(number)
        case [Fraction() as top, Fraction() as bottom] if bottom and not is_percent:
            return Measure(top / bottom)
    return None


@dataclass(frozen=True)
class Answer:
    """A numeric answer. `tolerance` is the error allowed; `slips` are expected wrong answers."""

    right: Measure
    tolerance: Measure
    slips: dict[str, Measure] = field(default_factory=dict)  # by their key in the step's `wrong`

    def is_right(self, given: Measure) -> bool:
        return self._is_near(given, self.right)

    def slip_in(self, given: Measure) -> str:
        return next((key for key, slip in self.slips.items() if self._is_near(given, slip)), "")

    def is_too_high(self, given: Measure) -> bool:
        nearest = min(self._readings(given), key=lambda reading: abs(reading - self.right.amount))
        return nearest > self.right.amount

    def _readings(self, given: Measure) -> list[Fraction]:
        """The values that an answer may mean. People often type a chance without the % sign."""
        may_be_percent = self.right.is_chance and not given.is_chance
        return [given.amount, *[given.amount / 100] * may_be_percent]

    def _is_near(self, given: Measure, wanted: Measure) -> bool:
        room = self.tolerance.amount
        if self.tolerance.is_chance:
            room *= abs(wanted.amount)
        elif self.right.is_chance:
            room /= 100
        return any(abs(reading - wanted.amount) <= room for reading in self._readings(given))


def usual_tolerance(right: Measure) -> Measure:
    is_whole = right.amount.denominator == 1
    return Measure(Fraction(0) if is_whole else USUAL_TOLERANCE, is_chance=not is_whole)
