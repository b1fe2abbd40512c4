"""Learns the winning chances from self-play: `python -m tools.train_chances [TABLES]`.

It rewrites the weights. A position's target blends the next position's estimate with the result
(TD-lambda), as the result alone is mostly dice. It is also told that a gift never hurts whoever
gets it, and never helps whoever gives it.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from monopoly_panel.engine.board import SIZE
from monopoly_panel.engine.state import MAX_PLAYERS
from monopoly_panel.odds.winning.board_arrays import arrays_of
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
EPOCHS, BATCH = 14, 512
GIFT_EVERY, GIFT_BATCH, GIFT_WEIGHT = 8, 96, 4.0
RATE, DECAY, LAMBDA = 3e-3, 0.02, 0.6


def with_gifts(rows, board, dice):
    """Some rows, the same after a random asset has changed hands, and who gave and got it."""
    rows = np.array(rows)[dice.random(len(rows)) < 1 / GIFT_EVERY]
    owners, built = rows[:, :SIZE], rows[:, SIZE : 2 * SIZE] @ arrays_of(board, False).same_family
    draws = dice.random(owners.shape) * (owners >= 0) * (built == 0)
    rows, draws = rows[draws.any(1)], draws[draws.any(1)]
    if not len(rows):
        return None
    where, players, after = (
        (np.arange(len(rows)), draws.argmax(1)),
        Positions(rows).players,
        rows.copy(),
    )
    after[where] = (rows[where] + dice.integers(1, players, len(rows))) % players
    return rows, after, np.stack([rows[where], after[where]], 1)


def inputs(rows, table):
    return [
        part.astype(np.float16) for part in features(Positions(rows), table.board, table.settings)
    ]


class Samples:
    """Every sampled position, each game's in order. Those of as many players share an array."""

    def __init__(self, tables):
        found, gifts, winners, left = defaultdict(list), defaultdict(list), [], []
        dice = np.random.default_rng(0)
        for table in tables:
            alike = defaultdict(list)
            for winner, samples in table.games:
                for at, (seats, row) in enumerate(samples):
                    alike[len(seats)].append((len(winners), seats, row))
                    winners.append(winner)
                    left.append(len(samples) - 1 - at)
            for players, listed in alike.items():
                numbers, seats, rows = zip(*listed, strict=True)
                found[players].append((numbers, seats, *inputs(rows, table)))
                if gift := with_gifts(rows, table.board, dice):
                    gifts[players].append(
                        (gift[2], *inputs(gift[0], table), *inputs(gift[1], table))
                    )
        self.parts, self.gifts = (
            [[*map(np.concatenate, zip(*batches, strict=True))] for batches in kept.values()]
            for kept in (found, gifts)
        )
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
            values = [part[chosen].astype(np.float32) for part in seen]
            yield (numbers[chosen, None], seats[chosen]), values

    def gift_batch(self, dice):
        sizes = np.array([len(part[0]) for part in self.gifts])
        parties, *seen = self.gifts[dice.choice(len(sizes), p=sizes / sizes.sum())]
        chosen = dice.integers(len(parties), size=GIFT_BATCH)
        both = (np.concatenate([seen[at][chosen], seen[at + 2][chosen]]) for at in (0, 1))
        return parties[chosen], [part.astype(np.float32) for part in both]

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
    for name, count, width in (("first", means, FIRST), ("second", FIRST, SECOND)):
        # Few inputs each, or all the units would start out alike.
        weights[name] = 0.3 * dice.random((count, width)) * (dice.random((count, width)) < 0.12)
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
    for name, values, back in (
        ("second", first, to_second),
        ("first", means, to_first),
        ("layout", layout, to_layout),
    ):
        slopes[name], slopes[f"{name}_bias"] = values.T @ back, back.sum(0)
        if name != "layout":
            slopes[f"{name}_context"] = context.T @ back
    return slopes


def gift_gradients(weights, parties, seen):
    """Of the amount by which a gift lowers its receiver's log chance, or raises its giver's."""
    passed = layers(weights, *seen)
    before, after = np.split(chances_from(weights, passed), 2)
    seats = np.eye(before.shape[1], dtype=np.float32)[parties]
    changes = ((after - before)[:, None] * seats).sum(-1)
    signs = np.stack([-1.0 * (changes[:, 0] > 0), changes[:, 1] < 0], 1)[..., None]
    errors = [(signs * (chances[:, None] - seats)).sum(1) for chances in (before, after)]
    scaled = np.concatenate([-errors[0], errors[1]]) * GIFT_WEIGHT / BATCH
    return gradients(weights, passed, scaled.astype(np.float32))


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
            for name, slope in gift_gradients(weights, *samples.gift_batch(dice)).items():
                slopes[name] += slope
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
