"""What the dialogs and buttons of one table view work with."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.engine.state import Player, State
from monopoly_panel.models.table import Table
from monopoly_panel.text.language import Language
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet

# A dialog gives None once it no longer applies, and is then closed.
DialogMaker = Callable[["Desk"], Sheet | None]


class Desk:
    """A table as one viewer has it: in their language, with the dialogs that they opened."""

    def __init__(self, say: Language, table: Table, on_change: Callable[[], None]) -> None:
        self.say, self.table, self.on_change = say, table, on_change
        self.opened: list[DialogMaker] = []
        self.refusal = ""
        self.spotlit: frozenset[str] = frozenset()  # the verbs that a lesson points at
        self.spotlit_at: int | None = None  # and which position or step

    @property
    def state(self) -> State:
        return self.table.game.state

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
        blank = dict.fromkeys(("lead", "amount", "rows", "note", "warning"), "")
        return render("decision", self.say, deed=Markup(deed), **blank | parts)

    def move(self, label: str, action: Action, style: str = "", **look: Any) -> Choice:
        """A button for an action. The table says whether it is enabled, and if not, why."""
        stamp = self.table.stamp
        return Choice(
            label,
            partial(self.send, action, stamp),
            self.say.reason(self.table.why_not(action)),
            self.lit(action.do, style)
            if self.spotlit_at == (action.position or action.step)
            else style,
            stamp=stamp,
            **look,
        )

    def lit(self, control: str, style: str = "") -> str:
        return f"{style} spotlit" if control in self.spotlit else style

    def send(self, action: Action, stamp: str) -> None:
        self.refusal = ""
        try:
            self.table.send(action, stamp)
        except RefusalError as error:
            self.refusal = self.say.error(error)
            self.on_change()

    def send_all(self, actions: Sequence[Action], stamp: str) -> None:
        for action in actions:
            self.send(action, stamp)
            if self.refusal or self.table.stamp == stamp:
                return
            stamp = self.table.stamp

    def open(self, dialog: DialogMaker) -> None:
        if dialog not in self.opened:
            self.opened.append(dialog)
        self.on_change()

    def close(self) -> None:
        self.opened[-1:] = []
        self.on_change()

    def closable(self, title: str, body: str = "", *buttons: Choice, **parts: Any) -> Sheet:
        """A sheet that Escape or its last button closes. Doing so twice closes two."""
        close = Choice(
            self.say("Close"), self.close, style="" if buttons else "primary", repeats=True
        )
        return Sheet(title, body, [*buttons, close], on_escape=self.close, **parts)
