"""The table of an offline game."""

import io
from dataclasses import replace
from functools import partial

from panel.viewable import Viewable

from monopoly_panel.models.keeping import Keeper, table_text
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui.addresses import OWN
from monopoly_panel.ui.dialogs.coach import coach_dialog
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet
from monopoly_panel.ui.parts.widgets import download, select, tick_box
from monopoly_panel.ui.screens.saves import continue_game, unfinished_games
from monopoly_panel.ui.screens.table import TableScreen
from monopoly_panel.ui.visit import Visit


class LocalTableScreen(TableScreen):
    table: LocalTable

    def __init__(self, visit: Visit, table: LocalTable, from_code: bool = False) -> None:
        """Code makes its table afresh on every run, so that one is saved only once it has moved."""
        super().__init__(visit, table)
        speeds = {self.say(name): speed for speed, name in SPEED_NAMES.items()}
        self._speed = select(
            self.say("Speed"), speeds, table.speed, lambda it: table.publish(speed=it), "speed"
        )
        self.side.append(self._speed)
        self.follow(table, "coach")
        self._from_code = from_code
        self._earlier_game = self._offer_earlier_game() if from_code else []

    def _offer_earlier_game(self) -> list[Choice]:
        """After a new kernel, the same players may well want their last game."""
        names = [seat.name for seat in self.table.seats]
        same = [it for it in unfinished_games(self.visit) if it.names == names and it.has_moves]
        return [
            Choice(
                self.say("Continue"),
                partial(continue_game, self.visit, it.id),
                icon="go_on",
                full_name=self.say("Continue the last game"),
            )
            for it in same[:1]
        ]

    @property
    def _game_id(self) -> str:
        return self.table.keeper.game_id if self.table.keeper else ""

    @property
    def address(self) -> dict[str, str]:
        return {"game": self._game_id} if self._game_id else {}

    def refresh(self) -> None:
        table, saves = self.table, self.visit.saves
        if saves and not table.keeper and (table.game.history or not self._from_code):
            table.unsaved = Keeper(table, saves).save()
        self._speed.value = table.speed
        super().refresh()

    def banner(self) -> str:
        return super().banner() or self.say.reason(self.table.unsaved)

    def main_button(self) -> Choice:
        if self.table.problem:
            return Choice(self.say("Try again"), self.table.try_again, style="primary", key="main")
        if self.table.paused:
            return Choice(
                self.say("Resume"), partial(self._pause, False), style="primary", key="main"
            )
        return super().main_button()

    def decision(self) -> Sheet | None:
        sheet = None if self.table.paused or self.table.problem else super().decision()
        if sheet and self.table.coach:
            return replace(sheet, buttons=[*sheet.buttons, self._ask_coach()])
        return sheet

    def more_tools(self) -> list[Choice]:
        table = self.table
        if self._earlier_game and not table.keeper:
            return self._earlier_game
        why_not = self.say.reason(table.why_not_undo())
        undo = Choice(
            self.say("Undo"), self._undo, why_not, stamp=table.stamp, icon="undo", hotkey="z"
        )
        return [undo, self._ask_coach()] if table.coach else [undo]

    def _ask_coach(self) -> Choice:
        is_mine = self.table.waiting_on in self.table.held and not self.table.moving
        why_not = "" if is_mine else self.say("The coach advises when the decision is yours.")
        return Choice(
            self.say("Coach"),
            lambda: self.desk.open(coach_dialog),
            why_not,
            icon="coach",
            hotkey="c",
        )

    def menu_form(self) -> list[Viewable]:
        coach = tick_box(
            self.say("Offer a coach"), self.table.coach, lambda on: self.table.publish(coach=on)
        )
        save = download(
            self.say("Download this game"),
            "monopoly-game.json",
            lambda: io.BytesIO(table_text(self.table).encode()),
        )
        return [coach, save]

    def menu_entries(self) -> list[Choice]:
        return [
            Choice(self.say("Pause"), partial(self._pause, True)),
            self.replay_button({"replay": self._game_id or OWN}),
            Choice(self.say("Home"), self.link("home")),
        ]

    def after_the_game(self) -> list[Choice]:
        return [
            Choice(self.say("Rematch"), self._rematch, style="primary"),
            self.replay_button({"replay": self._game_id or OWN}),
            Choice(self.say("Home"), self.link("home")),
        ]

    def _undo(self) -> None:
        self.desk.opened.clear()
        self.table.undo()

    def _pause(self, paused: bool) -> None:
        self.desk.opened.clear()
        self.table.paused = paused
        self.request_refresh()

    def _rematch(self) -> None:
        self.visit.go("table", table=self.table.rematch())
