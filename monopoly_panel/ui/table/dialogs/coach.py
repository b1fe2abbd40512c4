"""The coach's advice."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.coach.advice import Advice
from monopoly_panel.game import Game
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.markup import progress, render
from monopoly_panel.ui.table.dialogs.context import DialogContext


class CoachDialog:
    """Counting a turn's risks takes a moment, so the words come after the dialog."""

    def __init__(self, context: DialogContext, advise: Callable[[Game], Advice]) -> None:
        self._say, self._stamp = context.say, context.model.stamp
        self._words = html(progress(self._say, self._say("Coach")))
        self._form = box("", self._words)
        context.page.compute(partial(advise, context.model.game.public_copy()), self._show)

    def __call__(self, context: DialogContext) -> Sheet | None:
        if context.model.stamp != self._stamp:
            return None
        return context.closable(context.say("Coach"), form=self._form)

    def _show(self, advice: Advice) -> None:
        self._words.object = render("advice", self._say, advice=advice)
