"""What the dialogs and buttons of one table view work with."""

from collections.abc import Callable, Sequence
from functools import partial
from types import UnionType
from typing import Any

import param
from markupsafe import Markup
from param.parameters import NoNone

from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.auto_play import SavedAutoPlay
from monopoly_panel.models.base import Model
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.game import GameModel
from monopoly_panel.storage.library import Library
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import Choice, Sheet
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.offer_drafts import OfferDrafts
from monopoly_panel.ui.visit import Visit

# A dialog gives None once it no longer applies, and is then closed.
DialogMaker = Callable[["DialogContext"], Sheet | None]
# These tools open the dialog in which another verb's button is.
_OPENED_BY = {Verb.SELL: Verb.BUILD, Verb.UNMORTGAGE: Verb.MORTGAGE}
_REPEATING = (Verb.BUILD, Verb.SELL)


class DialogContext(Model):
    """A table as one viewer has it: in their language, with the dialogs that they opened."""

    model = param.ClassSelector(class_=GameModel, allow_None=NoNone, doc="The game.")
    auto_play = param.ClassSelector(
        class_=SavedAutoPlay, allow_None=NoNone, doc="What the table may do for each player."
    )
    opened: param.List[list[DialogMaker]] = param.List(
        constant=True, doc="The dialogs that they opened; the last one shows."
    )
    refusal = param.String(doc="Why their last click did nothing.")
    redraws = param.Integer(doc="It grows when the controls must be drawn again.")
    pages = param.Integer(doc="How many pages show this table now.")

    results: DialogMaker  # TableControls sets it, as its buttons come from the parts

    def __init__(
        self, say: Language, model: GameModel, page: Page, visit: Visit | None = None
    ) -> None:
        """There is no `visit` for Controls that stand outside the app."""
        super().__init__(model=model, auto_play=SavedAutoPlay())
        self.say, self.page, self.visit = say, page, visit
        self.drafts = OfferDrafts(model, visit.library if visit else None)

    @property
    def driver(self) -> Driver:
        return self.model.driver

    @property
    def state(self) -> State:
        return self.model.state

    @property
    def library(self) -> Library | None:
        return self.visit.library if self.visit else self.driver.library

    @property
    def me(self) -> Player | None:
        """The player that the viewer acts for: of their seats, the next one to decide."""
        state, mine = self.state, self.model.my_seats
        first = state.turn if state.waiting_on is None else state.waiting_on
        seats = state.seats_from(first if first in mine else state.turn)
        return next((state.players[seat] for seat in seats if seat in mine), None)

    @property
    def repeat_stamp(self) -> str:
        """Names a stretch of the game, all through which a click that repeats means the same."""
        auction = self.state.auction
        return f"{self.model.jump}.{self.state.turns}.{auction.position if auction else ''}"

    @property
    def is_counter_offer(self) -> bool:
        history = self.model.game.history
        moves = (action.do for action in reversed(history) if action.do not in TABLES_OWN)
        return bool(self.state.offer) and next(moves, None) == Verb.COUNTER

    def money(self, amount: int) -> str:
        return self.say.value(self.state.board.money(amount))

    def cash_row(self, player: Player) -> tuple[str, str]:
        return self.say("{player}'s cash", player=player.name), self.money(player.cash)

    def body(self, *, deed: str = "", **parts: object) -> str:
        """The usual inside of a dialog: a deed, beside a lead, an amount, rows and a note."""
        blank = dict.fromkeys(("lead", "amount", "rows", "family", "note", "warning"), "")
        return render("decision", self.say, deed=Markup(deed), **blank | parts)

    def move(self, label: str, action: Action, style: str = "", **look: Any) -> Choice:
        """A button for an action. The driver says whether it is enabled, and if not, why."""
        stamp, expected = self.model.stamp, self.driver.expected
        if expected and (expected.position, expected.step) == (action.position, action.step):
            style = self.lit(action.do, style)
        why_not = self.say.reason(self.driver.why_not(action))
        run, repeats = partial(self.send, action, stamp), action.do in _REPEATING
        stamp = self.repeat_stamp if repeats else stamp
        if auction := action.do == Verb.BID and self.state.auction:
            # It holds while others pass, but not for another bidder or at another price.
            stamp = f"{self.repeat_stamp} {action.seat} {auction.price}"
        return Choice(label, run, why_not, style, stamp=stamp, repeats=repeats, **look)

    def lit(self, verb: Verb, style: str = "") -> str:
        """With a glow, if a lesson points at that control."""
        expected = self.driver.expected
        is_lit = expected and verb in (expected.do, _OPENED_BY.get(expected.do))
        return f"{style} spotlit" if is_lit else style

    def attempt(self, run: Callable[..., object], *arguments: object) -> None:
        """If it is refused, the viewer is told why."""
        try:
            run(*arguments)
        except RefusalError as error:
            self.refuse(error)
        else:
            self.refusal = ""

    def refuse(self, error: RefusalError) -> None:
        self.refusal = self.say.error(error)

    @param.depends("model.state", watch=True)
    def _forget_refusal(self) -> None:
        self.refusal = ""

    def send(self, action: Action, stamp: str) -> None:
        self.attempt(self.driver.send, action, stamp)

    def send_all(self, actions: Sequence[Action], stamp: str) -> None:
        for action in actions:
            self.send(action, stamp)
            if self.refusal or self.driver.stamp == stamp:
                return
            stamp = self.driver.stamp

    @param.depends("auto_play.by_name", watch=True)
    def redraw(self, *_: object) -> None:
        """For a dialog or a part whose own state has changed."""
        self.redraws += 1

    def show(self, dialog: DialogMaker, replacing: type | UnionType | tuple[()] = ()) -> None:
        """`replacing` is a class of dialogs, of which only one may be open."""
        others = [other for other in self.opened if not isinstance(other, replacing)]
        self.publish(opened=others if dialog in others else [*others, dialog])

    def dismiss(self) -> None:
        self.publish(opened=self.opened[:-1])

    @param.depends("model.jump", watch=True)
    def dismiss_all(self) -> None:
        self.publish(opened=[])

    def closable(self, title: str, body: str = "", *buttons: Choice, **parts: Any) -> Sheet:
        """A sheet that Escape or its last button closes. Doing so twice closes two."""
        style = "" if buttons else "primary"
        close = Choice(self.say("Close"), self.dismiss, style=style, repeats=True)
        return Sheet(title, body, [*buttons, close], on_escape=self.dismiss, **parts)
