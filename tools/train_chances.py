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
    LAYERS,
    WEIGHTS_FILE,
    chances_from,
    layers,
    of_others,
)
from monopoly_panel.odds.winning.positions import Positions
from tools.self_play import play_table

TABLES = 3000
WIDTHS = (96, 64, 48)
EPOCHS, BATCH = 14, 512
RATE, DECAY, LAMBDA = 2e-3, 0.05, 0.6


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
                found[players].append((numbers, seats, seen.astype(np.float16)))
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
            (numbers, seats, seen), chosen = cuts[at]
            yield (numbers[chosen, None], seats[chosen]), seen[chosen].astype(np.float32)

    def targets(self, estimates):
        targets = self.results.copy()
        for steps in range(1, self.left.max() + 1):
            at = np.flatnonzero(self.left == steps)
            targets[at] = (1 - LAMBDA) * estimates[at + 1] + LAMBDA * targets[at + 1]
        return targets


def first_weights(samples, dice):
    seen = np.concatenate(
        [values[::20].reshape(-1, values.shape[-1]) for *_, values in samples.parts]
    )
    weights = {"mean": seen.mean(0, float), "spread": seen.std(0, float) + 0.01}
    inputs = seen.shape[1]
    for layer, width in enumerate(WIDTHS):
        weights[f"w{layer}"] = dice.normal(0, inputs**-0.5, (inputs, width))
        weights[f"b{layer}"], inputs = np.zeros(width), 2 * width
    weights |= {"score": np.zeros(WIDTHS[-1]), "direct": np.zeros(seen.shape[1])}
    return {name: values.astype(np.float32) for name, values in weights.items()}


def gradients(weights, passed, errors):
    """Of the cross-entropy, where `errors` are the chances less their targets."""

    def flat(values):
        return values.reshape(-1, values.shape[-1])

    slopes = {
        "score": errors.ravel() @ flat(passed[-1]),
        "direct": errors.ravel() @ flat(passed[0]),
    }
    back = errors[..., None] * weights["score"]
    for layer in reversed(range(LAYERS)):
        back = flat(back * (passed[layer + 1][..., : WIDTHS[layer]] > 0))
        slopes[f"w{layer}"], slopes[f"b{layer}"] = flat(passed[layer]).T @ back, back.sum(0)
        if layer:
            own, others = np.split(
                (back @ weights[f"w{layer}"].T).reshape(passed[layer].shape), 2, -1
            )
            back = own + of_others(others)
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


def train(samples, epochs=EPOCHS):
    dice = np.random.default_rng(0)
    weights = first_weights(samples, dice)
    optimiser, targets = AdamW(weights), samples.results
    for epoch in range(epochs):
        estimates = np.zeros_like(targets)
        for where, seen in samples.batches(dice):
            passed = layers(weights, seen)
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
