"""The screen of an online game."""

from functools import partial
from typing import Any

import param
from param.parameters import NoNone

from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.models.room import RoomModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Fragment
from monopoly_panel.ui.online.chat import room_chat
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.absence import RoomStatus, WhileAway
from monopoly_panel.ui.table.parts.part import Buttons, Part
from monopoly_panel.ui.table.parts.room import RoomButtons, SeatRequests
from monopoly_panel.ui.table.parts.turn import game_parts
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class RoomTableScreen(TableScreen):
    online = param.ClassSelector(class_=RoomModel, allow_None=NoNone, doc="This screen's own.")

    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit, RoomDriver(online), "with-chat", online=online)
        self.follow(online)
        self.side.insert(-1, Fragment(self._spectators))
        self.layout.append(room_chat(self.say, online, css_classes=["chat"]))

    def parts(self, context: DialogContext) -> list[Part]:
        online, go_to = self.online, self.visit.go_to_address
        replay = {"room": online.room.code, "move": "0"}
        links = [
            Choice(self.say("Review"), partial(go_to, replay | {"review": "1"})),
            Choice(self.say("Replay"), partial(go_to, replay)),
        ]
        own = [kind(context, online) for kind in (SeatRequests, RoomStatus, WhileAway, RoomButtons)]
        return [*game_parts(context), *own, Buttons(context, results=links)]

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"room": self.online.room.code}

    def arguments(self) -> dict[str, Any]:
        return {"online": self.online}

    @param.depends("online.spectators")
    def _spectators(self) -> str:
        names = self.online.spectators
        return markup.text(self.say("Watching: {names}.", names=names) if names else "", "muted")

    @param.depends("online.why_gone", "online.game_number", watch=True)
    def _move_on(self) -> None:
        self.visit.go("room", online=self.online)
