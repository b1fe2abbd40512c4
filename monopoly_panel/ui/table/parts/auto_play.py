"""Makes the moves that a viewer has asked the table to make for them, and a hopeless pass."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.rules.auction import bid_steps, can_bid, least_bid
from monopoly_panel.engine.state import Player
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.auto_play import sum_typed
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.ui.components.choices import Choice, Choices, Row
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
        self._card = Choices(classes="tip", visible=False)
        self._jump, self._undone_to = self.model.jump, ""
        self.poll()
        self._show_choices()

    @param.depends("context.pages", watch=True)
    def poll(self) -> None:
        self.context.auto_play.read_from(self.context.library)

    def menu_buttons(self) -> list[Choice]:
        context = self.context
        if not self.model.my_seats or self.model.winner is not None:
            return []
        return [Choice(self.say("A quicker game"), lambda: context.show(AutoPlayDialog(context)))]

    def later_cards(self) -> list[Viewable]:
        return [self._card]

    @param.depends("context.auto_play.by_name", "model.my_seats", "model.winner", watch=True)
    def _show_choices(self) -> None:
        """Whatever decides for a player stays in view, with a way to stop it."""
        say, model, buttons = self.say, self.model, []
        for seat in sorted(model.my_seats) if model.winner is None else ():
            name = model.seats[seat].name
            chosen = self.context.auto_play.of(name)
            doing = {
                say("ending the turn"): chosen.end_turn,
                say("declining bots' offers"): chosen.no_bot_offers,
                say("bidding up to {amount}", amount=chosen.bid_up_to): chosen.bid_up_to,
            }
            if active := [words for words, is_on in doing.items() if is_on]:
                title = say("Automatic for {player}", player=name)
                stop = partial(
                    self._change, name, end_turn=False, no_bot_offers=False, bid_up_to=""
                )
                row = Row(str(seat), title, ", ".join(active), "var(--accent)")
                buttons.append(Choice(say("Stop"), stop, key=f"stop {seat}", row=row))
        self._card.param.update(choices=buttons, visible=bool(buttons))

    def _change(self, name: str, **choices: Any) -> None:
        auto_play = self.context.auto_play
        auto_play.change(name, replace(auto_play.of(name), **choices))

    @property
    def _this_auction(self) -> str:
        """The same after a reload, and after Undo."""
        state = self.model.state
        assert state.auction
        return f"{self.context.driver.game_name} {state.turns} {state.auction.position}"

    def _limit_of(self, player: Player) -> int | None:
        state, chosen = self.model.state, self.context.auto_play.of(player.name)
        assert state.auction
        typed = chosen.auction_limit if chosen.auction == self._this_auction else chosen.bid_up_to
        return sum_typed(typed, state.board, state.board.spaces[state.auction.position].price)

    def _set_limit(self, name: str, amount: int | None) -> None:
        if amount is not None and amount < (least := least_bid(self.model.state)):
            too_low = self.say(
                "The next bid is already {amount}.", amount=self.context.money(least)
            )
            self.context.refusal = too_low
            return
        self.context.refusal = ""
        self._undone_to, limit = "", "" if amount is None else str(amount)
        self._change(name, auction=self._this_auction, auction_limit=limit)
        self.context.redraw()

    def auction_buttons(self, form: AuctionDialog) -> list[Choice]:
        say, me = self.say, self.context.me
        if me is None:
            return []
        run, stamp = partial(form.use_sum, partial(self._set_limit, me.name)), str(me.seat)
        buttons = [Choice(say("Bid up to that for me"), run, stamp=stamp)]
        if (limit := self._limit_of(me)) is not None:
            note = say("bidding up to {amount}", amount=self.context.money(limit))
            stop = partial(self._set_limit, me.name, None)
            name = say("Stop bidding for me")
            buttons.append(
                Choice(say("Stop"), stop, "", "danger", stamp=stamp, note=note, full_name=name)
            )
        return buttons

    def hides_decision(self) -> bool:
        """An auction stays in view for as long as the table bids in it."""
        answer = self._answer_of(self.context.me)
        return answer is not None and answer.do != Verb.BID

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
            and not context.is_counter_offer  # which answers an offer of their own
        ):
            declines = context.auto_play.of(player.name).no_bot_offers
            return Action(player.seat, Verb.DECLINE) if declines else None
        return None

    def _bid(self, player: Player) -> Action | None:
        state = self.model.state
        assert state.auction
        price, board, least = state.auction.price, state.board, least_bid(state)
        limit = self._limit_of(player)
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
            seconds = pace.seconds_to_think(model.state, model.speed)
            if move.do == Verb.END_TURN:
                seconds = max(LEAST_SECONDS_TO_LOOK, SECONDS_TO_LOOK * pace.SPEEDS[model.speed])
            self._alarm.set(seconds, partial(context.page.run, partial(self._make, model.stamp)))

    def _make(self, stamp: str) -> None:
        driver = self.context.driver
        self.poll()  # another tab may just have stopped it
        if self.context.pages and stamp == self.model.stamp and (move := self._next_move()):
            if move.do == Verb.END_TURN and driver.has_dialog_open:
                self._planned = None
                self._plan()
                return
            with suppress(RefusalError):  # another tab was first
                driver.send_automatic(move, stamp)
