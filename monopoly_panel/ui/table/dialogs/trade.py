"""Trade: making an offer, and answering one."""

from collections.abc import Callable

import panel as pn

from monopoly_panel.drawing.palette import GROUP_CSS
from monopoly_panel.engine.actions import NOTHING, Action, Bundle
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import MAX_MONEY, parse_whole
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Row
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, html, on_change, select, set_html, styled
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import kind_words
from monopoly_panel.ui.table.dialogs.holdings import asset_row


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


def offer_dialog(context: DialogContext) -> Sheet | None:
    """The pending offer, to the two players that it concerns."""
    say, state, offer, held = context.say, context.state, context.state.offer, context.table.held
    if offer is None or held.isdisjoint((offer.seat, offer.to)):
        return None
    proposer, recipient = state.players[offer.seat], state.players[offer.to]
    sides = [(recipient, offer.take), (proposer, offer.give)]
    buttons = []
    counter = Action(offer.to, Verb.COUNTER, to=offer.seat, give=offer.take, take=offer.give)
    if offer.to in held:
        lead = say("{player} makes {other} an offer.", player=proposer.name, other=recipient.name)
        buttons += [
            context.move(say("Accept"), Action(offer.to, Verb.ACCEPT), "primary", hotkey="a"),
            context.move(say("Decline"), Action(offer.to, Verb.DECLINE), hotkey="d"),
            Choice(say("Counter-offer"), lambda: context.show(TradeDialog(context, counter))),
        ]
    else:
        lead = say(
            "{player} is considering {other}'s offer.", player=recipient.name, other=proposer.name
        )
        sides.reverse()
    if offer.seat in held:
        buttons.append(context.move(say("Cancel offer"), Action(offer.seat, Verb.CANCEL)))
    titles = say("Your Offer"), say("Their Offer")
    shown = [_side(context, title, *side) for title, side in zip(titles, sides, strict=True)]
    body = markup.render("offer", say, lead=lead, sides=shown, effects=completions(context, offer))
    return Sheet(say("Trade"), body, buttons, careful=True)


def _side(context: DialogContext, title: str, player: Player, bundle: Bundle) -> dict[str, object]:
    say = context.say
    things = [
        asset_row(context, asset) for asset in context.state.board.sorted_assets(bundle.assets)
    ]
    if bundle.jail_cards:
        things.append(Row("cards", say("Jail cards"), say.number(bundle.jail_cards)))
    if bundle.cash:
        things.append(Row("cash", context.money(bundle.cash), say("Cash")))
    cash = say(
        "{player} gives, out of {cash}:", player=player.name, cash=context.money(player.cash)
    )
    return {"title": title, "cash": cash, "things": things}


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

    def fill(self, player: Player, bundle: Bundle = NOTHING) -> None:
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
        self._assets.param.update(options=labels, value=list(bundle.assets), stylesheets=[stripes])
        typed = say.number(bundle.cash) if bundle.cash else ""
        self._cash.param.update(value=typed, value_input=typed)
        counts = {say.number(count): count for count in range(min(player.jail_cards, 20) + 1)}
        tradable = state.settings.trade_jail_cards and player.jail_cards > 0
        self._cards.param.update(options=counts, value=bundle.jail_cards, visible=tradable)

    def bundle(self) -> Bundle | None:
        """None while the cash is not a number."""
        typed = (
            (self._cash.value_input or "").strip().removeprefix(self._context.state.board.currency)
        )
        cash = parse_whole(typed or 0)
        if cash is None or not 0 <= cash <= MAX_MONEY:
            return None
        return Bundle(cash, tuple(self._assets.value), self._cards.value or 0)


class TradeDialog:
    """The form for an offer, or for a `draft` of a counter-offer. Any move closes it."""

    def __init__(self, context: DialogContext, draft: Action | None = None) -> None:
        say, state, player = context.say, context.state, context.me
        assert player
        self._context, self._seat, self._stamp = context, player.seat, context.table.stamp
        self._verb = draft.do if draft else Verb.OFFER
        partners: dict[str, int] = {}
        for seat in [draft.to] if draft else state.seats_from(player.seat)[1:]:
            name = state.players[seat].name
            partners[f"{name} #{seat + 1}" if name in partners else name] = seat
        first = draft.to if draft else next(iter(partners.values()))
        self._partner = select(say("Trade with"), partners, first, self._change_partner)
        self._give = SideForm(
            context, say("Your Offer"), say("Cash you give"), say("Jail cards you give")
        )
        self._take = SideForm(
            context, say("Their Offer"), say("Cash you ask"), say("Jail cards you ask")
        )
        self._give.fill(player, draft.give if draft else NOTHING)
        self._take.fill(state.players[first], draft.take if draft else NOTHING)
        self._effects = html()
        self._form = box(
            "", self._partner, box("pair top", self._give.layout, self._take.layout), self._effects
        )
        for side in (self._give, self._take):
            side.watch(self._publish_draft)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TradeDialog)

    __hash__ = None  # type: ignore[assignment]

    def _change_partner(self, seat: int) -> None:
        self._take.fill(self._context.state.players[seat])
        self._publish_draft()

    def _publish_draft(self, *_: object) -> None:
        self._context.publish(draft=(id(self), self._offer()))

    def _offer(self) -> Action | None:
        give, take = self._give.bundle(), self._take.bundle()
        if give is None or take is None:
            return None
        return Action(self._seat, self._verb, to=self._partner.value, give=give, take=take)

    def _send(self, stamp: str) -> None:
        # Read again, as the last tick of a box may have arrived together with the click.
        if offer := self._offer():
            self._context.send(offer, stamp)

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, stamp = context.say, context.table.stamp
        if stamp != self._stamp:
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
        return context.closable(say("Trade"), "", send, form=self._form, careful=True)
