"""The Coach button, for an offline game."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.coach.advice import Advice, advise, advise_on
from monopoly_panel.engine.actions import Action
from monopoly_panel.game import Game
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.table.dialogs.coach import CoachDialog
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog
from monopoly_panel.ui.table.parts.part import Part


class Coach(Part):
    def tools(self) -> list[Choice]:
        say, model = self.say, self.model
        is_mine = model.waiting_on in model.my_seats and not model.moving
        why_not = "" if is_mine else say("The coach advises when the decision is yours.")
        ask = Choice(say("Coach"), partial(self._show, advise), why_not, icon="coach", hotkey="c")
        return [ask] if model.coach else []

    decision_buttons = tools

    def trade_buttons(self, form: TradeDialog) -> list[Choice]:
        def ask() -> None:
            # Read again, as the last tick of a box may have arrived together with the click.
            if not form.mistake():
                self._show(partial(advise_on, draft=form.draft()), form.draft())

        button = Choice(self.say("Coach"), ask, form.mistake(), icon="coach")
        return [button] if self.model.coach else []

    def _show(self, advise: Callable[[Game], Advice], draft: Action | None = None) -> None:
        self.context.show(CoachDialog(self.context, advise, draft), replacing=CoachDialog)
