"""Property Auction."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

import panel as pn

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import MAX_MONEY
from monopoly_panel.models.habits import sum_typed
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, styled, typed_in
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import deed_card, family_rows
from monopoly_panel.ui.table.dialogs.holdings import cash_raisers


class _OwnSum(NamedTuple):
    field: pn.widgets.TextInput
    buttons: Choices
    layout: pn.Column


class AuctionDialog:
    """One serves all of a viewer's auctions, so that its field is built only once."""

    def __init__(self, context: DialogContext, may_bid_for_them: bool) -> None:
        self._context, self._may_bid_for_them = context, may_bid_for_them

    @cached_property
    def _form(self) -> _OwnSum:
        label = self._context.say("Your own sum")
        field, buttons = styled(pn.widgets.TextInput, "grow", label=label, max_length=20), Choices()
        return _OwnSum(field, buttons, box("inline", field, buttons))

    def sheet(self, player: Player) -> Sheet:
        context = self._context
        say, state, auction = context.say, context.state, context.state.auction
        assert auction
        steps = bid_steps(state.board, state.settings)
        bids = [
            context.move(
                f"+{say.number(step)}",
                Action(player.seat, Verb.BID, step=step),
                "" if at else "primary",
                full_name=say("Bid +{step}", step=say.digits(str(step))),
                hotkey=str(at + 1),
            )
            for at, step in enumerate(steps)
        ]
        pass_ = context.move(say("Pass"), Action(player.seat, Verb.PASS), "danger", hotkey="p")
        is_short = state.settings.mortgage_in_auction and player.cash < auction.price + steps[-1]
        rows = list(cash_raisers(context, player)) if is_short else []
        if own_sums := self._own_sum_buttons(player):
            self._form.buttons.offer(own_sums)
        form = self._form.layout if own_sums else None
        return Sheet(
            say("Property Auction"), self._body(), [*bids, pass_], rows, form, careful=True
        )

    def _body(self) -> str:
        context = self._context
        say, state, auction = context.say, context.state, context.state.auction
        assert auction
        bidders = [
            (other.name, context.money(other.cash))
            if other.seat in auction.bidders
            else (other.name, say("Passed"), "gone")
            for other in state.players
            if not other.bankrupt
        ]
        lead = say("No bid yet. It opens at")
        if auction.leader is not None:
            lead = say("{player} leads with", player=state.players[auction.leader].name)
        return context.body(
            deed=deed_card(context, auction.position),
            lead=lead,
            amount=context.money(auction.price),
            rows=bidders,
            family=family_rows(context, auction.position),
            warning=say("{player} bids or passes.", player=state.players[auction.bidders[0]].name),
        )

    def _own_sum_buttons(self, player: Player) -> list[Choice]:
        context, say, buttons = self._context, self._context.say, []
        if context.state.settings.free_bids:
            stamp, bid = context.table.stamp, Action(player.seat, Verb.BID, step=1)
            run = partial(self._use_sum, partial(self._raise, player, stamp))
            why_not = say.reason(context.table.why_not(bid))
            buttons.append(Choice(say("Raise by that"), run, why_not, stamp=stamp))
        if self._may_bid_for_them:
            run = partial(self._use_sum, lambda it: context.limit_bids(player, str(it)))
            buttons.append(Choice(say("Bid up to that for me"), run, stamp=str(player.seat)))
        return buttons

    def _use_sum(self, use: Callable[[int], None]) -> None:
        context, state = self._context, self._context.state
        if state.auction:
            price = state.board.spaces[state.auction.position].price
            amount = sum_typed(typed_in(self._form.field), state.board, price)
            if amount is None or amount > MAX_MONEY:
                context.publish(refusal=context.say("First type a whole number."))
            else:
                use(amount)

    def _raise(self, player: Player, stamp: str, step: int) -> None:
        self._context.send(Action(player.seat, Verb.BID, step=step), stamp)
