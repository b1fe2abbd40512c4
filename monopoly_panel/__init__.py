"""Monopoly on the streets of Dhaka, for Jupyter notebooks and the browser."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from monopoly_panel.analysis.odds import landing_odds
from monopoly_panel.analysis.simulation import simulate
from monopoly_panel.analysis.study import BotError
from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.errors import BoardError, IllegalAction, SaveError
from monopoly_panel.engine.settings import Settings
from monopoly_panel.game import Game
from monopoly_panel.storage.boards import load_board

if TYPE_CHECKING:
    from monopoly_panel.ui.entry import edit_board, learn, play, replay, show_odds

__all__ = [
    "Action",
    "Board",
    "BoardError",
    "Bot",
    "BotError",
    "Bundle",
    "Game",
    "IllegalAction",
    "SaveError",
    "Settings",
    "edit_board",
    "landing_odds",
    "learn",
    "load_board",
    "play",
    "replay",
    "show_odds",
    "simulate",
]

# These need Panel, which the engine's users should not have to wait for.
_INTERFACE = ("edit_board", "learn", "play", "replay", "show_odds")


def __getattr__(name: str) -> Any:
    if name in _INTERFACE:
        return getattr(import_module("monopoly_panel.ui.entry"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
