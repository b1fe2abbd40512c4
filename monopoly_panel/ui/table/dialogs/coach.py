"""The coach's advice."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.coach.advice import Advice
from monopoly_panel.game import Game
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, html, set_html
from monopoly_panel.ui.markup import progress, render
from monopoly_panel.ui.table.dialogs.context import DialogContext


class CoachDialog:
    """Counting a turn's risks takes a moment, so the words come after the dialog."""

    def __init__(self, context: DialogContext, advise: Callable[[Game], Advice]) -> None:
        self._say, self._stamp = context.say, context.table.stamp
        self._words = html(progress(self._say, self._say("Coach")))
        self._form = box("", self._words)
        context.compute(partial(advise, context.table.game.public_copy()), self._show)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CoachDialog)

    __hash__ = None  # type: ignore[assignment]

    def __call__(self, context: DialogContext) -> Sheet | None:
        if context.table.stamp != self._stamp:
            return None
        return context.closable(context.say("Coach"), form=self._form)

    def _show(self, advice: Advice) -> None:
        set_html(self._words, render("advice", self._say, advice=advice))
