"""An offline game: Undo, Pause, Rematch, and what goes wrong with saving."""

from functools import partial
from io import BytesIO

import param
from panel.viewable import Viewable

from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui.components import Checkbox, Choice
from monopoly_panel.ui.components.widgets import FileDownload, Select
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.coach import Coach
from monopoly_panel.ui.table.parts.part import Part
from monopoly_panel.ui.table.parts.turn import game_parts

COPIED = Message("This game has gone on elsewhere too. Both are kept, and this one is now a copy.")


def offline_parts(context: DialogContext, driver: OfflineDriver) -> list[Part]:
    return [*game_parts(context), Offline(context, driver), Coach(context)]


def speed_field(context: DialogContext) -> Viewable:
    say = context.say
    speeds = {say(words): speed for speed, words in SPEED_NAMES.items()}
    speed = context.model.param.speed
    return Select.from_param(speed, label=say("Speed"), options=speeds, classes="speed")


class Offline(Part):
    def __init__(self, context: DialogContext, driver: OfflineDriver) -> None:
        super().__init__(context)
        self._driver, self._copies = driver, driver.copies

    @param.depends("model.revision", watch=True)
    def _tell_of_copy(self) -> None:
        before, self._copies = self._copies, self._driver.copies
        if self._copies > before and self.context.visit:
            self.context.visit.tell(COPIED)
        elif self._copies > before:
            self.context.refusal = self.say(COPIED)

    def warning(self) -> str:
        offline = self._driver.offline
        choose = self.say("Continue your last game, or start a new one.")
        has_choice = self._driver.earlier_game or offline.waits_for_choice
        return self.say.reason(offline.unsaved) or (choose if has_choice else "")

    def hides_decision(self) -> bool:
        return bool(self.model.paused or self._driver.problem)

    def main_button(self) -> Choice | None:
        say, driver, main = self.say, self._driver, partial(Choice, style="primary", key="main")
        if driver.problem:
            return main(say("Try again"), driver.offline.carry_on)
        if driver.offline.waits_for_choice:
            return main(say("New game"), driver.begin)
        return main(say("Resume"), partial(self._pause, False)) if self.model.paused else None

    def tools(self) -> list[Choice]:
        say, context, driver = self.say, self.context, self._driver
        if driver.earlier_game:
            go_on = partial(
                context.page.compute, driver.continue_earlier_game, refused=context.refuse
            )
            full_name = say("Continue the last game")
            return [Choice(say("Continue"), go_on, icon="go_on", full_name=full_name)]
        if not self.model.state.settings.undo:
            return []
        undo, why_not = partial(context.attempt, driver.undo), say.reason(driver.why_not_undo())
        return [Choice(say("Undo"), undo, why_not, stamp=self.model.stamp, icon="undo", hotkey="z")]

    def menu_fields(self) -> list[Viewable]:
        coach = Checkbox.from_param(self.model.param.coach, label=self.say("Offer a coach"))
        save = FileDownload(
            label=self.say("Download this game"),
            filename="monopoly-game.json",
            callback=lambda: BytesIO(self._driver.offline.to_bytes()),
        )
        # The app has room for the speed beside the board.
        return [coach, save] if self.context.visit else [speed_field(self.context), coach, save]

    def menu_buttons(self) -> list[Choice]:
        return [Choice(self.say("Pause"), partial(self._pause, True))]

    def results_buttons(self) -> list[Choice]:
        rematch, stamp = self._driver.rematch, self.model.stamp
        return [Choice(self.say("Rematch"), rematch, style="primary", stamp=stamp)]

    def _pause(self, paused: bool) -> None:
        self.context.dismiss_all()
        self.model.paused = paused
