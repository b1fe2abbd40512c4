"""Arithmetic on amounts of money, chances and plain numbers."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction

from monopoly_panel.messages import Measure, Money

Figure = int | Money | Measure
_SIGNS: dict[type, Callable[[Fraction, Fraction], Fraction | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Div: operator.truediv,
}


def measure(value: object) -> Measure:
    """Convert a value to a Measure. Raises TypeError for a name or a place."""
    match value:
        case Measure():
            return value
        case Money():
            return Measure(Fraction(value.amount), value.currency)
        case int():
            return Measure(Fraction(value))
    raise TypeError


def whole(value: object) -> int:
    """Convert a value to a whole number. Raises TypeError if it is not one."""
    if (amount := measure(value).amount).denominator != 1:
        raise TypeError
    return int(amount)


def chance(amount: Fraction | float) -> Measure:
    return Measure(Fraction(amount), is_chance=True)


def nearest(value: object) -> Figure:
    """Round half up to a whole number or, for a chance, to a whole percent."""
    measured = measure(value)
    scale = 100 if measured.is_chance else 1
    number = math.floor(measured.amount * scale + Fraction(1, 2))
    return (
        chance(Fraction(number, scale))
        if measured.is_chance
        else _whole_of(number, measured.currency)
    )


def combine(left: object, sign: type, right: object, exactly: bool = False) -> Figure:
    """Apply an operator. Whole numbers and money round down, as in the rules, unless `exactly`."""
    one, other = measure(left), measure(right)
    amount, currency = _SIGNS[sign](one.amount, other.amount), one.currency or other.currency
    if not (exactly or isinstance(left, Measure) or isinstance(right, Measure)):
        return _whole_of(math.floor(amount), currency)
    if sign is ast.Mult:
        is_chance = one.is_chance and other.is_chance
    elif sign in (ast.Add, ast.Sub):
        is_chance = one.is_chance or other.is_chance
    else:
        currency = "" if other.currency else one.currency
        is_chance = one.is_chance and not other.is_chance
    return Measure(Fraction(amount), currency, is_chance and not currency)


def _whole_of(number: int, currency: str) -> Figure:
    return Money(number, currency) if currency else number
