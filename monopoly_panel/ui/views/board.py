"""The board."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.drawing import scene
from monopoly_panel.drawing.assets import web
from monopoly_panel.drawing.heat import heat_map, read_position, read_values
from monopoly_panel.engine.board import ASSETS
from monopoly_panel.formats.boards import DEFAULT_BOARD
from monopoly_panel.models.sharing import shared
from monopoly_panel.models.table import Table
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Data
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.views.view import PYTHON_ONLY, View, table_of

_scene_of, _holdings_of = shared(scene.scene_of), shared(scene.holdings_of)


class Values(param.Parameter[Any]):
    def _validate_value(self, value: Any, allow_None: bool) -> None:  # noqa: N803
        read_values(value)


class Positions(param.Parameter[Any]):
    def _validate_value(self, value: Any, allow_None: bool) -> None:  # noqa: N803
        _positions(value, self.name or "")


def _positions(value: Any, name: str = "") -> list[int]:
    """From any collection of them, or one alone, or None."""
    listed = value if hasattr(value, "__iter__") else [] if value is None else [value]
    return [read_position(it, name) for it in listed]


class BoardView(View):
    """The board of a table, a replay or a lesson, live; or a Game or a board, as it is now.

    >>> BoardView("dhaka", values=landing_odds("dhaka"), highlight=[39])
    """

    values = Values(
        precedence=PYTHON_ONLY, doc="A heat map: 40 numbers, or a mapping or Series by position."
    )
    highlight = Positions([], precedence=PYTHON_ONLY, doc="The positions that glow.")
    clickable = Positions(ASSETS, precedence=PYTHON_ONLY, doc="The positions that can be clicked.")
    selected = param.Integer(None, precedence=PYTHON_ONLY, doc="The one that was clicked last.")

    plan = Data({}, doc="What never changes in a game: spaces, tokens and words.")
    holdings = Data({}, doc="The owners, buildings and mortgages.")
    scene = Data({}, doc="Where things end up, and the steps that lead there.")
    timer = Data({})
    limit = Data({}, doc="The time limit, as the timer is.")
    marks = Data({}, doc="The glow and the heat map.")

    own_styles = (web("board.css"),)
    without_a_width = {"sizing_mode": "stretch_width", "max_width": 720}
    _esm = script("views/view.js", "views/board.js") + web("draw.js", "board.js")

    def __init__(self, source: Any = DEFAULT_BOARD, **params: Any) -> None:
        super().__init__(source, **params)
        self._on_click: list[Callable[[int], object]] = []

    def on_click(self, callback: Callable[[int], object]) -> None:
        """It is called with the position, also when the same space is clicked again."""
        self._on_click.append(callback)

    def _table_for(self, source: Any) -> Table:
        return table_of(source)

    @follows("table.board", "table.seats", "clickable")
    def _draw_plan(self) -> None:
        plan = scene.layout_of(self.say, self.table.board, self.table.seats)
        self.put(plan=plan | {"clickable": _positions(self.clickable)})

    @follows("table.stamp", "table.held")
    def _draw_move(self) -> None:
        table = self.table
        if not table.seats:
            self.put(scene={}, holdings={})
            return
        viewer = {"mine": table.waiting_on in table.held, "of": table.rewinds}
        self.put(
            scene=_scene_of(self.say, table.state, table.events, table.speed) | viewer,
            holdings=_holdings_of(self.say, table.state),
        )

    @follows("table.countdown")
    def _draw_timer(self) -> None:
        self.put(timer=scene.timer_of(self.table.countdown, self.table.clock.now()))

    @follows("table.time_limit")
    def _draw_limit(self) -> None:
        self.put(limit=scene.timer_of(self.table.time_limit, self.table.clock.now()))

    @follows("values", "highlight")
    def _draw_marks(self) -> None:
        heat = heat_map(self.say, read_values(self.values))
        self.put(marks=heat | {"spotlit": _positions(self.highlight)})

    def receive(self, data: Any) -> None:
        super().receive(data)
        if type(data) is int and data in self.plan.get("clickable", ()):
            self.selected = data
            for callback in self._on_click:
                callback(data)
            for view in self._neighbours if data in ASSETS else ():
                view.press_space(data)
