"""The screen of an offline game."""

from typing import Any

from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.table.commands.offline import OfflineCommands
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class OfflineScreen(TableScreen):
    table: OfflineTable

    def __init__(self, visit: Visit, offline: OfflineGame | None = None) -> None:
        """With no game, it shows the one that the visitor's table has."""
        commands = OfflineCommands(visit.say, visit.tables.for_game(offline), visit)
        super().__init__(visit, commands)
        self.side.append(commands.speed_field)

    def open(self, host: Host) -> None:
        super().open(host)
        if saves := self.visit.saves:
            self.table.keep_in(saves)

    def place(self) -> dict[str, Any]:
        return {"offline": None}

    @follows("table.game", "table.game_id")
    def _name_the_game(self) -> None:
        game_id = self.table.game_id
        self.publish(address={"game": game_id} if game_id else {}, stage=id(self.table.game))
