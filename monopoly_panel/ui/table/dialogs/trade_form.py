"""Trade: composing an offer."""

from functools import partial

from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.words import Verb
from monopoly_panel.storage.documents import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import (
    box,
    button,
    select,
)
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.trade_side import SideForm
from monopoly_panel.ui.table.dialogs.trade_terms import terms


class TradeDialog:
    """The form for an offer, or for a counter-offer that starts from `mirror`."""

    def __init__(self, context: DialogContext, mirror: Action | None = None) -> None:
        say, state, player = context.say, context.state, context.me
        assert player
        self._context, self._seat, self._stamp = context, player.seat, context.table.stamp
        self._verb = mirror.do if mirror else Verb.OFFER
        self._is_sent = self._is_filling = self._is_picking = False
        partners: dict[str, int] = {}
        for seat in [mirror.to] if mirror else state.seats_from(player.seat)[1:]:
            name = state.players[seat].name
            partners[f"{name} #{seat + 1}" if name in partners else name] = seat
        draft = context.drafts.read(self._seat, self._verb)
        if mirror and draft.get("move") != state.moves:
            sides = {"give": mirror.give, "take": mirror.take}
            draft = {"to": mirror.to} | {side: self._as_entered(it) for side, it in sides.items()}
        first = (
            draft["to"] if draft.get("to") in partners.values() else next(iter(partners.values()))
        )
        self._partner = select(say("Trade with"), partners, first, self._change_partner)
        self._give = SideForm(
            context, say("Your Offer"), say("Cash you give"), say("Jail cards you give")
        )
        self._take = SideForm(
            context, say("Their Offer"), say("Cash you ask"), say("Jail cards you ask")
        )
        self._fill(draft.get("give", {}), draft.get("take", {}))
        pick = button(say("Pick on the board"), partial(self._set_picking, True))
        sides_row = box("pair top", self._give.layout, self._take.layout)
        self._form = box("", box("pair", self._partner, pick), sides_row)
        for side in (self._give, self._take):
            side.watch(self._keep_draft)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TradeDialog)

    __hash__ = None  # type: ignore[assignment]

    def _as_entered(self, bundle: Bundle) -> Json:
        cash = self._context.say.number(bundle.cash) if bundle.cash else ""
        return {"cash": cash, "assets": list(bundle.assets), "cards": bundle.jail_cards}

    def _fill(self, give: Json, take: Json) -> None:
        players, self._is_filling = self._context.state.players, True
        self._give.fill(players[self._seat], give)
        self._take.fill(players[self._partner.value], take)
        self._is_filling = False

    def _change_partner(self, seat: int) -> None:
        self._take.fill(self._context.state.players[seat], {})
        self._keep_draft()

    @property
    def picked(self) -> list[int]:
        return [*self._give.entered()["assets"], *self._take.entered()["assets"]]

    def pick(self, position: int) -> bool:
        """An asset was pressed on the board. False if it cannot be part of this offer."""
        owner = self._context.state.owners[position]
        if owner == self._seat:
            self._give.toggle(position)
        elif owner in self._partner.values:
            self._partner.value = owner
            self._take.toggle(position)
        else:
            return False
        return True

    def _set_picking(self, is_picking: bool) -> None:
        self._is_picking = is_picking
        self._context.publish(draft=(id(self), is_picking))

    def _clear(self) -> None:
        self._fill({}, {})
        self._keep_draft()

    def _keep_draft(self, *_: object) -> None:
        if not self._is_filling:
            context = self._context
            sides = {"give": self._give.entered(), "take": self._take.entered()}
            draft = {"to": self._partner.value, "move": context.state.moves, **sides}
            context.drafts.write(self._seat, self._verb, draft)
            context.publish(draft=(id(self), draft))

    def _still_applies(self) -> bool:
        """After a move of the viewer's own, such as a mortgage, it shows what they have now."""
        table = self._context.table
        if table.stamp == self._stamp:
            return True
        if (
            self._is_sent
            or self._verb != Verb.OFFER
            or table.why_not_manage(self._seat, Verb.OFFER)
        ):
            return False
        self._stamp = table.stamp
        self._fill(self._give.entered(), self._take.entered())
        return True

    def draft(self) -> Action | None:
        """None while its cash is no number."""
        give, take = self._give.bundle(), self._take.bundle()
        if give is None or take is None:
            return None
        return Action(self._seat, self._verb, to=self._partner.value, give=give, take=take)

    def _send(self, stamp: str) -> None:
        # Read again, as the last tick of a box may have arrived together with the click.
        if offer := self.draft():
            self._context.send(offer, stamp)
            self._is_sent = self._context.table.stamp != stamp

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, stamp = context.say, context.table.stamp
        if not self._still_applies():
            return None
        offer = self.draft()
        why_not = (
            say.reason(context.table.why_not(offer))
            if offer
            else say("Cash must be a whole number.")
        )
        body = terms(context, offer, self._seat, listed=False) if offer else ""
        if why_not and (offer is None or offer.give or offer.take):
            body += markup.text(why_not, "warning")
        if self._is_picking:
            back = partial(self._set_picking, False)
            lead = say("Press assets on the board, to add them or take them out.")
            done = Choice(say("Done"), back, style="primary")
            return Sheet(
                say("Pick on the board"),
                markup.text(lead),
                [done],
                on_escape=back,
                summary=body,
                tone="slim",
            )
        send = Choice(
            say("Send offer"),
            lambda: self._send(stamp),
            why_not,
            context.lit(Verb.OFFER, "primary"),
            stamp=stamp,
        )
        clear = Choice(say("Clear"), self._clear, style="quiet")
        return context.closable(
            say("Trade"), "", send, clear, form=self._form, summary=body, careful=True
        )
