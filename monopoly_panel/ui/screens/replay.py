"""A replay: the table, with a slider."""

from functools import partial

from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.slider import Slider
from monopoly_panel.ui.parts.widgets import box
from monopoly_panel.ui.screens.table import TableScreen
from monopoly_panel.ui.visit import Visit


class ReplayScreen(TableScreen):
    table: ReplayTable
    announces_winner = False

    def __init__(self, visit: Visit, table: ReplayTable, source: dict[str, str]) -> None:
        super().__init__(visit, table)
        self._source = source
        self._slider, self._steps = Slider(lambda at: table.publish(position=at)), Choices()
        self.side.insert(0, box("panel tight", self._slider, self._steps))

    @property
    def address(self) -> dict[str, str]:
        return self._source | {"move": str(len(self.table.game.history))}

    def refresh(self) -> None:
        super().refresh()
        say, at = self.say, len(self.table.game.history)
        label = say("Move {number} of {count}", number=at, count=self.table.length)
        self._slider.put(scale={"label": label, "value": at, "end": self.table.length})
        start = "" if at else say("This is the start of the game.")
        end = "" if at < self.table.length else say("This is the last move.")
        self._steps.offer(
            [
                Choice(say("Previous move"), partial(self._step, -1), start, hotkey="p"),
                Choice(say("Next move"), partial(self._step, 1), end, hotkey="n"),
            ]
        )

    def _step(self, by: int) -> None:
        self.table.position = len(self.table.game.history) + by

    def tools(self) -> list[Choice]:
        return []

    def main_button(self) -> Choice:
        if self.table.game.winner is not None:
            return super().main_button()
        label, name = self.say("Play on"), self.say("Play on from here")
        return Choice(label, self._play_on, style="primary", key="main", full_name=name)

    def _play_on(self) -> None:
        self.visit.go("table", table=self.table.play_on())

    def menu_entries(self) -> list[Choice]:
        return [Choice(self.say("Home"), self.link("home"))]
