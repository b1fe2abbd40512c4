"""Learns the winning chances from self-play: `python -m tools.train_chances [TABLES]`.

It rewrites the weights. A position's target blends the next position's estimate with the result
(TD-lambda), as the result alone is mostly dice.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from monopoly_panel.engine.state import MAX_PLAYERS
from monopoly_panel.odds.winning.features import features
from monopoly_panel.odds.winning.network import (
    WEIGHTS_FILE,
    chances_from,
    layers,
    of_others,
)
from monopoly_panel.odds.winning.positions import Positions
from tools.self_play import play_table

TABLES = 8500
CONTEXT, FIRST, SECOND = 40, 64, 32  # the layers' widths
POSITIVE = ("first", "second", "score", "direct")
EPOCHS, BATCH = 10, 512
RATE, DECAY, LAMBDA = 3e-3, 0.02, 0.6


class Samples:
    """Every sampled position, each game's in order. Those of as many players share an array."""

    def __init__(self, tables):
        found, winners, left = defaultdict(list), [], []
        for table in tables:
            alike = defaultdict(list)
            for winner, samples in table.games:
                for at, (seats, row) in enumerate(samples):
                    alike[len(seats)].append((len(winners), seats, row))
                    winners.append(winner)
                    left.append(len(samples) - 1 - at)
            for players, listed in alike.items():
                numbers, seats, rows = zip(*listed, strict=True)
                seen = features(Positions(rows), table.board, table.settings)
                found[players].append((numbers, seats, *(part.astype(np.float16) for part in seen)))
        self.parts = [
            [*map(np.concatenate, zip(*batches, strict=True))] for batches in found.values()
        ]
        self.results = np.eye(MAX_PLAYERS, dtype=np.float32)[winners]
        self.left = np.array(left)

    def batches(self, dice):
        cuts = [
            (part, chosen)
            for part in self.parts
            for chosen in np.array_split(dice.permutation(len(part[0])), 1 + len(part[0]) // BATCH)
        ]
        for at in dice.permutation(len(cuts)):
            (numbers, seats, *seen), chosen = cuts[at]
            inputs = [part[chosen].astype(np.float32) for part in seen]
            yield (numbers[chosen, None], seats[chosen]), inputs

    def targets(self, estimates):
        targets = self.results.copy()
        for steps in range(1, self.left.max() + 1):
            at = np.flatnonzero(self.left == steps)
            targets[at] = (1 - LAMBDA) * estimates[at + 1] + LAMBDA * targets[at + 1]
        return targets


def flat(values):
    return values.reshape(-1, values.shape[-1])


def first_weights(samples, dice):
    weights = {}
    for at, name in enumerate(("means", "layout"), start=2):
        seen = np.concatenate([flat(part[at][::20]) for part in samples.parts])
        weights[f"{name}_mean"], weights[f"{name}_spread"] = (
            seen.mean(0, float),
            seen.std(0, float) + 0.01,
        )
    means, layout = len(weights["means_mean"]), len(weights["layout_mean"])
    weights |= {"layout": dice.normal(0, layout**-0.5, (layout, CONTEXT))}
    for name, inputs, width in (("first", means, FIRST), ("second", FIRST, SECOND)):
        # Few inputs each, or all the units would start out alike.
        weights[name] = 0.3 * dice.random((inputs, width)) * (dice.random((inputs, width)) < 0.12)
        weights[f"{name}_context"] = dice.normal(0, 0.08, (2 * CONTEXT, width))
        weights[f"{name}_bias"] = dice.normal(0, 0.3, width)
    weights |= {"layout_bias": np.zeros(CONTEXT), "score_context": np.zeros(2 * CONTEXT)}
    weights |= {"score": np.full(SECOND, 0.05), "direct": np.zeros(means)}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def gradients(weights, passed, errors):
    """Of the cross-entropy, where `errors` are the chances less their targets."""
    means, layout, context, first, second = map(flat, passed)
    shape, errors = errors.shape, errors.ravel()
    to_second = errors[:, None] * weights["score"] * (second != 0)
    to_first = to_second @ weights["second"].T * (first != 0)
    to_context = to_first @ weights["first_context"].T + to_second @ weights["second_context"].T
    to_context += errors[:, None] * weights["score_context"]
    own, others = np.split(to_context.reshape(*shape, -1), 2, -1)
    to_layout = flat(own + of_others(others)) * (context[:, :CONTEXT] > 0)
    slopes = {"score": errors @ second, "direct": errors @ means, "score_context": errors @ context}
    for name, inputs, back in (
        ("second", first, to_second),
        ("first", means, to_first),
        ("layout", layout, to_layout),
    ):
        slopes[name], slopes[f"{name}_bias"] = inputs.T @ back, back.sum(0)
        if name != "layout":
            slopes[f"{name}_context"] = context.T @ back
    return slopes


class AdamW:
    def __init__(self, weights):
        self.weights, self.steps = weights, 0
        self.first, self.second = defaultdict(float), defaultdict(float)

    def step(self, slopes, rate):
        self.steps += 1
        rate *= min(1, self.steps / 200)
        for name, slope in slopes.items():
            self.first[name] = 0.9 * self.first[name] + 0.1 * slope
            self.second[name] = 0.995 * self.second[name] + 0.005 * slope**2
            change = self.first[name] / (np.sqrt(self.second[name]) + 1e-6)
            self.weights[name] -= rate * (change + DECAY * self.weights[name])
            if name in POSITIVE:
                np.maximum(self.weights[name], 0, out=self.weights[name])


def train(samples, epochs=EPOCHS):
    dice = np.random.default_rng(0)
    weights = first_weights(samples, dice)
    optimiser, targets = AdamW(weights), samples.results
    for epoch in range(epochs):
        estimates = np.zeros_like(targets)
        for where, seen in samples.batches(dice):
            passed = layers(weights, *seen)
            estimates[where] = chances = chances_from(weights, passed)
            slopes = gradients(weights, passed, (chances - targets[where]) / BATCH)
            optimiser.step(slopes, RATE * (1 - epoch / epochs) ** 2)
        targets = samples.targets(estimates)
        brier = ((estimates - samples.results) ** 2).sum(1).mean()
        print(f"epoch {epoch + 1}: Brier score {brier:.4f} on the training games", flush=True)
    return weights


def main(tables=TABLES):
    with ProcessPoolExecutor() as pool:
        samples = Samples(pool.map(play_table, range(int(tables))))
    weights = train(samples)
    np.savez_compressed(
        WEIGHTS_FILE, **{key: array.astype(np.float16) for key, array in weights.items()}
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
