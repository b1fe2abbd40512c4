"""Sentences as data, so that each reader can have them in their own language."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction


def N_(template: str) -> str:  # noqa: N802 - gettext's usual name
    """Mark a string for the catalogues, and leave the translating to whoever shows it."""
    return template


@dataclass(frozen=True, slots=True)
class Money:
    amount: int
    currency: str

    def __str__(self) -> str:
        return self.written(f"{abs(self.amount):,}")

    def written(self, digits: str) -> str:
        """The amount with its sign and currency, given digits that are already grouped."""
        gap = "\N{NO-BREAK SPACE}" if self.currency[-1:].isalpha() else ""
        sign = "\N{MINUS SIGN}" if self.amount < 0 else ""
        return f"{sign}{self.currency}{gap}{digits}"


@dataclass(frozen=True, slots=True)
class Measure:
    """A possibly fractional number: money if it has a currency, a chance, or a plain number."""

    amount: Fraction
    currency: str = ""
    is_chance: bool = False

    @property
    def rounded(self) -> Decimal:
        """Its magnitude for display: three significant digits, or all those before the point."""
        size = abs(self.amount) * (100 if self.is_chance else 1)
        return Context(max(3, len(str(int(size)))), ROUND_HALF_UP).divide(
            size.numerator, size.denominator
        )

    def __str__(self) -> str:
        return self.written(f"{self.rounded.normalize():,f}")

    def written(self, digits: str) -> str:
        return Money(-(self.amount < 0), self.currency).written(digits + "%" * self.is_chance)


class Message:
    """An English template with the values that fill it."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values: Mapping[str, object] = values

    def __str__(self) -> str:
        return self.template.format_map({key: _words(value) for key, value in self.values.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (
            (self.template, self.values) == (other.template, other.values)
        )

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def _words(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def quoted(value: object, most: int = 40) -> str:
    """A value as an error shows it: short and printable, whatever was sent."""
    if isinstance(value, list | tuple):
        return "[…]"
    if isinstance(value, Mapping):
        return "{…}"
    if isinstance(value, int) and value.bit_length() > 128:
        return "…"
    text = repr(value)
    return text if len(text) <= most else text[: most - 1] + "…"
