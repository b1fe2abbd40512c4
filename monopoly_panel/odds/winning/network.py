"""The network. Each player goes through the same layers, beside the average of the others."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from monopoly_panel.odds.winning.positions import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
LAYERS = 3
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


def layers(weights: Weights, features: Floats) -> list[Floats]:
    """What goes into each layer, and what comes out of the last."""
    values = np.clip((features - weights["mean"]) / weights["spread"], -MOST_UNUSUAL, MOST_UNUSUAL)
    passed = []
    for layer in range(LAYERS):
        passed.append(np.concatenate([values, of_others(values)], -1) if layer else values)
        # One product per position. A single large one would start threads on a busy server.
        values = np.maximum(passed[-1] @ weights[f"w{layer}"] + weights[f"b{layer}"], 0)
    return [*passed, values]


def chances_from(weights: Weights, passed: list[Floats]) -> Floats:
    scores = passed[-1] @ weights["score"] + passed[0] @ weights["direct"]
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: Floats = powers / powers.sum(1, keepdims=True)
    return chances
