"""Landing odds: a heat map on the board, and each group's return."""

from functools import partial

import param

from monopoly_panel.analysis.odds import landing_odds
from monopoly_panel.engine.board import Board
from monopoly_panel.models.table import bare_table
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.charts import chart_pane, returns_chart
from monopoly_panel.ui.components.widgets import box, html, set_html, tick_box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen, board_address, section
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


class OddsScreen(Screen):
    stay_in_jail = param.Boolean(doc="Whether players wait there as long as they can.")

    def __init__(self, visit: Visit, board: Board) -> None:
        super().__init__(visit, address={"screen": "odds"} | board_address(board))
        say, self._board, self._chart = self.say, board, box("")
        self._view = self.adopt(
            BoardView(bare_table(board), language=say.code, margin=0, clickable=())
        )
        self._waiting = html()
        label = say("Players stay {in_jail} as long as they can", **board.names)
        self._stay = tick_box(label, False, partial(self.set, "stay_in_jail"))
        note = say(
            "Each space shows the share of all rolls that end on it. {jail_title} is the"
            " busiest, so the streets a roll or two after it earn best.",
            **board.names,
        )
        returns = section(
            say("What each group earns"),
            html(markup.text(note)),
            self._stay,
            self._waiting,
            self._chart,
        )
        self.layout = box(
            "page",
            self.heading(say("Landing odds"), self.link("course")),
            box("columns", self._view, returns),
        )

    @follows("stay_in_jail")
    def _draw_odds(self) -> None:
        work = partial(_odds_and_chart, self.say, self._board, self.stay_in_jail)
        if self.visit.host.served:
            set_html(self._waiting, markup.progress(self.say, self.say("Landing odds")))
            self.compute(work, partial(self._show_odds, self.stay_in_jail))
        else:  # so that they are part of the output that a notebook saves
            self._show_odds(self.stay_in_jail, work())

    def _show_odds(self, stay_in_jail: bool, found: tuple[list[float], object]) -> None:
        if stay_in_jail == self.stay_in_jail:
            self._view.values, chart = found
            self.visit.host.fill(self._chart, box("", chart_pane(chart)))
            set_html(self._waiting, "")


def _odds_and_chart(say: Language, board: Board, stay_in_jail: bool) -> tuple[list[float], object]:
    return landing_odds(board, stay_in_jail=stay_in_jail), returns_chart(say, board, stay_in_jail)
