"""How often each level wins: `python -m tests.benchmarks.bot_strength [GAMES] [PART ...]`."""

import sys
import time

import monopoly_panel as mp
from monopoly_panel.text.settings import HOUSE_RULES
from tests.benchmarks import rivals, strangers
from tests.support.boards import odd_board, remixed_board
from tests.support.bots import StrategyBot
from tests.support.games import NAMES

LADDER = [["hard", *["normal"] * 3], ["normal", *["easy"] * 3]]
MINDS = ("NeverTrades", "PaysWell", "MortgagesAll")


def rate(players, games, board, settings=None):
    result = mp.simulate(players, games, board, 2026, workers=2, settings=settings, progress=False)
    low, high = result.intervals[0]
    unfinished = result.unfinished / games
    return f"{result.win_rates[0]:.1%} ({low:.1%} to {high:.1%}), {unfinished:.1%} unfinished"


def report(players, games, settings=None):
    names = ", ".join(getattr(player, "name", player) for player in players)
    rates = (f"{board} {rate(players, games, board, settings)}" for board in ("dhaka", "classic"))
    print(names, *rates, sep=" | ", flush=True)


def levels(games):
    for players in (*LADDER, [strangers.Child(), "easy"], [strangers.Child(), "hard"]):
        report(players, games)


def expert(games):
    report(["expert", *["hard"] * 3], games)


def duels(games):
    """Of 20 rounds, against a normal bot that never trades."""
    for level in ("hard", "expert"):
        report([level, StrategyBot(rivals.NeverTrades)], games, {"round_limit": 20})


def against(games, never_trades, pays_well, mortgages_all, level="hard"):
    for table in (
        [pays_well] * 3,
        [mortgages_all] * 3,
        [never_trades, pays_well, mortgages_all],
        [never_trades],
    ):
        report([level, *table], games)


def cousins(games):
    bots = [StrategyBot(getattr(rivals, mind)) for mind in MINDS]
    against(games, *bots)
    report(["hard", *bots[:1] * 3], games)


def outsiders(games):
    bots = [getattr(strangers, mind)() for mind in MINDS]
    for bot in bots:
        report([bot, *["normal"] * 3], games)
    against(games, *bots)


def expert_outsiders(games):
    against(games, *(getattr(strangers, mind)() for mind in MINDS), "expert")


def variants(games):
    """A tenth of the games for each house rule, and for each of ten custom boards."""
    # On Classic, as scaled bids change nothing on Dhaka.
    cases = [(rule, "classic", {rule: True}) for rule in HOUSE_RULES]
    cases += [("no auctions", "classic", {"auctions": False})]
    cases += [("30 rounds", "classic", {"round_limit": 30})]
    cases += [(f"custom board {seed}", remixed_board(seed), None) for seed in range(10)]
    for name, board, settings in cases:
        rates = (
            f"{players[0]} {rate(players, games // 10, board, settings)}" for players in LADDER
        )
        print(name, *rates, sep=" | ", flush=True)


def decisions(games):
    for level in ("hard", "expert"):
        time_decisions(level, games)


def time_decisions(level, games):
    """A hundredth of the games, at tables of four and eight, half of them on custom boards."""
    bot, times = mp.Bot(level), []
    for seed in range(games // 100):
        board = ("dhaka", "classic", remixed_board(seed), odd_board(seed))[seed // 2 % 4]
        game = mp.Game(NAMES[: 4 + 4 * (seed % 2)], board, seed)
        while game.waiting_on is not None and game.state.turns <= 1000:
            began = time.perf_counter()
            action = bot.choose(game)
            times.append(1000 * (time.perf_counter() - began))
            game.apply(action)
    times.sort()
    most = times[len(times) * 99 // 100]
    print(f"{level} decides 99% within {most:.1f} ms, all {times[-1]:.0f} ms")


PARTS = {
    part.__name__: part
    for part in (decisions, levels, variants, cousins, outsiders, expert, duels, expert_outsiders)
}


def main(games=2000, *parts):
    for name in parts or PARTS:
        print(f"# {name}", flush=True)
        PARTS[name](int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
