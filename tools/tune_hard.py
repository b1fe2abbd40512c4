"""Tunes the hard bot by self-play: `python -m tools.tune_hard [GAMES] [PASSES]`.

It tries each number of `Tuning` higher and lower, on the same dice, against two normal bots and
the hard bot as it is. It prints each improvement, to be copied into `bots/outlook.py`.
"""

import sys
from dataclasses import fields, replace

import monopoly_panel as mp
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.outlook import Tuning
from tests.support.bots import StrategyBot

FACTORS = (1.6, 0.6)
# A smaller gain than this is more likely luck.
LEAST_GAIN = 0.01


def win_rate(tuning: Tuning, games: int, seed: int) -> float:
    players = [StrategyBot(Hard, tuning=tuning), "normal", "hard", "normal"]
    results = [
        mp.simulate(players, games // 2, board, seed, workers=2, progress=False)
        for board in ("dhaka", "classic")
    ]
    return sum(result.wins[0] for result in results) / games


def main(games: int = 1000, passes: int = 1) -> None:
    best = Tuning()
    for seed in range(passes):
        record = win_rate(best, games, seed)
        print(f"{record:.1%} {best}", flush=True)
        for field in fields(best):
            for factor in FACTORS:
                trial = replace(best, **{field.name: round(getattr(best, field.name) * factor, 3)})
                if (rate := win_rate(trial, games, seed)) > record + LEAST_GAIN:
                    best, record = trial, rate
                    print(f"{record:.1%} {best}", flush=True)
                    break


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
