"""The screen on which a step's moves are played."""

from collections.abc import Callable
from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.models.drivers.recording import RecordingDriver
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Fragment
from monopoly_panel.ui.components.widgets import Select, box
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part
from monopoly_panel.ui.table.parts.turn import Turn
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class RecordingCard(Part):
    """Fixes the next roll, takes a move back, and leads back to the maker."""

    def __init__(
        self, context: DialogContext, driver: RecordingDriver, finish: Callable[[], object]
    ) -> None:
        super().__init__(context)
        self._driver, self._finish = driver, finish

    def cards(self) -> list[Viewable]:
        say, roll = self.say, self._driver.next_roll.param
        faces = {say("any"): 0} | {say.number(face): face for face in range(1, 7)}
        dice = box(
            "pair",
            Select.from_param(roll.first, label=say("First die"), options=faces),
            Select.from_param(roll.second, label=say("Second die"), options=faces),
        )
        return [box("panel lesson tight", Fragment(self._words), dice, Choices(self.menu_buttons))]

    @param.depends("model.state")
    def _words(self) -> str:
        words = self.say(
            "Moves so far: {count}. You play every seat. The learner will make {player}'s moves.",
            count=len(self.model.game.history),
            player=self.model.state.players[0].name,
        )
        return markup.text(words)

    @param.depends("model.state", "model.jump")
    def menu_buttons(self) -> list[Choice]:
        no_moves = "" if self.model.game.history else self.say("There is nothing to undo.")
        take_back = partial(self.context.attempt, self._driver.take_back)
        return [
            Choice(self.say("Take back"), take_back, no_moves, stamp=self.model.stamp),
            Choice(self.say("Done"), self._finish, key="done"),
        ]

    def decision_buttons(self) -> list[Choice]:
        """A step may end with a decision open, which the next step then makes."""
        return [Choice(self.say("End the step here"), self._finish, style="quiet")]


class RecordingScreen(TableScreen):
    def __init__(self, visit: Visit, maker: LessonMaker) -> None:
        self.driver = RecordingDriver(maker.copy())
        super().__init__(visit, self.driver, "with-card")

    def parts(self, context: DialogContext) -> list[Part]:
        finish = self.link("maker", maker=self.driver.maker)
        return [Turn(context), RecordingCard(context, self.driver, finish)]

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"maker": self.driver.maker.draft_id, "record": str(self.driver.maker.step + 1)}
