"""The coach's advice."""

from monopoly_panel.analysis.coach import advise
from monopoly_panel.text.actions import action_words
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext


def coach_dialog(context: DialogContext) -> Sheet | None:
    if context.state.waiting_on not in context.table.held:
        return None
    say, advice = context.say, advise(context.table.game)
    what = say(action_words(context.state, advice.action))
    return context.closable(
        say("Coach"), render("advice", say, what=what, reasons=map(say, advice.reasons))
    )
