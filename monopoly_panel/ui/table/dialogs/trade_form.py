"""Trade: composing an offer."""

from collections.abc import Callable

import panel as pn

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import MAX_MONEY, parse_whole
from monopoly_panel.storage.shelf import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice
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
from monopoly_panel.ui.table.dialogs.deed import kind_words


def completions(context: DialogContext, offer: Action) -> list[str]:
    """The colour groups that each side would complete."""
    state, lines = context.state, []
    for seat, gets, gives in (
        (offer.seat, offer.take, offer.give),
        (offer.to, offer.give, offer.take),
    ):
        player = state.players[seat]
        for group in state.board.completed(player.deeds, gets.assets, gives.assets):
            words = kind_words(context.say, state, state.board.spaces[min(group)])
            lines.append(
                context.say("{player} would complete: {group}.", player=player.name, group=words)
            )
    return lines


class SideForm:
    """What one player would give."""

    def __init__(
        self, context: DialogContext, title: str, cash_label: str, cards_label: str
    ) -> None:
        self._context = context
        self._purse = html()
        self._assets = styled(pn.widgets.CheckBoxGroup, "deeds")
        self._cash = styled(
            pn.widgets.TextInput, label=cash_label, placeholder=context.say.number(0)
        )
        self._cards = styled(pn.widgets.Select, label=cards_label, options=[0])
        heading = html(markup.text(title, tag="h3"))
        self.layout = box("tight", heading, self._purse, self._cash, self._cards, self._assets)

    def watch(self, changed: Callable[..., None]) -> None:
        on_change(self._assets, changed)
        on_change(self._cards, changed)
        on_change(self._cash, changed, "value_input")

    def fill(self, player: Player, entered: Json) -> None:
        """With as much of what was `entered` as the player still has."""
        say, state = self._context.say, self._context.state
        assets = state.board.sorted_assets(player.deeds)
        labels: dict[str, int] = {}
        for asset in assets:
            label = say.value(asset) + (
                f" ({say('Mortgaged')})" if asset.position in state.mortgaged else ""
            )
            labels[f"{label} #{asset.position}" if label in labels else label] = asset.position
        stripes = "".join(
            f"label:nth-child({at}){{--stripe:{GROUP_CSS.get(asset.colour, 'var(--edge)')}}}"
            for at, asset in enumerate(assets, start=1)
        )
        purse = say(
            "{player} has {cash}", player=player.name, cash=self._context.money(player.cash)
        )
        set_html(self._purse, markup.text(purse, "muted"))
        ticked = [it for it in entered.get("assets", ()) if it in player.deeds]
        self._assets.param.update(options=labels, value=ticked, stylesheets=[stripes])
        typed = str(entered.get("cash", ""))
        self._cash.param.update(value=typed, value_input=typed)
        counts = {say.number(count): count for count in range(min(player.jail_cards, 20) + 1)}
        tradable = state.settings.trade_jail_cards and player.jail_cards > 0
        cards = min(entered.get("cards", 0), len(counts) - 1)
        self._cards.param.update(options=counts, value=cards, visible=tradable)

    def entered(self) -> Json:
        cash = typed_in(self._cash)[:40]
        return {"cash": cash, "assets": list(self._assets.value), "cards": self._cards.value or 0}

    def bundle(self) -> Bundle | None:
        """None while the cash is not a number."""
        typed = typed_in(self._cash).strip().removeprefix(self._context.state.board.currency)
        cash = parse_whole(typed or 0)
        if cash is None or not 0 <= cash <= MAX_MONEY:
            return None
        return Bundle(cash, tuple(self._assets.value), self._cards.value or 0)


class TradeDialog:
    """The form for an offer, or for a counter-offer that starts from `mirror`."""

    def __init__(self, context: DialogContext, mirror: Action | None = None) -> None:
        say, state, player = context.say, context.state, context.me
        assert player
        self._context, self._seat, self._stamp = context, player.seat, context.table.stamp
        self._verb = mirror.do if mirror else Verb.OFFER
        self._is_sent = self._is_filling = False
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
        self._effects = html()
        self._form = box(
            "", self._partner, box("pair top", self._give.layout, self._take.layout), self._effects
        )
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
        if self._is_sent or self._verb != Verb.OFFER or table.why_not_manage(self._seat):
            return False
        self._stamp = table.stamp
        self._fill(self._give.entered(), self._take.entered())
        return True

    def _offer(self) -> Action | None:
        give, take = self._give.bundle(), self._take.bundle()
        if give is None or take is None:
            return None
        return Action(self._seat, self._verb, to=self._partner.value, give=give, take=take)

    def _send(self, stamp: str) -> None:
        # Read again, as the last tick of a box may have arrived together with the click.
        if offer := self._offer():
            self._context.send(offer, stamp)
            self._is_sent = self._context.table.stamp != stamp

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, stamp = context.say, context.table.stamp
        if not self._still_applies():
            return None
        offer = self._offer()
        why_not = (
            say.reason(context.table.why_not(offer))
            if offer
            else say("Cash must be a whole number.")
        )
        if why_not and (offer is None or offer.give or offer.take):
            set_html(self._effects, markup.text(why_not, "warning"))
        else:
            set_html(
                self._effects, markup.text(" ".join(completions(context, offer) if offer else []))
            )
        send = Choice(
            say("Send offer"),
            lambda: self._send(stamp),
            why_not,
            context.lit(Verb.OFFER, "primary"),
            stamp=stamp,
        )
        clear = Choice(say("Clear"), self._clear, style="quiet")
        return context.closable(say("Trade"), "", send, clear, form=self._form, careful=True)
