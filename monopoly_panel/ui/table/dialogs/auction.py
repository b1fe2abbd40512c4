"""Property Auction."""

from collections.abc import Callable
from functools import cached_property, partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.auction import bid_steps
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import MAX_MONEY
from monopoly_panel.models.auto_play import sum_typed
from monopoly_panel.models.base import Model
from monopoly_panel.models.game import GameModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Sheet
from monopoly_panel.ui.components.widgets import box, text_field
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import deed_card, family_rows
from monopoly_panel.ui.table.dialogs.holdings import cash_raisers


class AuctionDialog(Model):
    """One serves all of a viewer's auctions, so that its field is built only once."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")
    own_sum = param.String(doc="As typed.")
    sum_buttons = param.List(item_type=Choice, doc="What can be done with that sum.")

    def __init__(self, context: DialogContext, more_buttons: Callable[[], list[Choice]]) -> None:
        super().__init__(model=context.model)
        self._context, self._more_buttons = context, more_buttons
        self._sum_is_for: tuple[int, str] | None = None  # a seat, and an auction

    @cached_property
    def _form(self) -> Viewable:
        label = self._context.say("Your own sum")
        field = text_field(
            self.param.own_sum,
            classes="grow unlabelled",
            label=label,
            placeholder=label,
            max_length=20,
        )
        return box("inline form own-sum", field, Choices(self.param.sum_buttons))

    def sheet(self, player: Player) -> Sheet:
        context = self._context
        say, state, auction = context.say, context.state, context.state.auction
        assert auction
        # On a shared screen, the next bidder must not see the last one's sum.
        if self._sum_is_for != (bidder := (player.seat, context.repeat_stamp)):
            self._sum_is_for, self.own_sum = bidder, ""
        steps = bid_steps(state.board, state.settings)
        whose = player.name if len(self.model.my_seats) > 1 else ""
        bids = [
            context.move(
                f"+{say.number(step)}",
                Action(player.seat, Verb.BID, step=step),
                "bid" if index else "bid primary",
                full_name=say("Bid +{step}", step=say.digits(str(step))),
                hotkey=str(index + 1),
                note=context.money(auction.price + step),
            )
            for index, step in enumerate(steps)
        ]
        pass_ = context.move(
            say("Pass"), Action(player.seat, Verb.PASS), "bid danger", hotkey="p", note=whose
        )
        is_short = state.settings.mortgage_in_auction and player.cash < auction.price + steps[-1]
        rows = list(cash_raisers(context, player)) if is_short else []
        self.sum_buttons = [*self._raise_button(player), *self._more_buttons()]
        turn = say("{player} bids or passes.", player=state.players[auction.bidders[0]].name)
        form = self._form if self.sum_buttons else None
        return Sheet(
            say("Property Auction"),
            self._body(),
            [*bids, pass_],
            rows,
            careful=True,
            summary=markup.text(turn, "warning"),
            footer=form,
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
        )

    def _raise_button(self, player: Player) -> list[Choice]:
        context, say, stamp = self._context, self._context.say, self.model.stamp
        if not context.state.settings.free_bids:
            return []

        def bid(step: int) -> None:
            context.send(Action(player.seat, Verb.BID, step=step), stamp)

        why_not = say.reason(context.driver.why_not(Action(player.seat, Verb.BID, step=1)))
        return [Choice(say("Raise by that"), partial(self.use_sum, bid), why_not, stamp=stamp)]

    def use_sum(self, use: Callable[[int], None]) -> None:
        context, state = self._context, self._context.state
        if state.auction:
            price = state.board.spaces[state.auction.position].price
            amount = sum_typed(self.own_sum, state.board, price)
            if amount is None or amount > MAX_MONEY:
                context.refusal = context.say("First type a whole number.")
            else:
                use(amount)
