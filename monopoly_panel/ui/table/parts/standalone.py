"""The parts of a table whose Controls stand outside the app, with no other screens to go to."""

from monopoly_panel.models.drivers.lesson import LessonDriver
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.ui.components import Choice
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.lesson import LessonCard
from monopoly_panel.ui.table.parts.offline import offline_parts
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.replay import ReplaySlider
from monopoly_panel.ui.table.parts.turn import Turn


def standalone_parts(context: DialogContext, autosave: bool = False) -> list[Part]:
    match driver := context.driver:
        case OfflineDriver():
            # A reload no longer starts one.
            new_game = [Choice(context.say("New game"), driver.rematch)] if autosave else []
            return [*offline_parts(context, driver), Buttons(context, menu=new_game)]
        case LessonDriver():
            return [Turn(context), LessonCard(context, driver)]
        case ReplayDriver():
            return [ReplaySlider(context, driver)]
    raise TypeError("Controls needs a table to play at, such as mp.play(game=game).")
