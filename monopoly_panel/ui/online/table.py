"""The screen of an online game."""

from monopoly_panel.models.room import RoomModel
from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.online.chat import Chat
from monopoly_panel.ui.table.commands.room import RoomCommands
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class RoomTableScreen(TableScreen):
    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit, RoomCommands(visit.say, RoomTable(online), visit))
        self.online = online
        self.publish(address={"room": online.room.code})
        self._watchers = Fragment()
        self.side.insert(-1, self._watchers)
        self.side.append(self.adopt(Chat(self.say, online)))
        # On a busy server, building this in mid-game would delay every other room.
        self.controls.dialog.prepare()

    @follows("online.members")
    def _draw_watchers(self) -> None:
        names = [it.name for it in self.online.room.spectators if it.is_here]
        words = self.say("Watching: {names}.", names=names) if names else ""
        self._watchers.put(markup=markup.text(words, "muted"))

    @follows("online.why_gone", "online.game_number", on_init=False)
    def _move_on(self) -> None:
        self.visit.go("room", online=self.online)
