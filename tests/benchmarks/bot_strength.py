"""How often each level wins: `python -m tests.benchmarks.bot_strength [GAMES]`."""

import sys
import time

import monopoly_panel as mp
from tests.benchmarks.rivals import RIVALS
from tests.support.games import NAMES

NEVER_TRADES = RIVALS["NeverTrades"]
MATCHES = [
    ["hard", *["normal"] * 3],
    ["normal", *["easy"] * 3],
    ["hard", *[RIVALS["PaysWell"]] * 3],
    ["hard", *[RIVALS["MortgagesAll"]] * 3],
    ["hard", NEVER_TRADES, "normal", "normal"],
    ["hard", *[NEVER_TRADES] * 3],
]


def decision_times(games=20):
    bot, times = mp.Bot("hard"), []
    for seed in range(games):
        game = mp.Game(NAMES[: 4 + 4 * (seed % 2)], seed=seed)
        while game.waiting_on is not None and game.state.turns <= 1000:
            began = time.perf_counter()
            action = bot.choose(game)
            times.append(1000 * (time.perf_counter() - began))
            game.apply(action)
    return sorted(times)


def main(games=2000):
    times = decision_times()
    print(
        f"a hard decision: 99% within {times[len(times) * 99 // 100]:.1f} ms, worst"
        f" {times[-1]:.0f} ms"
    )
    for players in MATCHES:
        for board in ("dhaka", "classic"):
            result = mp.simulate(players, games, board, seed=2026, workers=2, progress=False)
            (low, high), names = result.intervals[0], ", ".join(result.names)
            print(
                f"{board}: {names}: {result.win_rates[0]:.1%} ({low:.1%} to {high:.1%}),", end=" "
            )
            print(f"{result.unfinished / games:.1%} unfinished", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
