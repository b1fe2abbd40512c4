"""Tunes the hard bot by self-play: `python -m tools.tune_hard [GAMES] [PASSES]`.

It tries each number of `Tuning` higher and lower, on the same dice, at each table of
`tools/sparring.py`. A change is kept if it wins more there, and again on other dice. Each one is
printed, to be copied into `bots/outlook.py`.
"""

import sys
from dataclasses import fields, replace
from functools import cache
from itertools import product

import monopoly_panel as mp
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.outlook import Tuning
from tests.support.bots import StrategyBot
from tools.sparring import TABLES

FACTORS = (1.5, 0.65)
# A smaller gain than this is more likely luck.
MIN_GAIN = 0.005
MAX_TURNS = 600


@cache
def win_rate(tuning: Tuning, games: int, seed: int) -> float:
    matches = list(product(TABLES, ("dhaka", "classic")))
    results = [
        mp.simulate(
            [StrategyBot(Hard, tuning=tuning), *rivals],
            games // len(matches),
            board,
            seed * len(matches) + at,
            MAX_TURNS,
            workers=2,
            progress=False,
        )
        for at, (rivals, board) in enumerate(matches)
    ]
    return sum(result.win_rates[0] for result in results) / len(results)


def main(games: int = 2000, passes: int = 1) -> None:
    best = Tuning()
    for seeds in ((2 * at, 2 * at + 1) for at in range(passes)):
        print(f"{win_rate(best, games, seeds[0]):.1%} {best}", flush=True)
        for field in fields(best):
            for factor in FACTORS:
                trial = replace(best, **{field.name: round(getattr(best, field.name) * factor, 3)})
                gains = (
                    win_rate(trial, games, seed) - win_rate(best, games, seed) for seed in seeds
                )
                if all(gain > MIN_GAIN for gain in gains):
                    best = trial
                    print(f"{win_rate(best, games, seeds[0]):.1%} {best}", flush=True)
                    break


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
