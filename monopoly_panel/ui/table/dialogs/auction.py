"""Property Auction."""

from collections import deque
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
from monopoly_panel.ui.components import Choice, Choices, Sheet
from monopoly_panel.ui.components.widgets import box, text_field
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.deed import deed_card, family_rows
from monopoly_panel.ui.table.dialogs.holdings import cash_raisers

LATE_BID_SECONDS = 8  # for which a late bid waits


class AuctionDialog(Model):
    """One serves all of a viewer's auctions, so that its field is built only once."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")
    own_sum = param.String(doc="As typed.")
    sum_buttons = param.List(item_type=Choice, doc="What can be done with that sum.")

    def __init__(self, context: DialogContext, more_buttons: Callable[[], list[Choice]]) -> None:
        super().__init__(model=context.model)
        self._context, self._more_buttons = context, more_buttons
        self._sum_is_for: tuple[int, str] | None = None  # a seat, and an auction
        self._late_bids = deque[tuple[int, str, float]]()  # each one's step, auction and time

    @cached_property
    def _form(self) -> Viewable:
        label = self._context.say("Your own sum")
        field = text_field(self.param.own_sum, classes="grow", label=label, max_length=20)
        return box("inline", field, Choices(self.param.sum_buttons))

    def sheet(self, player: Player) -> Sheet:
        context = self._context
        say, state, auction = context.say, context.state, context.state.auction
        assert auction
        # On a shared screen, the next bidder must not see the last one's sum.
        if self._sum_is_for != (bidder := (player.seat, context.repeat_stamp)):
            self._sum_is_for, self.own_sum = bidder, ""
        steps = bid_steps(state.board, state.settings)
        is_my_turn = self.model.waiting_on in self.model.my_seats
        bids = [
            context.move(
                f"+{say.number(step)}",
                Action(player.seat, Verb.BID, step=step),
                "" if index else "primary",
                full_name=say("Bid +{step}", step=say.digits(str(step))),
                hotkey=str(index + 1),
                if_late=None if is_my_turn else partial(self._note_late_bid, step),
            )
            for index, step in enumerate(steps)
        ]
        pass_ = context.move(say("Pass"), Action(player.seat, Verb.PASS), "danger", hotkey="p")
        is_short = state.settings.mortgage_in_auction and player.cash < auction.price + steps[-1]
        rows = list(cash_raisers(context, player)) if is_short else []
        self.sum_buttons = [*self._raise_button(player), *self._more_buttons()]
        form = self._form if self.sum_buttons else None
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

    def _note_late_bid(self, step: int) -> None:
        self._late_bids.append((step, self._context.repeat_stamp, self._context.driver.clock.now()))

    @param.depends("model.state", watch=True)
    def _make_late_bid(self) -> None:
        """Bidders take turns, so a quick second click waits for the viewer's next turn."""
        context, bids, seat = self._context, self._late_bids, self.model.waiting_on
        oldest = context.driver.clock.now() - LATE_BID_SECONDS
        while bids and (bids[0][1] != context.repeat_stamp or bids[0][2] < oldest):
            bids.popleft()
        if bids and seat is not None and seat in self.model.my_seats:
            bid = Action(seat, Verb.BID, step=bids.popleft()[0])
            context.page.run(partial(context.send, bid, self.model.stamp))
