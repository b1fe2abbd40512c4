"""Compares a student's answer with the right one, and with the likely mistakes."""

from collections.abc import Mapping
from typing import Any

import numpy as np


class UnansweredError(Exception):
    """The exercise still has its `...`."""


class WrongError(Exception):
    """The answer is wrong. The message says why, without giving the right answer away."""


def answered(value: Any) -> Any:
    if value is ...:
        raise UnansweredError
    return value


def call(function: Any, *arguments: object) -> Any:
    try:
        value = function(*arguments)
    except Exception as error:
        raise WrongError(f"Calling it raised {type(error).__name__}: {error}") from error
    if value is None:
        raise WrongError("It returned nothing.")
    return answered(value)


def expect(
    answer: Any, right: Any, hint: str, slips: Mapping[str, Any] = {}, within: float = 1e-6
) -> None:
    """Check a number or an array. `slips` maps each explanation to the wrong answer it fits."""
    try:
        given = np.real_if_close(np.asarray(answer)).astype(float)
    except (TypeError, ValueError):
        raise WrongError(f"It should be made of numbers, not {type(answer).__name__}.") from None

    def equals(other: Any) -> bool:
        return given.shape == np.shape(other) and np.allclose(given, other, within, 1e-9)

    if equals(right):
        return
    for reason, slip in slips.items():
        if equals(slip):
            raise WrongError(reason)
    if given.shape != np.shape(right):
        raise WrongError(f"It should have the shape {np.shape(right)}, not {given.shape}.")
    raise WrongError(hint)
