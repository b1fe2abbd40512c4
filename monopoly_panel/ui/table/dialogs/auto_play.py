"""A quicker game: what the table may do for a player."""

import param

from monopoly_panel.messages import N_
from monopoly_panel.models.auto_play import AutoPlay, sum_typed
from monopoly_panel.models.base import Model
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Sheet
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

    def __init__(self, context: DialogContext) -> None:
        super().__init__()
        say, players, self._context = context.say, context.state.players, context
        names = [*dict.fromkeys(players[seat].name for seat in sorted(context.model.my_seats))]
        self.param.player.objects = names
        self.player = context.me.name if context.me else names[0]
        options = {say(words): name for name, words in _SWITCHES.items()}
        self._form = box(
            "tight",
            Select.from_param(self.param.player, label=say("For"), visible=len(names) > 1),
            CheckBoxGroup.from_param(self.param.switches, options=options),
            text_field(
                self.param.bid_up_to,
                max_length=MAX_TYPED,
                label=say("Bid for me up to"),
                placeholder=say("Off"),
            ),
            html(self._hint),
        )

    @param.depends("player", watch=True)
    def _load(self) -> None:
        saved = self._context.auto_play.of(self.player)
        switches = [name for name in _SWITCHES if getattr(saved, name)]
        self.publish(switches=switches, bid_up_to=saved.bid_up_to)

    @param.depends("switches", "bid_up_to", watch=True)
    def _save(self) -> None:
        switches = {name: name in self.switches for name in _SWITCHES}
        choices = AutoPlay(bid_up_to=self.bid_up_to.strip()[:MAX_TYPED], **switches)
        if choices != self._context.auto_play.of(self.player):
            self._context.auto_play.change(self.player, choices)

    @param.depends("bid_up_to")
    def _hint(self) -> str:
        typed, context = self.bid_up_to.strip(), self._context
        is_wrong = typed and sum_typed(typed, context.state.board, 0) is None
        hint = context.say(
            "Type a sum, or a share of the price such as 90%. Above that, the table passes for you."
        )
        return markup.text(hint, "warning" if is_wrong else "muted")

    def __call__(self, context: DialogContext) -> Sheet:
        say = context.say
        note = say("These are remembered for {player}'s next games too.", player=self.player)
        if len(self.param.player.objects) > 1:
            note = say("Each player's choices are remembered for their next games.")
        return context.closable(say("A quicker game"), context.body(note=note), form=self._form)
