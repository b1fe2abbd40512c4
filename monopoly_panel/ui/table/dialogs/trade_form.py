"""Trade: composing an offer."""

from functools import partial

import param

from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.words import Verb
from monopoly_panel.models.base import Model
from monopoly_panel.storage.items import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.components.widgets import Select, box, button
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.trade_side import SideForm
from monopoly_panel.ui.table.dialogs.trade_terms import terms


def open_trade_form(
    context: DialogContext, start: Action | None = None, is_suggested: bool = False
) -> None:
    context.show(TradeDialog(context, start, is_suggested), replacing=TradeDialog)


class TradeDialog(Model):
    """The form for an offer or a counter-offer."""

    partner: param.Selector[int] = param.Selector(doc="The other player's seat.")
    is_picking = param.Boolean(doc="Whether the form has made way for the board.")

    def __init__(self, context: DialogContext, start: Action | None, is_suggested: bool) -> None:
        """It is filled in from `start`. A draft comes before that, unless it `is_suggested`."""
        super().__init__()
        say, state, player = context.say, context.state, context.me
        assert player
        self._context, self._seat, self._stamp = context, player.seat, context.model.stamp
        self._verb, self._is_sent = start.do if start else Verb.OFFER, False
        partners: dict[str, int] = {}
        for seat in (
            [start.to] if start and start.do == Verb.COUNTER else state.seats_from(player.seat)[1:]
        ):
            name = state.players[seat].name
            partners[f"{name} #{seat + 1}" if name in partners else name] = seat
        draft = context.drafts.read(self._seat, self._verb)
        if start and (is_suggested or draft.get("move") != state.moves):
            sides = {"give": self._as_entered(start.give), "take": self._as_entered(start.take)}
            draft = {"to": start.to, **sides}
        self.param.partner.objects, seats = partners, list(partners.values())
        self.partner = draft["to"] if draft.get("to") in seats else seats[0]
        self._give = SideForm(
            context, say("Your Offer"), say("Cash you give"), say("Jail cards you give")
        )
        self._take = SideForm(
            context, say("Their Offer"), say("Cash you ask"), say("Jail cards you ask")
        )
        self._fill(draft.get("give", {}), draft.get("take", {}))
        pick = button(say("Pick on the board"), partial(self.param.update, is_picking=True))
        self._form = box(
            "",
            box("pair", Select.from_param(self.param.partner, label=say("Trade with")), pick),
            box("pair top", self._give, self._take),
        )
        self.param.watch(self._change_partner, "partner")
        self.param.watch(context.redraw, "is_picking")
        for side in (self._give, self._take):
            side.param.watch(self._save_draft, ["cash", "assets", "cards"])

    def _as_entered(self, bundle: Bundle) -> Json:
        cash = self._context.say.number(bundle.cash) if bundle.cash else ""
        return {"cash": cash, "assets": list(bundle.assets), "cards": bundle.jail_cards}

    def _fill(self, give: Json, take: Json) -> None:
        players = self._context.state.players
        self._give.fill(players[self._seat], give)
        self._take.fill(players[self.partner], take)

    def _change_partner(self, _: object) -> None:
        self._take.fill(self._context.state.players[self.partner], {})
        self._save_draft()

    def _save_draft(self, *_: object) -> None:
        context = self._context
        sides = {"give": self._give.entered(), "take": self._take.entered()}
        draft = {"to": self.partner, "move": context.state.moves, **sides}
        context.drafts.write(self._seat, self._verb, draft)
        context.redraw()

    @property
    def picked(self) -> list[int]:
        return [*self._give.assets, *self._take.assets]

    def pick(self, position: int) -> bool:
        """An asset was pressed on the board. False if it cannot be part of this offer."""
        owner = self._context.state.owners[position]
        if owner == self._seat:
            self._give.toggle(position)
        elif owner is not None and owner in self.param.partner.objects:
            self.partner = owner
            self._take.toggle(position)
        else:
            return False
        return True

    def draft(self) -> Action | None:
        """None while its cash is no number."""
        give, take = self._give.bundle(), self._take.bundle()
        if give is None or take is None:
            return None
        return Action(self._seat, self._verb, to=self.partner, give=give, take=take)

    def why_not_send(self) -> str:
        say, offer = self._context.say, self.draft()
        if offer is None:
            return say("Cash must be a whole number.")
        return say.reason(self._context.driver.why_not(offer))

    def mistake(self) -> str:
        """What is wrong with it. An empty form has no mistake."""
        offer = self.draft()
        return self.why_not_send() if offer is None or offer.give or offer.take else ""

    def _send(self, stamp: str) -> None:
        # Read again, as the last tick of a box may have arrived together with the click.
        if offer := self.draft():
            self._context.send(offer, stamp)
            self._is_sent = self._context.driver.stamp != stamp

    def _still_applies(self) -> bool:
        """After a move of the viewer's own, such as a mortgage, it shows what they have now."""
        context = self._context
        if context.model.stamp == self._stamp:
            return True
        is_over = self._is_sent or self._verb != Verb.OFFER
        if is_over or context.driver.why_not_manage(self._seat, Verb.OFFER):
            return False
        self._stamp = context.model.stamp
        self._fill(self._give.entered(), self._take.entered())
        return True

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, stamp = context.say, context.model.stamp
        if not self._still_applies():
            return None
        offer = self.draft()
        summary = terms(context, offer, self._seat, listed=False) if offer else ""
        summary += markup.text(self.mistake(), "warning")
        if self.is_picking:
            back = partial(self.param.update, is_picking=False)
            lead = markup.text(say("Press assets on the board, to add them or take them out."))
            done, title = Choice(say("Done"), back, style="primary"), say("Pick on the board")
            return Sheet(title, lead, [done], on_escape=back, summary=summary, tone="slim")
        style, why_not = context.lit(Verb.OFFER, "primary"), self.why_not_send()
        send = Choice(say("Send offer"), partial(self._send, stamp), why_not, style, stamp=stamp)
        clear = Choice(say("Clear"), partial(self._fill, {}, {}), style="quiet")
        return context.closable(
            say("Trade"), "", send, clear, form=self._form, summary=summary, careful=True
        )
