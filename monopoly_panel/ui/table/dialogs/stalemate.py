"""The table's offer to finish a game that nobody can lose."""

from monopoly_panel.engine.rules.ending import (
    ROUNDS_BETWEEN_MARKS,
    STALEMATE_ROUNDS,
    by_wealth,
    is_stalemate,
    net_worth,
)
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.table.dialogs.context import DialogContext


class Stalemate:
    """It asks once in ten rounds, and whenever another player agrees. The menu always has it."""

    def __init__(self, context: DialogContext) -> None:
        self._context = context
        self._asked_round, self._asked_with = -ROUNDS_BETWEEN_MARKS, frozenset[int]()

    @property
    def applies(self) -> bool:
        table, state = self._context.table, self._context.state
        if state.winner is not None or not is_stalemate(state):
            return False
        # Bots alone leave it to whoever is watching them.
        return bool(self._context.me) or all(map(table.is_bot, range(len(state.players))))

    def offer_if_due(self) -> bool:
        table = self._context.table
        is_new = table.round >= self._asked_round + ROUNDS_BETWEEN_MARKS
        if not (self.applies and (is_new or table.agreed - self._asked_with)):
            return False
        self._asked_round, self._asked_with = table.round, table.agreed
        if is_due := table.agreed.isdisjoint(table.held):
            self._context.show(self)
        return bool(is_due)

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, state = context.say, context.state
        if not self.applies:
            return None
        agreed = [state.players[seat].name for seat in sorted(context.table.agreed)]
        body = context.body(
            lead=say(
                "Nobody has a whole group, and everyone has more cash than {count} rounds ago. The"
                " game can end now, and the greatest net worth wins.",
                count=STALEMATE_ROUNDS,
            ),
            rows=[(it.name, context.money(net_worth(state, it))) for it in by_wealth(state)],
            warning=say("Agreed so far: {names}.", names=agreed) if agreed else "",
        )
        buttons = [
            Choice(say("Finish now"), self._agree, style="primary"),
            Choice(say("Keep playing"), context.dismiss),
        ]
        title = say("Finish on net worth?")
        return Sheet(title, body, buttons, on_escape=context.dismiss, careful=True)

    def _agree(self) -> None:
        self._context.dismiss_all()
        self._context.attempt(self._context.table.agree_to_finish)
