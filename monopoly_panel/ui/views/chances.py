"""Who is winning, as a live chart."""

from typing import Any

import param
from panel.viewable import Child

from monopoly_panel.coach.chances import ChancesByTurn, Point
from monopoly_panel.drawing.chances import chances_svg
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.charts import LiveChancesChart, chart_pane
from monopoly_panel.ui.hosting.picture import Picture
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.views.view import View


class ChancesView(View):
    """Each player's chance of winning, turn by turn, at a table or in a Game.

    >>> table = mp.play(["Asha", mp.Bot("normal")])
    >>> page = pn.Row(mp.BoardView(table), pn.Column(mp.Controls(table), mp.ChancesView(table)))
    """

    legend = param.String(doc="The HTML of each player's name and present chance.")
    chart = Child(doc="The pane of the Bokeh chart.")

    _esm = script("views/view.js", "views/chances.js")

    def __init__(self, source: Any, **params: Any) -> None:
        self._past, self._jump = ChancesByTurn(), -1
        super().__init__(source, chart=chart_pane(), **params)
        self._chart = LiveChancesChart(self.say, max(120, (self.height or 270) - 70))
        self.chart.object = self._chart.figure
        self._draw()

    @param.depends("model.chances", "model.moves", "model.jump", "model.moving", watch=True)
    def _draw(self) -> None:
        model = self.model
        # While a token walks, this does not give away where it will land.
        if not hasattr(self, "_chart") or (model.moving and self.legend):
            return
        chances = model.chances
        self._chart.show(self._points(chances) if chances else [])
        rows = zip(model.seats, chances or (), strict=False)
        self.legend = render("chances_now", self.say, rows=[*rows], signs=self._chart.SIGNS)

    def _points(self, now: list[float]) -> list[Point]:
        driver = self.model.driver
        if driver.jump != self._jump:
            self._past, self._jump = ChancesByTurn(), driver.jump
        return self._past.up_to(driver.game, driver.state.moves, now)

    def picture(self) -> Picture:
        driver, say, now = self.model.driver, self.say, self.model.chances_now() or []
        rows = [
            f"{seat.name}: {say.percent(chance)}"
            for seat, chance in zip(driver.seats, now, strict=False)
        ]
        points = self._points(now) if now else []
        return Picture(say, None, (", ".join(rows),), chart=chances_svg(say, points, rows))
