"""The buttons and dialogs that every table has."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import param
from panel.viewable import Viewable

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.engine.words import Verb
from monopoly_panel.models.model import Model, shown
from monopoly_panel.models.table import Table
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.shell.preferences import Preferences
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.dialogs.decisions import open_decision, tools
from monopoly_panel.ui.table.dialogs.deed import DeedDialog
from monopoly_panel.ui.table.dialogs.menu import MenuDialog
from monopoly_panel.ui.table.dialogs.notices import Inbox
from monopoly_panel.ui.table.dialogs.offer_drafts import OfferDrafts
from monopoly_panel.ui.table.dialogs.winner import WinnerDialog
from monopoly_panel.ui.table.starting import find_table
from monopoly_panel.ui.visit import Visit

# What the offer depends on at any table. Each kind of table names more.
OFFERED_ON = (
    *("table.stamp", "table.moving", "table.held", "table.problem", "inbox.unread"),
    *("context.opened", "context.refusal", "context.draft", "context.hurried"),
)


class Commands(Follower, Model):
    """One viewer's. Without a `visit` there are no other screens, and so no ways to them."""

    sheet: Sheet | None = shown("What the dialog holds, or None.")
    main: Choice | None = shown("The large button.")
    tools: list[Choice] = shown("The row of small ones.")
    banner = param.String(constant=True, doc="What is wrong, if anything is.")

    announces_winner = True

    def __init__(self, say: Language, table: Table, visit: Visit | None = None) -> None:
        super().__init__()
        self.say, self.table, self.visit = say, table, visit
        self.cards: list[Viewable] = []  # what this kind of table shows beside its buttons
        drafts = self.adopt(OfferDrafts(table, visit.library if visit else None, self.game_name))
        self.context = self.adopt(DialogContext(say, table, drafts))
        self.inbox = self.adopt(Inbox(self.context))
        self._ending_announced = ""

    # What each kind of table adds

    def game_name(self) -> str:
        """What its game is known by after a reload, if by anything."""
        return ""

    def decision(self) -> Sheet | None:
        return open_decision(self.context)

    def tool_buttons(self) -> list[Choice]:
        return tools(self.context)

    def menu_entries(self) -> list[Choice]:
        return self.way_to("home", self.say("Home"))

    def menu_form(self) -> list[Viewable]:
        return [Preferences(self.visit)] if self.visit else []

    def after_the_game(self) -> list[Choice]:
        return []

    def trouble(self) -> str:
        return self.say.reason(self.table.problem) or self.context.refusal

    def alert(self) -> str:
        """What a dialog would hide, and its reader must not miss."""
        hurry = self.say("Time is running out: decide, or the game decides for you.")
        return markup.text(hurry if self.context.hurried else self.trouble(), "banner warning")

    def main_button(self) -> Choice | None:
        say, context, state = self.say, self.context, self.context.state
        if state.winner is not None:
            results = partial(context.show, self._winner)
            return Choice(say("Results"), results, style="primary", key="main")
        seat = context.me.seat if context.me else state.turn
        # Its label changes only once the token has stopped, which keeps the landing a surprise.
        if state.may_roll or seat != state.turn or self.table.moving:
            return context.move(
                say("Roll dice"), Action(seat, Verb.ROLL), "primary", key="main", hotkey="r"
            )
        return context.move(
            say("End turn"), Action(seat, Verb.END_TURN), "primary", key="main", hotkey="e"
        )

    # What they share

    def way_to(self, screen: str, label: str) -> list[Choice]:
        return [Choice(label, partial(self.visit.go, screen))] if self.visit else []

    def play_on(self, start: Callable[[Progress], OfflineGame]) -> None:
        assert self.visit
        self.visit.go_by(partial(find_table, self.visit, start))

    def show_deed(self, position: int) -> None:
        others = (it for it in self.context.opened if not isinstance(it, DeedDialog))
        self.context.publish(opened=(*others, DeedDialog(position)))

    @follows(*OFFERED_ON)
    def offer(self) -> None:
        sheet, main = self._sheet(), self.main_button()
        if sheet and main and not main.why_not:
            main = replace(main, why_not=self.say("First finish with the open dialog."))
        menu = Choice(self.say("Menu"), self._open_menu, icon="menu", hotkey="q")
        self.publish(
            sheet=sheet and replace(sheet, body=self.alert() + sheet.body),
            main=main,
            tools=[*self.tool_buttons(), menu],
            banner=self.trouble(),
        )

    @follows("sheet", "table.turn", "table.phase", "table.held")
    def _hold_the_timer(self) -> None:
        if self.host:
            self.table.set_dialog_open(self, self.sheet is not None)

    def close(self) -> None:
        super().close()
        self.table.set_dialog_open(self, False)

    def open(self, host: Host) -> None:
        super().open(host)
        self._hold_the_timer()

    def _sheet(self) -> Sheet | None:
        """What the viewer opened comes first, then the notices, then the open decision."""
        context, table = self.context, self.table
        while context.opened:
            if sheet := context.opened[-1](context):
                return sheet
            context.dismiss()
        # While a token walks, the rest of the page does not give away where it will land.
        if table.moving:
            return None
        if sheet := self.inbox.next_sheet():
            return sheet
        if sheet := self.decision():
            # On a small screen a decision covers the tools, and a keyboard cannot leave it.
            more = Choice(
                self.say("More"), self._open_menu, style="icon-only corner", icon="menu", hotkey="q"
            )
            return replace(sheet, buttons=[*sheet.buttons, more])
        is_news = table.winner is not None and self._ending_announced != table.stamp
        if is_news and self.announces_winner:
            self._ending_announced = table.stamp
            context.show(self._winner)
            return self._winner(context)
        return None

    def _open_menu(self) -> None:
        self.context.show(self._menu)

    @cached_property
    def _menu(self) -> MenuDialog:
        return MenuDialog(box("", *self.menu_form()), self.menu_entries)

    @cached_property
    def _winner(self) -> WinnerDialog:
        return WinnerDialog(self.after_the_game)
