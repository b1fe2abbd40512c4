"""A replay: a slider, and a way to play on."""

from functools import partial

from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.slider import Slider
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.visit import Visit


class ReplayCommands(Commands):
    table: ReplayTable
    announces_winner = False

    def __init__(self, say: Language, table: ReplayTable, visit: Visit | None = None) -> None:
        super().__init__(say, table, visit)
        self._slider, self._steps = Slider(table.go_to), Choices()
        self.cards = [box("panel tight", self._slider, self._steps)]

    @follows("table.move")
    def _draw_slider(self) -> None:
        say, at, length = self.say, self.table.move, self.table.length
        label = say("Move {number} of {count}", number=at, count=length)
        self._slider.put(scale={"label": label, "value": at, "end": length})
        start = "" if at else say("This is the start of the game.")
        end = "" if at < length else say("This is the last move.")
        self._steps.offer(
            [
                Choice(say("Previous move"), partial(self._step, -1), start, hotkey="p"),
                Choice(say("Next move"), partial(self._step, 1), end, hotkey="n"),
            ]
        )

    def _step(self, by: int) -> None:
        self.table.go_to(self.table.move + by)

    def tool_buttons(self) -> list[Choice]:
        return []

    def main_button(self) -> Choice | None:
        if self.table.winner is not None:
            return super().main_button()
        if self.visit is None:
            return None
        return Choice(
            self.say("Play on"),
            partial(self.play_on, self.table.play_on),
            style="primary",
            key="main",
            full_name=self.say("Play on from here"),
        )
