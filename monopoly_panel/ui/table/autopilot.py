"""The moves that a viewer's table makes for them: those they chose, and a hopeless pass."""

from contextlib import suppress
from functools import partial

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.auction import bid_steps, can_bid, least_step
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.habits import sum_typed
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.ui.follower import Follower
from monopoly_panel.ui.table.dialogs.context import DialogContext

# Time to see how the turn ended, and to reach for Build.
SECONDS_TO_LOOK, LEAST_LOOK = 1.2, 0.4


class Autopilot(Follower):
    def __init__(self, context: DialogContext) -> None:
        super().__init__()
        self._context, self.table = context, context.table
        self._alarm = Alarm(self.table.clock)
        self._rewinds, self._undone_to = self.table.rewinds, ""

    @property
    def _is_resting(self) -> bool:
        """Or else it would at once make the move that Undo has just taken back."""
        if self._rewinds != self.table.rewinds:
            self._rewinds, self._undone_to = self.table.rewinds, self.table.stamp
        return bool(self.table.stamp == self._undone_to)

    def answer_of(self, player: Player | None) -> Action | None:
        """To the auction or the offer that is open, if they need not be asked."""
        state = self.table.state
        if player is None or self._is_resting:
            return None
        if state.auction:
            return self._bid(player) if player.seat in state.auction.bidders else None
        if state.offer and state.offer.to == player.seat and self.table.is_bot(state.offer.seat):
            declines = self._context.habits.of(player.name).no_bot_offers
            return Action(player.seat, Verb.DECLINE) if declines else None
        return None

    def _bid(self, player: Player) -> Action | None:
        context, state = self._context, self.table.state
        assert state.auction
        price, board = state.auction.price, state.board
        typed = context.bid_limit(player) or context.habits.of(player.name).bid_up_to
        limit = sum_typed(typed, board, board.spaces[state.auction.position].price)
        least = price + least_step(board, state.settings)
        if not can_bid(state, player) or (limit is not None and limit < least):
            return Action(player.seat, Verb.PASS)
        if limit is None or player.cash < least:  # a mortgage is for them to decide
            return None
        step = min(bid_steps(board, state.settings)[0], limit - price, player.cash - price)
        return Action(player.seat, Verb.BID, step=step)

    def _next_move(self) -> Action | None:
        table = self.table
        if self._is_resting or table.waiting_on not in table.held:
            return None
        player = table.state.players[table.waiting_on]
        if table.state.phase is not Phase.END:
            return self.answer_of(player)
        ends = self._context.habits.of(player.name).end_turn
        return Action(player.seat, Verb.END_TURN) if ends else None

    def plan(self) -> None:
        """After any change of the table, the habits or the dialogs."""
        self._alarm.clear()
        if (host := self.host) and (move := self._next_move()) and not self.table.why_not(move):
            seconds = pace.seconds_to_think(self.table.state, self.table.speed) / 2
            if move.do == Verb.END_TURN:
                seconds = max(LEAST_LOOK, SECONDS_TO_LOOK * pace.SPEEDS[self.table.speed])
            self._alarm.set(seconds, partial(host.run, partial(self._make, self.table.stamp)))

    def _make(self, stamp: str) -> None:
        if self.host and stamp == self.table.stamp and (move := self._next_move()):
            if move.do == Verb.END_TURN and self.table.has_dialog_open:
                self.plan()
                return
            with suppress(RefusalError):  # another tab was first
                self.table.send(move, stamp)

    def close(self) -> None:
        super().close()
        self._alarm.clear()
