"""How good the winning chances are: `python -m tests.benchmarks.chances [GAMES] [PART ...]`.

The Brier score is the squared error summed over seats, on fresh games, at the start of five turns.
"""

import sys
import time
from itertools import islice

import numpy as np

import monopoly_panel as mp
from tests.benchmarks import strangers
from tests.support.blunders import finds_all, planted_games
from tests.support.boards import remixed_board
from tests.support.games import NAMES

TURNS = (21, 41, 61, 81, 121)


def positions(bots, games, board="dhaka", settings=None, first_seed=7_000_000):
    """Those of games that end within 1,000 turns, each with its winner."""
    for seed in range(first_seed, first_seed + games):
        game = mp.Game(
            NAMES[: len(bots)], board(seed) if callable(board) else board, seed, settings
        )
        seen = {}
        while game.waiting_on is not None and game.state.turns <= 1000:
            if game.state.turns in TURNS and game.state.turns not in seen:
                seen[game.state.turns] = game.public_copy()
            game.apply(bots[(game.waiting_on + seed) % len(bots)].choose(game))
        if game.winner is not None:
            yield from ((position, game.winner) for position in seen.values())


def by_worth(game):
    cubes = np.array([game.net_worth(seat) ** 3 for seat in range(len(game.players))], float)
    return cubes / cubes.sum()


def judged(found, guess=mp.win_chances):
    """The Brier score, and how far the worst tenth is from what came true."""
    guesses = np.array([guess(game) for game, _ in found])
    results = np.eye(guesses.shape[1])[[winner for _, winner in found]]
    tenths = np.minimum(9, (10 * guesses).astype(int))
    worst = max(abs((guesses - results)[tenths == tenth].mean()) for tenth in np.unique(tenths))
    return ((guesses - results) ** 2).sum(1).mean(), worst


def report(name, found):
    found = [*found]
    brier, worst = judged(found)
    print(
        f"{name}: {brier:.3f}, worst tenth off by {100 * worst:.1f} points;"
        f" net worth cubed {judged(found, by_worth)[0]:.3f}; {len(found)} positions",
        flush=True,
    )
    return found


def normal(games):
    found = report("four normal bots", positions([mp.Bot()] * 4, games))
    began = time.perf_counter()
    for game, _ in found[:1000]:
        mp.win_chances(game)
    print(f"an answer takes {1000 * (time.perf_counter() - began) / len(found[:1000]):.2f} ms")


def others(games):
    """A quarter of the games for each."""
    kinds = (strangers.Regular, strangers.PaysWell, strangers.MortgagesAll, strangers.Child)
    bot, games = mp.Bot(), games // 4
    report("four independent bots", positions([kind() for kind in kinds], games))
    report("two normal bots", positions([bot] * 2, games))
    report("eight normal bots", positions([bot] * 8, games))
    report("20 rounds", positions([bot] * 4, games, "classic", {"round_limit": 20}))
    report("unseen boards", positions([bot] * 4, games, lambda seed: remixed_board(seed % 10)))


def reviews(_games):
    """Of ten games that last 150 turns, by bots that make mistakes."""
    bots, times = [mp.Bot(level) for level in ("easy", "normal", "easy", "normal")], []
    for seed in range(1000):
        game = mp.Game(NAMES[:4], seed=seed)
        while game.waiting_on is not None and game.state.turns <= 150:
            game.apply(bots[game.waiting_on].choose(game))
        if game.winner is None:
            began = time.perf_counter()
            found = len(mp.review(game, progress=False).mistakes)
            times.append((round(time.perf_counter() - began, 1), found))
        if len(times) == 10:
            break
    print("seconds for a review, with its mistakes:", *sorted(times))


def blunders(_games):
    """Of 50 games with three planted blunders each."""
    games = islice(planted_games(), 50)
    found = [finds_all(mp.review(game, progress=False), moves) for game, moves in games]
    print(f"all three are in the top three in {sum(map(all, found))} of {len(found)} games")


def advice(_games):
    times = []
    for game, _ in islice(planted_games(), 3):
        for move in range(len(game.history)):
            position, began = game.rewound(move), time.perf_counter()
            mp.advise(position)
            times.append(time.perf_counter() - began)
    print(f"advice takes {np.median(times):.2f} s, and at most {max(times):.2f} s, of {len(times)}")


def main(games=4000, *parts):
    for part in (normal, others, reviews, blunders, advice):
        if part.__name__ in parts or not parts:
            part(int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
