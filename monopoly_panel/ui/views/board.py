"""The board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import param

from monopoly_panel.drawing import scene
from monopoly_panel.drawing.assets import web
from monopoly_panel.drawing.heat import heat_map, read_position, read_values
from monopoly_panel.engine.board import ASSETS, Board
from monopoly_panel.formats.boards import DEFAULT_BOARD
from monopoly_panel.models.cache import cached_by_identity
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.ui.assets import minified, script
from monopoly_panel.ui.hosting.picture import Picture
from monopoly_panel.ui.views.view import View, driver_of

_scene_of, _holdings_of = cached_by_identity(scene.scene_of), cached_by_identity(scene.holdings_of)


class Spaces(param.Parameter[Any]):
    """Refuses a wrong value before it is set. Only the view knows which board a name is on."""

    def _validate_value(self, value: Any, allow_None: bool) -> None:  # noqa: N803
        if model := getattr(self.owner, "model", None):
            read = read_values if self.name == "values" else partial(_positions, name=self.name)
            read(value, model.board)


def _positions(value: Any, board: Board, name: str | None = "") -> list[int]:
    """From any collection of them, or one alone, or None."""
    is_many = hasattr(value, "__iter__") and not isinstance(value, str)
    listed = value if is_many else [] if value is None else [value]
    return [read_position(position, name or "", board) for position in listed]


class BoardView(View):
    """The board of a table, a replay or a lesson, live; or a Game or a board, as it is now.

    >>> board = mp.BoardView("dhaka", values=mp.landing_odds("dhaka"), highlight="Banani")
    """

    values = Spaces(
        precedence=-1, doc="A heat map: 40 numbers, or a mapping or Series by position or name."
    )
    highlight = Spaces([], precedence=-1, doc="The spaces that glow.")
    clickable = Spaces(ASSETS, precedence=-1, doc="The spaces that can be clicked.")
    selected = param.Integer(None, precedence=-1, doc="The one that was clicked last.")

    plan = param.Dict({}, doc="What never changes in a game: spaces, tokens and words.")
    holdings = param.Dict({}, doc="The owners, buildings and mortgages.")
    scene = param.Dict({}, doc="Where things end up, and the steps that lead there.")
    timer = param.Dict({}, doc="The turn timer, or the warning before an idle limit.")
    limit = param.Dict({}, doc="The game's time limit.")
    marks = param.Dict({}, doc="The glow and the heat map.")

    _rename = dict.fromkeys(("values", "highlight", "clickable", "selected"))
    own_styles = (minified(web("board.css", "news.css")),)
    without_a_width = {"sizing_mode": "stretch_width", "max_width": 720}
    _esm = script("views/view.js", "views/board.js") + web("draw.js", "board.js", "news.js")

    def __init__(self, source: Any = DEFAULT_BOARD, **params: Any) -> None:
        super().__init__(source, **params)
        self._on_click: list[Callable[[int], object]] = []

    def on_click(self, callback: Callable[[int], object]) -> None:
        """It is called with the position, also when the same space is clicked again."""
        self._on_click.append(callback)

    def _driver_for(self, source: Any) -> Driver:
        return driver_of(source)

    @param.depends("model.board", "model.seats", "clickable", watch=True)
    def _draw_plan(self) -> None:
        plan = scene.layout_of(self.say, self.model.board, self.model.seats)
        self.plan = plan | {"clickable": _positions(self.clickable, self.model.board, "clickable")}

    @param.depends("model.state", "model.jump", "model.my_seats", watch=True)
    def _draw_move(self) -> None:
        model = self.model
        if not model.seats:
            self.param.update(scene={}, holdings={})
            return
        viewer = {"mine": model.waiting_on in model.my_seats, "jump": model.jump}
        if len(model.my_seats) == 1:
            viewer["seat"] = min(model.my_seats)
        self.scene = _scene_of(self.say, model.state, model.events, model.speed) | viewer
        if (holdings := _holdings_of(self.say, model.state)) != self.holdings:
            self.holdings = holdings

    @param.depends("model.countdown", watch=True)
    def _draw_timer(self) -> None:
        self.timer = scene.timer_of(self.model.countdown, self.model.driver.clock.now())

    @param.depends("model.time_limit", watch=True)
    def _draw_limit(self) -> None:
        self.limit = scene.timer_of(self.model.time_limit, self.model.driver.clock.now())

    @param.depends("values", "highlight", "model.board", watch=True)
    def _draw_marks(self) -> None:
        marks = heat_map(self.say, read_values(self.values, self.model.board))
        for name in marks.keys() - {"legend"}:
            # Bokeh would send a dict with other keys than strings as a Map.
            marks[name] = {str(position): value for position, value in marks[name].items()}
        self.marks = marks | {"spotlit": _positions(self.highlight, self.model.board, "highlight")}

    def picture(self) -> Picture:
        picture, board = super().picture(), self.model.board
        glowing = _positions(self.highlight, board) or picture.highlight
        return replace(picture, values=read_values(self.values, board), highlight=glowing)

    def receive(self, data: Any) -> None:
        if type(data) is int and data in _positions(self.clickable, self.model.board, "clickable"):
            self.selected = data
            for callback in self._on_click:
                callback(data)
            for view in self._neighbours if data in ASSETS else ():
                view.press_space(data)
