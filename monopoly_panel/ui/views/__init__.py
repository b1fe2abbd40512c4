"""The public views. The app's own table is made of them."""

from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.views.chances import ChancesView
from monopoly_panel.ui.views.controls import Controls
from monopoly_panel.ui.views.log import LogView
from monopoly_panel.ui.views.players import PlayersView

__all__ = ["BoardView", "ChancesView", "Controls", "LogView", "PlayersView"]
