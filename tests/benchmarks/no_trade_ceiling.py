"""How far a player who cannot lose gets against three that never trade.

`python -m tests.benchmarks.no_trade_ceiling [GAMES]`. Bare rents are far below the salary, so a win
nearly always takes a whole colour group. This gives one player unlimited cash to chase one and to
build on it, and counts how often even that is enough.
"""

import sys

import monopoly_panel as mp
from monopoly_panel.analysis.result import wilson_interval
from monopoly_panel.engine.board import HOTEL
from tests.benchmarks.rivals import NeverTrades
from tests.support.bots import StrategyBot
from tests.support.games import NAMES


class Tycoon:
    """It takes every street of a group still open to it, and auctions the rest to drain rivals."""

    def choose(self, game):
        state, seat = game.state, game.waiting_on
        if game.phase in ("buy", "auction"):
            position = state.auction.position if state.auction else state.for_sale
            group = game.board.family[position]
            is_open = all(state.owners[at] in (None, seat) for at in group)
            wanted = is_open and group in game.board.groups
            if game.phase == "buy":
                return mp.Action(seat, "buy" if wanted else "auction")
            return mp.Action(seat, "bid", step=100) if wanted else mp.Action(seat, "pass")
        for group in game.state.players[seat].groups:
            for at in sorted(group):
                if at in state.mortgaged:
                    return mp.Action(seat, "unmortgage", at)
            if state.buildings[site := min(group, key=state.buildings.__getitem__)] < HOTEL:
                return mp.Action(seat, "build", site)
        if game.phase == "roll" and game.state.players[seat].in_jail:
            return mp.Action(seat, "pay_bail")
        return mp.Action(seat, "roll" if game.phase == "roll" else "end_turn")


def play(board, seed):
    """Whether the tycoon gets a whole group, and whether it wins."""
    seat, tycoon, rival = seed % 4, Tycoon(), StrategyBot(NeverTrades)
    players = [{"name": name} for name in NAMES[:4]]
    players[seat]["cash"] = 10**9
    game = mp.Game.from_scenario({"board": board, "players": players, "seed": seed})
    while game.waiting_on is not None and game.state.turns <= 1000:
        game.apply((tycoon if game.waiting_on == seat else rival).choose(game))
    return bool(game.state.players[seat].groups), game.winner == seat


def share(outcomes):
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    return f"{sum(outcomes) / len(outcomes):.1%} ({low:.1%} to {high:.1%})"


def main(games=2000):
    for board in ("dhaka", "classic"):
        groups, wins = zip(*(play(board, seed) for seed in range(games)), strict=True)
        print(f"{board}: a whole group in {share(groups)}, a win in {share(wins)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
