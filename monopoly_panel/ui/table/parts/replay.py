"""A replay's slider and its list of moves."""

from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.ui.components import Choice, Choices, Slider
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part

MOVES_LISTED = 5


class ReplaySlider(Part):
    def __init__(self, context: DialogContext, driver: ReplayDriver, is_first: bool = True) -> None:
        """Unless it `is_first`, it stands below the tools and the earlier parts' cards."""
        super().__init__(context)
        self._driver, self._is_first = driver, is_first

    def cards(self) -> list[Viewable]:
        return [self._slider()] if self._is_first else []

    def later_cards(self) -> list[Viewable]:
        moves = box("panel tight", Choices(self._moves, "moves"))
        return [moves] if self._is_first else [self._slider(), moves]

    def _slider(self) -> Viewable:
        move, length = self.model.param.move, self.model.length
        slider = Slider(self._driver.go_to, label=self._label, value=move, end=length)
        return box("panel tight", slider, Choices(self._steps, "even"))

    @param.depends("model.move")
    def _label(self) -> str:
        return self.say("Move {number} of {count}", number=self.model.move, count=self.model.length)

    @param.depends("model.move")
    def _moves(self) -> list[Choice]:
        say, model, driver = self.say, self.model, self._driver
        first = max(0, min(model.move - 1 - MOVES_LISTED // 2, model.length - MOVES_LISTED))
        return [
            Choice(
                f"{say.number(number)}. {model.seats[seat].name}: {say(words)}",
                partial(driver.go_to, number),
                style="shown" if number == model.move else "quiet",
                key=str(number),
                repeats=True,
            )
            for number, (seat, words) in enumerate(driver.listed(first, MOVES_LISTED), first + 1)
        ]

    @param.depends("model.move", "model.playing")
    def _steps(self) -> list[Choice]:
        say, model = self.say, self.model
        start = "" if model.move else say("This is the start of the game.")
        end = "" if model.move < model.length else say("This is the last move.")
        play = say("Pause") if model.playing else say("Autoplay")
        toggle = partial(model.param.update, playing=not model.playing)
        return [
            Choice(say("Previous move"), partial(self._step, -1), start, hotkey="p", repeats=True),
            Choice(play, toggle, "" if model.length else end, key="autoplay", hotkey="a"),
            Choice(say("Next move"), partial(self._step, 1), end, hotkey="n", repeats=True),
        ]

    def _step(self, moves: int) -> None:
        self._driver.go_to(self._driver.move + moves)
