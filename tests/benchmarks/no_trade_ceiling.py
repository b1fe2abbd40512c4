"""How far any bot could get against three that never trade.

`python -m tests.benchmarks.no_trade_ceiling [GAMES]`. Bare rents are far below the salary, so a win
takes a whole colour group. This gives one player unlimited cash to chase one, and counts how often
even that is enough.
"""

import sys

import monopoly_panel as mp
from monopoly_panel.analysis.result import wilson_interval
from monopoly_panel.engine.board import ASSETS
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
        if game.phase == "roll" and game.players[seat].in_jail:
            return mp.Action(seat, "pay_bail")
        return mp.Action(seat, "roll" if game.phase == "roll" else "end_turn")


def gets_a_group(board, seed, rival):
    seat = seed % 4
    players = [{"name": name} for name in NAMES[:4]]
    players[seat]["cash"] = 10**9
    game, tycoon = (
        mp.Game.from_scenario({"board": board, "players": players, "seed": seed}),
        Tycoon(),
    )
    while any(game.state.owners[at] is None for at in ASSETS) and game.state.turns <= 1000:
        if game.waiting_on is None:
            break
        game.apply((tycoon if game.waiting_on == seat else rival).choose(game))
    return bool(game.players[seat].groups)


def main(games=2000):
    for board in ("dhaka", "classic"):
        rival = StrategyBot(NeverTrades)
        count = sum(gets_a_group(board, seed, rival) for seed in range(games))
        low, high = wilson_interval(count, games)
        print(f"{board}: a whole group in {count / games:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
