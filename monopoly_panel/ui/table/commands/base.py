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
from monopoly_panel.storage.library import Library
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.shell.preferences import Preferences
from monopoly_panel.ui.table.autopilot import Autopilot
from monopoly_panel.ui.table.dialogs.auction import AuctionDialog
from monopoly_panel.ui.table.dialogs.context import DialogContext, DialogMaker
from monopoly_panel.ui.table.dialogs.decisions import open_decision, tools
from monopoly_panel.ui.table.dialogs.deed import DeedDialog
from monopoly_panel.ui.table.dialogs.habits import HabitsDialog
from monopoly_panel.ui.table.dialogs.menu import MenuDialog
from monopoly_panel.ui.table.dialogs.notices import Inbox
from monopoly_panel.ui.table.dialogs.offer_drafts import OfferDrafts
from monopoly_panel.ui.table.dialogs.portfolio import PortfolioDialog
from monopoly_panel.ui.table.dialogs.stalemate import Stalemate
from monopoly_panel.ui.table.dialogs.trade_form import TradeDialog
from monopoly_panel.ui.table.dialogs.winner import WinnerDialog
from monopoly_panel.ui.table.starting import find_table
from monopoly_panel.ui.visit import Visit

# What the offer depends on at any table. Each kind of table names more.
OFFERED_ON = (
    *("table.stamp", "table.moving", "table.held", "table.problem", "inbox.unread"),
    *("context.opened", "context.refusal", "context.draft", "context.hurried"),
    *("context.bid_limits", "context.habits.by_name", "table.agreed"),
)


class Commands(Follower, Model):
    """One viewer's. Without a `visit` there are no other screens, and so no ways to them."""

    sheet: Sheet | None = shown("What the dialog holds, or None.")
    main: Choice | None = shown("The large button.")
    tools: list[Choice] = shown("The row of small ones.")
    banner = param.String(constant=True, doc="What is wrong, if anything is.")
    passing = param.String(constant=True, doc="The HTML of notices that need no click.")
    picked: list[int] = shown("The assets that are ticked in the open trade form.", ())

    is_real_game = True  # it has a winner to announce, and players' habits apply

    def __init__(self, say: Language, table: Table, visit: Visit | None = None) -> None:
        super().__init__()
        self.say, self.table, self.visit = say, table, visit
        self.cards: list[Viewable] = []  # what this kind of table shows beside its buttons
        self.later_cards: list[Viewable] = []  # and after them
        drafts = self.adopt(OfferDrafts(table, visit.library if visit else None, self.game_name))
        self.context = self.adopt(DialogContext(say, table, drafts))
        self.inbox = self.adopt(Inbox(self.context))
        self._autopilot = self.adopt(Autopilot(self.context))
        self._auction = AuctionDialog(self.context, self.is_real_game)
        self._stalemate = Stalemate(self.context)
        self._ending_announced, self._passing_shown = "", self.inbox.passing
        self._read_habits()
        if visit:
            self.follow(self._read_habits, visit.param.pulse)

    # What each kind of table adds

    def game_name(self) -> str:
        """What its game is known by after a reload, if by anything."""
        return ""

    def decision(self) -> Sheet | None:
        if self.is_real_game and self._autopilot.answer_of(self.context.me):
            return None
        return open_decision(self.context, self._auction)

    def help_with(self, form: TradeDialog) -> list[Choice]:
        return []

    def library(self) -> Library | None:
        return self.visit.library if self.visit else None

    def tool_buttons(self) -> list[Choice]:
        return tools(self.context)

    def menu_entries(self) -> list[Choice]:
        return self.way_to("home", self.say("Home"))

    def menu_form(self) -> list[Viewable]:
        return [Preferences(self.visit, at_table=True)] if self.visit else []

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

    def press_space(self, position: int) -> None:
        """It goes into the offer that is being composed, or else its deed is shown."""
        if not ((form := self._trade_form) and form.pick(position)):
            self._look_at(DeedDialog(position))

    def press_player(self, seat: int) -> None:
        self._look_at(PortfolioDialog(seat))

    def _look_at(self, dialog: DialogMaker) -> None:
        kept = (
            it for it in self.context.opened if not isinstance(it, DeedDialog | PortfolioDialog)
        )
        self.context.publish(opened=(*kept, dialog))

    @property
    def _trade_form(self) -> TradeDialog | None:
        return next((it for it in self.context.opened[-1:] if isinstance(it, TradeDialog)), None)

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
            picked=form.picked if (form := self._trade_form) else [],
        )

    @follows("inbox.passing", "table.moving")
    def _show_passing(self) -> None:
        if not self.table.moving and self._passing_shown != self.inbox.passing:
            self._passing_shown = self.inbox.passing
            self.publish(passing=self.inbox.passing_html())

    @follows("sheet", "main", "table.stamp", "context.bid_limits", "context.habits.by_name")
    def _plan_own_move(self) -> None:
        if self.is_real_game:
            self._autopilot.plan()

    def _read_habits(self) -> None:
        if self.is_real_game:
            self.context.habits.read_from(self.library())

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
        self._read_habits()
        self._plan_own_move()

    def _sheet(self) -> Sheet | None:
        """What the viewer opened comes first, then the notices, then the open decision."""
        context, table = self.context, self.table
        while context.opened:
            if sheet := context.opened[-1](context):
                more = self.help_with(form) if (form := self._trade_form) else []
                return replace(sheet, buttons=[*sheet.buttons[:-1], *more, *sheet.buttons[-1:]])
            context.dismiss()
        # While a token walks, the rest of the page does not give away where it will land.
        if table.moving:
            return None
        if sheet := self.inbox.next_sheet():
            return sheet
        if self.is_real_game and self._stalemate.offer_if_due():
            return self._stalemate(context)
        if sheet := self.decision():
            # On a small screen a decision covers the tools, and a keyboard cannot leave it.
            menu = Choice(
                self.say("More"), self._open_menu, style="icon-only corner", icon="menu", hotkey="q"
            )
            return replace(sheet, buttons=[*sheet.buttons, menu])
        is_news = table.winner is not None and self._ending_announced != table.stamp
        if is_news and self.is_real_game:
            self._ending_announced = table.stamp
            context.show(self._winner)
            return self._winner(context)
        return None

    def _open_menu(self) -> None:
        self.context.show(self._menu)

    @cached_property
    def _menu(self) -> MenuDialog:
        return MenuDialog(box("", *self.menu_form()), self._all_entries)

    def _all_entries(self) -> list[Choice]:
        say, context, own = self.say, self.context, []
        if self.is_real_game and self.table.held and self.table.winner is None:
            own.append(Choice(say("A quicker game"), lambda: context.show(HabitsDialog(context))))
        if self.is_real_game and self._stalemate.applies:
            own.append(Choice(say("Finish on net worth?"), partial(context.show, self._stalemate)))
        return [*own, *self.menu_entries()]

    @cached_property
    def _winner(self) -> WinnerDialog:
        return WinnerDialog(self.after_the_game)
