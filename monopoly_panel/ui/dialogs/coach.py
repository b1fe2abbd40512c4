"""The coach's advice."""

from monopoly_panel.analysis.coach import advise
from monopoly_panel.text.actions import action_words
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.dialog import Sheet


def coach_dialog(desk: Desk) -> Sheet | None:
    if desk.state.waiting_on not in desk.table.held:
        return None
    say, advice = desk.say, advise(desk.table.game)
    what = say(action_words(desk.state, advice.action))
    return desk.closable(
        say("Coach"), render("advice", say, what=what, reasons=map(say, advice.reasons))
    )
