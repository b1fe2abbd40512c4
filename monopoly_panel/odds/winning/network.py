"""The network. Every player goes through the same layers, and gets a score.

A player's score can only rise with their means, as every weight on that path is positive. So more
cash never lowers a winning chance. The layout, beside the average of the rivals', sets the biases.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from monopoly_panel.odds.winning.positions import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
# In standard deviations. A board unlike any in training is treated as the nearest that was.
MOST_UNUSUAL = 8
Weights = Mapping[str, Floats]


@cache
def trained() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def of_others(values: Floats) -> Floats:
    average: Floats = (values.sum(1, keepdims=True) - values) / np.float32(values.shape[1] - 1)
    return average


class Layers(NamedTuple):
    means: Floats
    layout: Floats
    context: Floats  # what the layout comes to, for the player and for the average rival
    first: Floats
    second: Floats


def _scaled(weights: Weights, name: str, values: Floats) -> Floats:
    scaled = (values - weights[f"{name}_mean"]) / weights[f"{name}_spread"]
    return np.minimum(np.maximum(scaled, -MOST_UNUSUAL), MOST_UNUSUAL)


def _bent(values: Floats) -> Floats:
    """Half of the units keep what is above zero, and half what is below, to bend both ways."""
    half = values.shape[-1] // 2
    np.maximum(values[..., :half], 0, out=values[..., :half])
    np.minimum(values[..., half:], 0, out=values[..., half:])
    return values


def layers(weights: Weights, means: Floats, layout: Floats) -> Layers:
    means, layout = _scaled(weights, "means", means), _scaled(weights, "layout", layout)
    # One product per position. A single large one would start threads on a busy server.
    own = np.maximum(layout @ weights["layout"] + weights["layout_bias"], 0)
    context = np.concatenate([own, of_others(own)], -1)
    first, second = (
        context @ weights[f"{name}_context"] + weights[f"{name}_bias"]
        for name in ("first", "second")
    )
    first = _bent(first + means @ weights["first"])
    return Layers(means, layout, context, first, _bent(second + first @ weights["second"]))


def chances_from(weights: Weights, passed: Layers) -> Floats:
    scores = passed.second @ weights["score"] + passed.means @ weights["direct"]
    scores += passed.context @ weights["score_context"]
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = powers / powers.sum(1, keepdims=True)
    return chances
