"""The coach's advice."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.bots.expert.bot import OFFERS
from monopoly_panel.coach.advice import Advice
from monopoly_panel.engine.actions import Action
from monopoly_panel.game import Game
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.markup import progress, render
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.trade_form import open_trade_form

MAX_OPTIONS_SHOWN = 4  # the advised one, and the best of the others


class CoachDialog:
    """Counting a turn's risks takes a moment, so the words come after the dialog."""

    def __init__(
        self, context: DialogContext, advise: Callable[[Game], Advice], draft: Action | None = None
    ) -> None:
        """`draft` is the offer in the trade form, if the advice is about that."""
        self._context, self._stamp, self._draft = context, context.model.stamp, draft
        self._words = html(progress(context.say, context.say("Coach")))
        self._form = box("", self._words)
        self._offer: Action | None = None
        context.page.compute(partial(advise, context.model.game.public_copy()), self._show)

    def __call__(self, context: DialogContext) -> Sheet | None:
        if context.model.stamp != self._stamp:
            return None
        buttons = []
        if (offer := self._offer) and offer != self._draft:
            fill = partial(self._fill_in, offer)
            buttons.append(Choice(context.say("Fill in this offer"), fill, style="primary"))
        return context.closable(context.say("Coach"), "", *buttons, form=self._form)

    def _show(self, advice: Advice) -> None:
        self._words.object = render(
            "advice", self._context.say, advice=advice, most=MAX_OPTIONS_SHOWN
        )
        if advice.action and advice.action.do in OFFERS:
            self._offer = advice.action
            self._context.redraw()

    def _fill_in(self, offer: Action) -> None:
        self._context.dismiss()
        open_trade_form(self._context, offer, is_suggested=True)
