"""The table of an offline game."""

from functools import partial

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.widgets import bound
from monopoly_panel.ui.screens.table import TableScreen
from monopoly_panel.ui.visit import Visit


class LocalTableScreen(TableScreen):
    table: LocalTable

    def __init__(self, visit: Visit, table: LocalTable) -> None:
        super().__init__(visit, table)
        speeds = {self.say(name): speed for speed, name in SPEED_NAMES.items()}
        self.side.append(
            bound(
                pn.widgets.Select,
                table.param.speed,
                "speed",
                label=self.say("Speed"),
                options=speeds,
            )
        )

    def main_button(self) -> Choice:
        if self.table.problem:
            return Choice(self.say("Try again"), self.table.try_again, style="primary", key="main")
        if self.table.paused:
            return Choice(
                self.say("Resume"), partial(self._pause, False), style="primary", key="main"
            )
        return super().main_button()

    def menu_form(self) -> list[Viewable]:
        return []

    def menu_entries(self) -> list[Choice]:
        return [
            Choice(self.say("Pause"), partial(self._pause, True)),
            Choice(self.say("Home"), self.link("home")),
        ]

    def after_the_game(self) -> list[Choice]:
        return [
            Choice(self.say("Rematch"), self._rematch, style="primary"),
            Choice(self.say("Home"), self.link("home")),
        ]

    def _pause(self, paused: bool) -> None:
        self.desk.opened.clear()
        self.table.paused = paused
        self.request_refresh()

    def _rematch(self) -> None:
        self.visit.go("table", table=self.table.rematch())
