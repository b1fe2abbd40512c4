"""The one table view. Offline play, rooms, lessons and replays each add a few controls to it."""

from dataclasses import replace
from functools import cached_property

from panel.viewable import Viewable

from monopoly_panel.engine.actions import Action
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.models.table import Table
from monopoly_panel.ui import markup
from monopoly_panel.ui.board import scene
from monopoly_panel.ui.board.view import BoardView
from monopoly_panel.ui.dialogs.decisions import open_decision, tools
from monopoly_panel.ui.dialogs.deed import DeedDialog
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.dialogs.menu import MenuDialog
from monopoly_panel.ui.dialogs.notices import Inbox
from monopoly_panel.ui.dialogs.winner import WinnerDialog
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.dialog import Dialog, Sheet
from monopoly_panel.ui.parts.fragment import Fragment
from monopoly_panel.ui.parts.log import Log
from monopoly_panel.ui.parts.preferences import Preferences
from monopoly_panel.ui.parts.widgets import box
from monopoly_panel.ui.screens.players import players_html
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit


class TableScreen(Screen):
    announces_winner = True

    def __init__(self, visit: Visit, table: Table) -> None:
        super().__init__(visit)
        self.table = table
        self.desk = Desk(self.say, table, self.request_refresh)
        self._inbox = Inbox(self.desk)
        self._stamp_shown, self._ending_shown = "", ""
        self._drawn = table.game.board, table.seats
        self.board = BoardView(self.say, table.game.board, table.seats, self._show_deed)
        self._main, self._tools = Choices(css_classes=["main"]), Choices(css_classes=["tools"])
        self._players, self._log, self._dialog = Fragment(), Log(self.say, table), Dialog()
        self.side = box("side", self._tools, self._players, self._log)
        self.layout = box("table", box("stage", self.board, self._main), self.side, self._dialog)
        self.follow(table, "changed")

    # What each kind of table adds

    def tools(self) -> list[Choice]:
        return tools(self.desk)

    def decision(self) -> Sheet | None:
        return open_decision(self.desk)

    def more_tools(self) -> list[Choice]:
        return []

    def menu_entries(self) -> list[Choice]:
        return []

    def menu_form(self) -> list[Viewable]:
        return []

    def after_the_game(self) -> list[Choice]:
        return []

    def banner(self) -> str:
        return self.say.reason(self.table.problem) or self.desk.refusal

    # Following the table

    @property
    def move_shown(self) -> int:
        return self.table.game.state.moves

    def open(self) -> None:
        if loop := self.visit.host.loop:
            self.table.clock.run_on(loop)
        super().open()
        self.table.attend(self, True)

    def close(self) -> None:
        super().close()
        self.table.attend(self, False)

    def refresh(self) -> None:
        table = self.table
        self._refresh_board()
        # While a token walks, the rest of the page does not give away where it will land.
        sheet = None if table.moving and not self.desk.opened else self._sheet()
        table.set_dialog_open(self, sheet is not None)
        self._dialog.present(sheet and replace(sheet, body=self._alert() + sheet.body))
        main = self.main_button()
        if sheet and not main.why_not:
            main = replace(main, why_not=self.say("First finish with the open dialog."))
        self._main.offer([main])
        menu = Choice(self.say("Menu"), self._open_menu, icon="menu", hotkey="q")
        self._tools.offer([*self.tools(), *self.more_tools(), menu])
        self.board.put(timer=scene.timer_of(table.countdown))
        if not table.moving or not self._players.markup:
            self._players.put(
                markup=markup.text(self.banner(), "banner warning") + players_html(self.say, table)
            )
            self._log.refresh()

    def _alert(self) -> str:
        """What a dialog would hide, and its reader must not miss."""
        countdown = self.table.countdown
        if countdown and countdown.idle and self.table.waiting_on in self.table.held:
            return markup.text(
                self.say("Time is running out: decide, or the game decides for you."),
                "banner warning",
            )
        return markup.text(self.banner(), "banner warning")

    def _refresh_board(self) -> None:
        table, state = self.table, self.table.game.state
        if self._stamp_shown != table.stamp:
            self._stamp_shown, self.desk.refusal = table.stamp, ""
            if self._drawn != (state.board, table.seats):
                self._drawn = state.board, table.seats
                self.board.draw(self.say, *self._drawn)
            self.board.put(
                scene=scene.scene_of(self.say, state, table.latest, table.speed)
                | {"mine": state.waiting_on in table.held},
                holdings=scene.holdings_of(state),
            )

    def _sheet(self) -> Sheet | None:
        """What the viewer opened comes first, then the notices, then the open decision."""
        desk = self.desk
        while desk.opened:
            if sheet := desk.opened[-1](desk):
                return sheet
            desk.opened.pop()
        if self.table.moving:
            return None
        if sheet := self._inbox.next_sheet():
            return sheet
        if sheet := self.decision():
            # On a small screen a decision covers the tools, and a keyboard cannot leave it.
            more = Choice(
                self.say("More"), self._open_menu, style="icon-only corner", icon="menu", hotkey="q"
            )
            return replace(sheet, buttons=[*sheet.buttons, more])
        ending = self.table.stamp
        if self.announces_winner and desk.state.winner is not None and self._ending_shown != ending:
            self._ending_shown = ending
            desk.opened.append(self._winner)
            return self._winner(desk)
        return None

    def main_button(self) -> Choice:
        say, desk, state = self.say, self.desk, self.desk.state
        if state.winner is not None:
            return Choice(
                say("Results"), lambda: desk.open(self._winner), style="primary", key="main"
            )
        seat = desk.me.seat if desk.me else state.turn
        # Its label changes only once the token has stopped, which keeps the landing a surprise.
        if state.may_roll or seat != state.turn or self.table.moving:
            return desk.move(
                say("Roll dice"), Action(seat, "roll"), "primary", key="main", hotkey="r"
            )
        return desk.move(
            say("End turn"), Action(seat, "end_turn"), "primary", key="main", hotkey="e"
        )

    def replay_button(self, source: dict[str, str]) -> Choice:
        """`source` is what the replay's address calls the game."""

        def replay() -> None:
            table = ReplayTable(self.table.game, self.table.seats)
            self.visit.go("replay", table=table, source=source)

        return Choice(self.say("Replay"), replay)

    def _show_deed(self, position: int) -> None:
        self.desk.opened[:] = [it for it in self.desk.opened if not isinstance(it, DeedDialog)]
        self.desk.open(DeedDialog(position))

    def _open_menu(self) -> None:
        self.desk.open(self._menu)

    @cached_property
    def _menu(self) -> MenuDialog:
        return MenuDialog(box("", Preferences(self.visit), *self.menu_form()), self.menu_entries)

    @cached_property
    def _winner(self) -> WinnerDialog:
        return WinnerDialog(self.after_the_game)
