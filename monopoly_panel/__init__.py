"""Monopoly on the streets of Dhaka, for Jupyter notebooks and the browser.

Play, in a notebook. To serve any of these, add `.servable()`, or run `monopoly-panel`.

    import monopoly_panel as mp

    mp.play()                                   # the whole app
    table = mp.play(["Asha", mp.Bot("hard")])   # straight to a table
    mp.learn()                                  # the lessons
    mp.review(table.game)                       # who was winning, and the worst decisions

Build a table of your own, from Panel objects that follow `table.model`:

    pn.Row(mp.BoardView(table), pn.Column(mp.Controls(table), mp.PlayersView(table)))

Use the engine, which loads no Panel:

    game = mp.Game(["Asha", "Rafi"], seed=7)
    game.apply("roll")
    game.rent("Banani")
    mp.win_chances(game)
    mp.advise(game)
    game.to_html("game.html")
    mp.simulate(["hard", "normal"], games=100)
    mp.tournament([my_bot, "hard", "normal"], games=100).standings

`help(mp.play)` and the like say more.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.settings import Settings
from monopoly_panel.errors import BoardError, IllegalAction, SaveError
from monopoly_panel.formats.board_reader import Board
from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game
from monopoly_panel.lab.rl.entry import env

if TYPE_CHECKING:
    from monopoly_panel.analysis.odds import landing_odds, transition_matrix
    from monopoly_panel.analysis.simulation import simulate
    from monopoly_panel.analysis.study import BotError
    from monopoly_panel.coach.advice import advise
    from monopoly_panel.coach.chances import win_chances
    from monopoly_panel.lab.contest.tournament import tournament
    from monopoly_panel.ui.entry import edit_board, learn, play, replay, review, show_odds
    from monopoly_panel.ui.views import BoardView, ChancesView, Controls, LogView, PlayersView

__version__ = "2.0.0"
__all__ = [
    "Action",
    "Board",
    "BoardError",
    "BoardView",
    "Bot",
    "BotError",
    "Bundle",
    "ChancesView",
    "Controls",
    "Game",
    "IllegalAction",
    "LogView",
    "PlayersView",
    "SaveError",
    "Settings",
    "advise",
    "edit_board",
    "env",
    "landing_odds",
    "learn",
    "load_board",
    "play",
    "replay",
    "review",
    "show_odds",
    "simulate",
    "tournament",
    "transition_matrix",
    "win_chances",
]

# These take a while to import, so only those who use them wait.
_LATER = dict.fromkeys(
    ("edit_board", "learn", "play", "replay", "review", "show_odds"), "ui.entry"
) | {
    "BoardView": "ui.views",
    "BotError": "analysis.study",
    "ChancesView": "ui.views",
    "Controls": "ui.views",
    "LogView": "ui.views",
    "PlayersView": "ui.views",
    "advise": "coach.advice",
    "landing_odds": "analysis.odds",
    "simulate": "analysis.simulation",
    "tournament": "lab.contest.tournament",
    "transition_matrix": "analysis.odds",
    "win_chances": "coach.chances",
}


def __getattr__(name: str) -> Any:
    if name in _LATER:
        return getattr(import_module(f"monopoly_panel.{_LATER[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
