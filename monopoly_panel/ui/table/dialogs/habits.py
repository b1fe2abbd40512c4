"""A quicker game: what the table may do for a player."""

import panel as pn

from monopoly_panel.messages import N_
from monopoly_panel.models.habits import Habits, sum_typed
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import (
    box,
    html,
    on_change,
    select,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.table.dialogs.context import DialogContext

_SWITCHES = {
    "end_turn": N_("End my turn by itself"),
    "quiet_notices": N_("Show notices without a click"),
    "no_bot_offers": N_("No offers from bots"),
}


class HabitsDialog:
    def __init__(self, context: DialogContext) -> None:
        say, players = context.say, context.state.players
        names = [*dict.fromkeys(players[seat].name for seat in sorted(context.table.held))]
        self._context, self._is_filling = context, False
        first = context.me.name if context.me else names[0]
        self._who = select(say("For"), {it: it for it in names}, first, self._fill)
        self._who.visible = len(names) > 1
        options = {say(words): name for name, words in _SWITCHES.items()}
        self._switches = styled(pn.widgets.CheckBoxGroup, options=options)
        self._limit = styled(
            pn.widgets.TextInput,
            label=say("Bid for me up to"),
            max_length=20,
            placeholder=say("Off"),
        )
        self._hint = html()
        self._form = box("tight", self._who, self._switches, self._limit, self._hint)
        self._fill(first)
        on_change(self._switches, self._keep)
        on_change(self._limit, self._keep, "value_input")

    def _fill(self, name: str) -> None:
        habits, self._is_filling = self._context.habits.of(name), True
        self._switches.value = [it for it in _SWITCHES if getattr(habits, it)]
        self._limit.param.update(value=habits.bid_up_to, value_input=habits.bid_up_to)
        self._is_filling = False
        self._draw_hint()

    def _keep(self, _: object) -> None:
        if not self._is_filling:
            kept, name = self._context.habits, self._who.value
            switches = {it: it in self._switches.value for it in _SWITCHES}
            typed = typed_in(self._limit).strip()[:20]
            kept.change(name, Habits(bid_up_to=typed, **switches))
            self._draw_hint()

    def _draw_hint(self) -> None:
        typed = typed_in(self._limit).strip()
        is_wrong = typed and sum_typed(typed, self._context.state.board, 0) is None
        hint = self._context.say(
            "Type a sum, or a share of the price such as 90%. Above that, the table passes for you."
        )
        set_html(self._hint, markup.text(hint, "warning" if is_wrong else "muted"))

    def __call__(self, context: DialogContext) -> Sheet:
        say = context.say
        note = say("These are remembered for {player}'s next games too.", player=self._who.value)
        if self._who.visible:
            note = say("Each player's choices are remembered for their next games.")
        return context.closable(say("A quicker game"), context.body(note=note), form=self._form)
