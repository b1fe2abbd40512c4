"""What the dialogs and buttons of one table view work with."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import param
from markupsafe import Markup

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.habits import KeptHabits
from monopoly_panel.models.model import Model, shown
from monopoly_panel.models.table import Table
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.offer_drafts import OfferDrafts

# A dialog gives None once it no longer applies, and is then closed.
DialogMaker = Callable[["DialogContext"], Sheet | None]
# These tools open the dialog in which another verb's button is.
_OPENED_BY = {Verb.SELL: Verb.BUILD, Verb.UNMORTGAGE: Verb.MORTGAGE}
_REPEATING = (Verb.BUILD, Verb.SELL, Verb.BID)
BID_SECONDS = 8  # for which a late bid waits


class DialogContext(Follower, Model):
    """A table as one viewer has it: in their language, with the dialogs that they opened."""

    opened: tuple[DialogMaker, ...] = shown("The dialogs that they opened; the last shows.", ())
    refusal = param.String(constant=True, doc="Why their last click did nothing.")
    draft: object = shown("What they have entered in the trade form.")
    bid_limits = param.Dict({}, constant=True, doc="What they typed, by seat and auction.")
    hurried = param.Boolean(constant=True, doc="Whether the game is about to decide for them.")

    def __init__(self, say: Language, table: Table, drafts: OfferDrafts) -> None:
        super().__init__()
        self.say, self.table, self.drafts = say, table, drafts
        self.habits = KeptHabits()
        self._late_bids = deque[tuple[int, str, float]]()  # each one's step, auction and time

    @follows("table.rewinds", on_init=False)
    def dismiss_all(self) -> None:
        self.publish(opened=())

    @follows("table.stamp", on_init=False)
    def _forget_refusal(self) -> None:
        self.publish(refusal="")

    @follows("table.stamp", on_init=False)
    def _make_late_bid(self) -> None:
        """Bidders take turns, so a quick second click waits for the viewer's next."""
        table, bids = self.table, self._late_bids
        while bids and (bids[0][1] != self._run or table.clock.now() - bids[0][2] > BID_SECONDS):
            bids.popleft()
        if bids and table.waiting_on is not None and table.waiting_on in table.held:
            self.send(Action(table.waiting_on, Verb.BID, step=bids.popleft()[0]), table.stamp)

    @follows("table.countdown", "table.waiting_on", "table.held")
    def _follow_countdown(self) -> None:
        is_idle = self.table.countdown is not None and self.table.countdown.idle
        self.publish(hurried=is_idle and self.table.waiting_on in self.table.held)

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def me(self) -> Player | None:
        """The player that the viewer acts for: of their seats, the next one to decide."""
        state, held = self.state, self.table.held
        first = state.turn if state.waiting_on is None else state.waiting_on
        seats = state.seats_from(first if first in held else state.turn)
        return next((state.players[seat] for seat in seats if seat in held), None)

    def money(self, amount: int) -> str:
        return self.say.value(self.state.board.money(amount))

    def cash_row(self, player: Player) -> tuple[str, str]:
        return self.say("{player}'s cash", player=player.name), self.money(player.cash)

    def body(self, *, deed: str = "", **parts: object) -> str:
        """The usual inside of a dialog: a deed, beside a lead, an amount, rows and a note."""
        blank = dict.fromkeys(("lead", "amount", "rows", "family", "note", "warning"), "")
        return render("decision", self.say, deed=Markup(deed), **blank | parts)

    def move(self, label: str, action: Action, style: str = "", **look: Any) -> Choice:
        """A button for an action. The table says whether it is enabled, and if not, why."""
        stamp, expected = self.table.stamp, self.table.expected
        if expected and (expected.position, expected.step) == (action.position, action.step):
            style = self.lit(action.do, style)
        why_not = self.say.reason(self.table.why_not(action))
        run, repeats = partial(self.send, action, stamp), action.do in _REPEATING
        if action.do == Verb.BID and self.table.waiting_on not in self.table.held:
            look["if_late"] = partial(self._note_late_bid, action.step)
        named = self._run if repeats else stamp
        return Choice(label, run, why_not, style, stamp=named, repeats=repeats, **look)

    @property
    def _run(self) -> str:
        """Names a stretch of the game, all through which a click that repeats means the same."""
        auction = self.state.auction
        return f"{self.table.rewinds}.{self.state.turns}.{auction.position if auction else ''}"

    def bid_limit(self, player: Player) -> str:
        """For this auction alone."""
        return str(self.bid_limits.get((player.seat, self._run), ""))

    def limit_bids(self, player: Player, typed: str) -> None:
        current = {key: it for key, it in self.bid_limits.items() if key[1] == self._run}
        self.publish(bid_limits=current | {(player.seat, self._run): typed})

    def _note_late_bid(self, step: int) -> None:
        self._late_bids.append((step, self._run, self.table.clock.now()))

    def lit(self, verb: Verb, style: str = "") -> str:
        """With a glow, if a lesson points at that control."""
        expected = self.table.expected
        is_lit = expected and verb in (expected.do, _OPENED_BY.get(expected.do))
        return f"{style} spotlit" if is_lit else style

    def attempt(self, run: Callable[..., object], *arguments: object) -> None:
        """If it is refused, the viewer is told why."""
        try:
            run(*arguments)
        except RefusalError as error:
            self.publish(refusal=self.say.error(error))
        else:
            self.publish(refusal="")

    def send(self, action: Action, stamp: str) -> None:
        self.attempt(self.table.send, action, stamp)

    def send_all(self, actions: Sequence[Action], stamp: str) -> None:
        for action in actions:
            self.send(action, stamp)
            if self.refusal or self.table.stamp == stamp:
                return
            stamp = self.table.stamp

    def show(self, dialog: DialogMaker) -> None:
        if dialog not in self.opened:
            self.publish(opened=(*self.opened, dialog))

    def dismiss(self) -> None:
        self.publish(opened=self.opened[:-1])

    def closable(self, title: str, body: str = "", *buttons: Choice, **parts: Any) -> Sheet:
        """A sheet that Escape or its last button closes. Doing so twice closes two."""
        close = Choice(
            self.say("Close"), self.dismiss, style="" if buttons else "primary", repeats=True
        )
        return Sheet(title, body, [*buttons, close], on_escape=self.dismiss, **parts)
