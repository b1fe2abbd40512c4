"""The table's offer to finish a game that nobody can lose."""

from functools import partial

from monopoly_panel.engine.rules.ending import (
    ROUNDS_BETWEEN_MARKS,
    STALEMATE_ROUNDS,
    by_wealth,
    is_stalemate,
    net_worth,
)
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext, DialogMaker
from monopoly_panel.ui.table.parts.part import Part


class Stalemate(Part):
    """It asks once in ten rounds, and whenever another player agrees. The menu always has it."""

    _asked_round, _asked_with = -ROUNDS_BETWEEN_MARKS, frozenset[int]()

    @property
    def _applies(self) -> bool:
        context, state = self.context, self.model.state
        if state.winner is not None or not is_stalemate(state):
            return False
        # Bots alone leave it to whoever is watching them.
        return bool(context.me) or all(map(context.driver.is_bot, state.seats_from(0)))

    def menu_buttons(self) -> list[Choice]:
        ask = Choice(self.say("Finish on net worth?"), partial(self.context.show, self._dialog))
        return [ask] if self._applies else []

    def due_dialog(self) -> DialogMaker | None:
        model, agreed = self.model, self.context.driver.agreed
        is_new = model.round >= self._asked_round + ROUNDS_BETWEEN_MARKS
        if not (self._applies and (is_new or agreed - self._asked_with)):
            return None
        self._asked_round, self._asked_with = model.round, agreed
        return self._dialog if agreed.isdisjoint(model.my_seats) else None

    def _dialog(self, context: DialogContext) -> Sheet | None:
        say, state = context.say, context.state
        if not self._applies:
            return None
        agreed = [state.players[seat].name for seat in sorted(context.driver.agreed)]
        body = context.body(
            lead=say(
                "Nobody has a whole group, and everyone has more cash than {count} rounds ago. The"
                " game can end now, and the greatest net worth wins.",
                count=STALEMATE_ROUNDS,
            ),
            rows=[
                (player.name, context.money(net_worth(state, player)))
                for player in by_wealth(state)
            ],
            warning=say("Agreed so far: {names}.", names=agreed) if agreed else "",
        )
        buttons = [
            Choice(say("Finish now"), self._agree, style="primary"),
            Choice(say("Keep playing"), context.dismiss),
        ]
        title = say("Finish on net worth?")
        return Sheet(title, body, buttons, on_escape=context.dismiss, careful=True)

    def _agree(self) -> None:
        self.context.dismiss_all()
        self.context.attempt(self.context.driver.agree_to_finish)
