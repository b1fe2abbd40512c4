"""A quicker game: what the table may do for a player."""

from dataclasses import replace
from typing import Any

import param

from monopoly_panel.messages import N_
from monopoly_panel.models.auto_play import sum_typed
from monopoly_panel.models.base import Model
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Sheet
from monopoly_panel.ui.components.widgets import CheckBoxGroup, Select, box, html, text_field
from monopoly_panel.ui.table.dialogs.context import DialogContext

MAX_TYPED = 20
_SWITCHES = {
    "end_turn": N_("End my turn by itself"),
    "quiet_notices": N_("Show notices without a click"),
    "no_bot_offers": N_("No offers from bots"),
}


class AutoPlayDialog(Model):
    player: param.Selector[str] = param.Selector(doc="Whose choices are shown.")
    switches: param.ListSelector = param.ListSelector(
        default=[], objects=list(_SWITCHES), doc="Those that are on."
    )
    bid_up_to = param.String(doc="A sum, or a share of the price, as typed.")
    limit = param.String(doc="The one that is in use. What is typed counts only once confirmed.")

    def __init__(self, context: DialogContext) -> None:
        super().__init__()
        say, players, self._context = context.say, context.state.players, context
        names = [*dict.fromkeys(players[seat].name for seat in sorted(context.model.my_seats))]
        self.param.player.objects = names
        self.player = context.me.name if context.me else names[0]
        options = {say(words): name for name, words in _SWITCHES.items()}
        label = say("Bid for me up to")
        limit = text_field(
            self.param.bid_up_to,
            classes="grow",
            max_length=MAX_TYPED,
            label=label,
            placeholder=say("Off"),
        )
        self._form = box(
            "tight",
            Select.from_param(self.param.player, label=say("For"), visible=len(names) > 1),
            CheckBoxGroup.from_param(self.param.switches, options=options),
            box("inline form", limit, Choices([Choice(say("Use this limit"), self._confirm)])),
            html(self._hint),
        )

    @param.depends("player", watch=True)
    def _load(self) -> None:
        saved = self._context.auto_play.of(self.player)
        switches = [name for name in _SWITCHES if getattr(saved, name)]
        self.publish(switches=switches, bid_up_to=saved.bid_up_to, limit=saved.bid_up_to)

    @param.depends("switches", "limit", watch=True)
    def _save(self) -> None:
        saved = self._context.auto_play.of(self.player)
        switches: dict[str, Any] = {name: name in self.switches for name in _SWITCHES}
        if (choices := replace(saved, bid_up_to=self.limit, **switches)) != saved:
            self._context.auto_play.change(self.player, choices)

    @property
    def _is_wrong(self) -> bool:
        typed = self.bid_up_to.strip()
        return bool(typed) and sum_typed(typed, self._context.state.board, 0) is None

    def _confirm(self) -> None:
        if not self._is_wrong:
            self.limit = self.bid_up_to.strip()[:MAX_TYPED]

    @param.depends("bid_up_to", "limit")
    def _hint(self) -> str:
        say = self._context.say
        hint = say(
            "Type a sum, or a share of the price such as 90%. Above that, the table passes for you."
        )
        if self._is_wrong:
            return markup.text(hint, "warning")
        if self.bid_up_to.strip() != self.limit:
            return markup.text(say("Not in use until you press Use this limit."), "warning")
        in_use = say("In use: the table bids up to {amount}.", amount=self.limit)
        return markup.text(in_use if self.limit else hint, "muted")

    def __call__(self, context: DialogContext) -> Sheet:
        say = context.say
        note = say("These are remembered for {player}'s next games too.", player=self.player)
        if len(self.param.player.objects) > 1:
            note = say("Each player's choices are remembered for their next games.")
        return context.closable(say("A quicker game"), context.body(note=note), form=self._form)
