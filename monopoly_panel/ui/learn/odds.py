"""Landing odds: a heat map on the board, and each group's return."""

from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.analysis.odds import landing_odds
from monopoly_panel.engine.board import Board
from monopoly_panel.ui import markup
from monopoly_panel.ui.charts import chart_pane, returns_chart
from monopoly_panel.ui.components import Checkbox
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.screen import Screen, board_address, card
from monopoly_panel.ui.views import BoardView
from monopoly_panel.ui.visit import Visit

Odds = tuple[list[float], object]  # for each space, and as a chart


class OddsScreen(Screen):
    stay_in_jail = param.Boolean(doc="Whether players wait there as long as they can.")

    def __init__(self, visit: Visit, board: Board | None = None) -> None:
        self._board, self._chart, self._waiting = board or visit.board, box(""), html()
        self._view = BoardView(self._board, language=visit.say.code, in_app=True, clickable=())
        super().__init__(visit)

    def __panel__(self) -> Viewable:
        say, names = self.say, self._board.names
        note = say(
            "Each space shows the share of all rolls that end on it. {jail_title} is the"
            " busiest, so the streets a roll or two after it earn best.",
            **names,
        )
        stay = say("Players stay {in_jail} as long as they can", **names)
        returns = card(
            say("What each group earns"),
            html(markup.text(note)),
            Checkbox.from_param(self.param.stay_in_jail, label=stay),
            self._waiting,
            self._chart,
        )
        heading = self.heading(say("Landing odds"), self.link("course"))
        return box("page", heading, box("columns", self._view, returns))

    @param.depends()
    def address(self) -> dict[str, str]:
        return board_address(self._board)

    @param.depends("stay_in_jail", watch=True, on_init=True)
    def _draw_odds(self) -> None:
        stays = self.stay_in_jail
        self._waiting.object = markup.progress(self.say, self.say("Landing odds"))
        self.page.compute_unless_saved(partial(self._work_out, stays), partial(self._show, stays))

    def _work_out(self, stay_in_jail: bool) -> Odds:
        chart = returns_chart(self.say, self._board, stay_in_jail)
        return landing_odds(self._board, stay_in_jail=stay_in_jail), chart

    def _show(self, stay_in_jail: bool, odds: Odds) -> None:
        if stay_in_jail == self.stay_in_jail:
            self._view.values, chart = odds
            self._chart.objects, self._waiting.object = [chart_pane(chart)], ""
