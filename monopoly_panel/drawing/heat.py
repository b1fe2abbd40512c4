"""Numbers for the spaces, as a heat map."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.names import position_in
from monopoly_panel.fields import Field
from monopoly_panel.text.language import Language


def read_position(value: Any, name: str, board: Board) -> int:
    return position_in(Field(value, name), board)


def read_values(values: Any, board: Board) -> dict[int, float]:
    """Read a number per space, or a mapping or Series by position or name. NaN is a gap."""
    if values is None:
        return {}
    if hasattr(values, "items"):
        pairs = list(values.items())
    elif len(pairs := list(enumerate(values))) not in (0, SIZE):
        raise ValueError(f"values: give one for each of the {SIZE} spaces, not {len(pairs)}.")
    # pandas has a gap of its own, which is known here by its name so as not to import pandas.
    pairs = [(at, value) for at, value in pairs if type(value).__name__ != "NAType"]
    for position, value in pairs:
        if value is not None and not isinstance(value, Real):
            raise ValueError(f"values: the one at {position!r} is not a number: {value!r}.")
    return {
        read_position(position, "values", board): float(value)
        for position, value in pairs
        if value is not None and math.isfinite(value)
    }


def heat_map(say: Language, values: Mapping[int, float]) -> dict[str, Any]:
    """Each space's heat, from 0 to 1, and its label; and the labels of the scale's two ends."""
    if not values:
        return {}
    ranked = sorted(values.values())
    low, high = ranked[len(ranked) // 10], ranked[-1]
    # One space far above the rest, as Jail is, would drown their differences.
    if len(ranked) > SIZE // 2 and 0 < ranked[-2] - low < (high - low) / 1.5:
        high = ranked[-2]
    if low == high or len(ranked) < SIZE:  # a gap is white, and stands for nothing
        low = min(0, ranked[0])
    are_shares = ranked[0] >= 0 and ranked[-1] <= 1 and any(value % 1 for value in ranked)

    def label(value: float) -> str:
        return say.percent(value, 1) if are_shares else say.number(_rounded(value))

    return {
        "heat": {
            at: round(min(1, max(0, value - low) / (high - low or 1)), 2)
            for at, value in values.items()
        },
        "labels": {at: label(value) for at, value in values.items()},
        "legend": ["≤ " * (ranked[0] < low) + label(low), "≥ " * (ranked[-1] > high) + label(high)],
    }


def _rounded(value: float) -> float:
    return round(value) if abs(value) >= 100 or value % 1 == 0 else round(value, 2)
