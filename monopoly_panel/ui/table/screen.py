"""The app's table, made of the four public views."""

from typing import Any

from monopoly_panel.drawing.looks import look_of
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.views.controls import Controls
from monopoly_panel.ui.views.log import LogView
from monopoly_panel.ui.views.players import PlayersView
from monopoly_panel.ui.visit import Visit


class TableScreen(Screen):
    def __init__(self, visit: Visit, commands: Commands) -> None:
        super().__init__(visit)
        table = self.table = commands.table
        look: dict[str, Any] = {"language": self.say.code, "margin": 0}
        self.board = self.adopt(BoardView(table, css_classes=["stage"], max_width=None, **look))
        self.controls = self.adopt(
            Controls(table, commands=commands, css_classes=["playing"], **look)
        )
        players = self.adopt(PlayersView(table, **look))
        log = self.adopt(LogView(table, css_classes=["log"], height=None, **look))
        self.commands = commands
        self.board.on_click(commands.press_space)
        players.on_click(commands.press_player)
        self.side = box("side", *self.controls.beside, players, log)
        self.layout = box("table", self.board, self.controls, self.side)

    @follows("table.board")
    def _take_on_the_look(self) -> None:
        self.publish(colours=look_of(self.table.board).page_style)

    @follows("commands.picked", on_init=False)
    def _mark_picked(self) -> None:
        self.board.highlight = self.commands.picked

    @property
    def move_shown(self) -> int:
        return int(self.table.moves)
