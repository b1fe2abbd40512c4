"""Makes the moves that a viewer has asked the table to make for them, and a hopeless pass."""

from contextlib import suppress
from functools import partial

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.auction import bid_steps, can_bid, least_bid
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.auto_play import sum_typed
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.table.dialogs.auction import AuctionDialog
from monopoly_panel.ui.table.dialogs.auto_play import AutoPlayDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part

# Time to see how the turn ended, and to reach for Build.
SECONDS_TO_LOOK, LEAST_SECONDS_TO_LOOK = 1.2, 0.4


class AutoPlayer(Part):
    """Its moves take the same path as a button press, so the engine knows nothing of them."""

    def __init__(self, context: DialogContext) -> None:
        super().__init__(context)
        self._alarm = Alarm(context.driver.clock)
        self._planned: object = None
        self._bid_limits: dict[tuple[int, str], str] = {}  # as typed, by seat and auction
        self._jump, self._undone_to = self.model.jump, ""
        self.poll()

    @param.depends("context.pages", watch=True)
    def poll(self) -> None:
        self.context.auto_play.read_from(self.context.library)

    def menu_buttons(self) -> list[Choice]:
        context = self.context
        if not self.model.my_seats or self.model.winner is not None:
            return []
        return [Choice(self.say("A quicker game"), lambda: context.show(AutoPlayDialog(context)))]

    def auction_buttons(self, form: AuctionDialog) -> list[Choice]:
        context, seat = self.context, self.context.me.seat if self.context.me else -1

        def limit_bids(amount: int) -> None:
            self._bid_limits[seat, context.repeat_stamp] = str(amount)
            context.redraw()

        run = partial(form.use_sum, limit_bids)
        return [Choice(self.say("Bid up to that for me"), run, stamp=str(seat))]

    def hides_decision(self) -> bool:
        return self._answer_of(self.context.me) is not None

    @property
    def _was_undone(self) -> bool:
        """Or else it would at once make the move that Undo has just taken back."""
        if self._jump != self.model.jump:
            self._jump, self._undone_to = self.model.jump, self.model.stamp
        return self.model.stamp == self._undone_to

    def _answer_of(self, player: Player | None) -> Action | None:
        """To the auction or the offer that is open, if they need not be asked."""
        context, state = self.context, self.model.state
        if player is None or self._was_undone:
            return None
        if state.auction:
            return self._bid(player) if player.seat in state.auction.bidders else None
        if (
            state.offer
            and state.offer.to == player.seat
            and context.driver.is_bot(state.offer.seat)
        ):
            declines = context.auto_play.of(player.name).no_bot_offers
            return Action(player.seat, Verb.DECLINE) if declines else None
        return None

    def _bid(self, player: Player) -> Action | None:
        context, state = self.context, self.model.state
        assert state.auction
        price, board, least = state.auction.price, state.board, least_bid(state)
        typed = self._bid_limits.get((player.seat, context.repeat_stamp))
        typed = typed or context.auto_play.of(player.name).bid_up_to
        limit = sum_typed(typed, board, board.spaces[state.auction.position].price)
        if not can_bid(state, player) or (limit is not None and limit < least):
            return Action(player.seat, Verb.PASS)
        if limit is None or player.cash < least:  # a mortgage is for them to decide
            return None
        usual = bid_steps(board, state.settings)[0]
        fits = price + usual <= min(limit, player.cash)
        return Action(player.seat, Verb.BID, step=usual if fits else least - price)

    def _next_move(self) -> Action | None:
        model, seat = self.model, self.model.waiting_on
        if self._was_undone or seat is None or seat not in model.my_seats:
            return None
        player = model.state.players[seat]
        if model.state.phase is not Phase.END:
            return self._answer_of(player)
        ends = self.context.auto_play.of(player.name).end_turn
        return Action(player.seat, Verb.END_TURN) if ends else None

    @param.depends(
        "model.revision", "context.pages", "context.opened", "context.redraws", watch=True
    )
    def _plan(self) -> None:
        context, model = self.context, self.model
        move = self._next_move() if context.pages else None
        move = None if move is None or context.driver.why_not(move) else move
        planned, self._planned = self._planned, (model.stamp, move, context.opened)
        if planned == self._planned:
            return
        self._alarm.clear()
        if move:
            seconds = pace.seconds_to_think(model.state, model.speed) / 2
            if move.do == Verb.END_TURN:
                seconds = max(LEAST_SECONDS_TO_LOOK, SECONDS_TO_LOOK * pace.SPEEDS[model.speed])
            self._alarm.set(seconds, partial(context.page.run, partial(self._make, model.stamp)))

    def _make(self, stamp: str) -> None:
        driver = self.context.driver
        if self.context.pages and stamp == self.model.stamp and (move := self._next_move()):
            if move.do == Verb.END_TURN and driver.has_dialog_open:
                self._planned = None
                self._plan()
                return
            with suppress(RefusalError):  # another tab was first
                driver.send(move, stamp)
