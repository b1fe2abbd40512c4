"""Landing odds: a heat map on the board, and each group's return."""

from monopoly_panel.analysis.odds import landing_odds
from monopoly_panel.engine.board import JAIL, Board
from monopoly_panel.ui import markup
from monopoly_panel.ui.board.view import BoardView
from monopoly_panel.ui.charts import chart_pane, returns_chart
from monopoly_panel.ui.parts.widgets import box, html, tick_box
from monopoly_panel.ui.screens.screen import Screen, board_address, section
from monopoly_panel.ui.visit import Visit


class OddsScreen(Screen):
    def __init__(self, visit: Visit, board: Board) -> None:
        super().__init__(visit)
        say, self._board = self.say, board
        self._shown: bool | None = None
        self._view, self._chart = BoardView(say, board, []), chart_pane()
        self._stay = tick_box(
            say("Players stay in jail as long as they can"), False, self.request_refresh
        )
        note = say(
            "Each space shows the share of all rolls that end on it. Jail is the busiest, so the"
            " streets a roll or two after it earn best."
        )
        returns = section(
            say("What each group earns"), html(markup.text(note)), self._stay, self._chart
        )
        self.layout = box(
            "page",
            self.heading(say("Landing odds"), self.link("course")),
            box("columns", self._view, returns),
        )

    @property
    def address(self) -> dict[str, str]:
        return {"screen": "odds"} | board_address(self._board)

    def refresh(self) -> None:
        if self._shown == bool(self._stay.value):
            return
        stay = self._shown = bool(self._stay.value)
        odds = landing_odds(self._board, stay_in_jail=stay)
        # Jail would drown the differences between the other spaces.
        others = [share for position, share in enumerate(odds) if position != JAIL]
        low, high = sorted(others)[3], max(others)
        heat = [min(1.0, max(0.0, share - low) / (high - low)) for share in odds]
        self._view.put(marks={"heat": heat, "labels": [self.say.percent(it, 1) for it in odds]})
        self._chart.object = returns_chart(self.say, self._board, stay)
