"""Each seat's chance of winning, in positions with no decision open but a roll or a turn's end."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from monopoly_panel.engine.state import State
from monopoly_panel.odds.winning.features import features
from monopoly_panel.odds.winning.network import chances_from, layers, trained
from monopoly_panel.odds.winning.positions import Positions, Style, row_of

Chances = NDArray[np.float64]
BATCH = 128  # more at once is no quicker, and would take more memory


def estimate(
    states: Sequence[State], holdouts: Collection[int] = (), style: Style = Style.UNKNOWN
) -> Chances:
    """Winning chances, indexed by position and seat. The positions must be from one game.

    One call for many positions is much cheaper than a call for each. Every seat is expected to
    trade, except those in `holdouts`.
    """
    first, weights = states[0], trained()
    chances = np.zeros((len(states), len(first.players)))
    alike = defaultdict[int, list[tuple[int, list[int], list[int]]]](list)
    for at, state in enumerate(states):
        if state.winner is None:
            seats, row = row_of(state, holdouts, style)
            alike[len(seats)].append((at, seats, row))
        else:
            chances[at, state.winner] = 1
    for listed in alike.values():
        for start in range(0, len(listed), BATCH):
            numbers, orders, rows = zip(*listed[start : start + BATCH], strict=True)
            seen = features(Positions(rows), first.board, first.settings)
            chances[np.array(numbers)[:, None], orders] = chances_from(
                weights, layers(weights, *seen)
            )
    chances /= chances.sum(1, keepdims=True)
    return chances
