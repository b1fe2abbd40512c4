"""The board component."""

from collections.abc import Callable, Sequence
from typing import Any

from monopoly_panel.engine.board import ASSETS, SIZE, Board
from monopoly_panel.models.seat import Seat
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script, source
from monopoly_panel.ui.board.scene import layout_of
from monopoly_panel.ui.parts.component import Component, Data


class BoardView(Component):
    """Draws and animates what it is given. All that it sends back is a clicked position."""

    plan = Data({}, doc="What never changes in a game: spaces, tokens and words.")
    holdings = Data({}, doc="For each owned position: owner, buildings, mortgage.")
    scene = Data({}, doc="Where things end up, and the steps that lead there.")
    timer = Data({})
    marks = Data({}, doc="Positions to highlight, or a heat map to draw.")

    _esm = script("board/draw.js", "board/board.js")

    def __init__(
        self,
        say: Language,
        board: Board,
        players: Sequence[Seat],
        on_click: Callable[[int], None] | None = None,
        every_space: bool = False,
    ) -> None:
        super().__init__(stylesheets=[source("board/board.css")], css_classes=["board-view"])
        self._on_click = on_click
        self._clickable = range(SIZE) if every_space else ASSETS if on_click else ()
        self.draw(say, board, players)

    def draw(self, say: Language, board: Board, players: Sequence[Seat]) -> None:
        self.put(plan=layout_of(say, board, players) | {"clickable": list(self._clickable)})

    def receive(self, data: Any) -> None:
        if self._on_click and type(data) is int and data in self._clickable:
            self._on_click(data)
