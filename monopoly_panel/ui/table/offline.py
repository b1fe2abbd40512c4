"""The screen of an offline game."""

from typing import Any

from monopoly_panel.messages import Message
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
        if library := self.visit.library:
            self.table.keep_in(library)

    def place(self) -> dict[str, Any]:
        return {"offline": None}

    @follows("table.game", "table.game_id")
    def _name_the_game(self) -> None:
        game_id = self.table.game_id
        self.publish(address={"game": game_id} if game_id else {}, stage=id(self.table.game))
        if game_id and self.visit.library:
            self.visit.library.note_opened("game", game_id)

    @follows("visit.pulse", on_init=False)
    def _follow_the_save(self) -> None:
        """Tabs of one process share their game. Those of another have only its save."""
        if (autosave := self.table.offline.autosave) and autosave.is_behind:
            self.visit.go_to({"game": autosave.game_id})
            self.visit.tell(Message("This game has gone on elsewhere. This is where it is now."))
