"""Keeps a member in their room while they look at its replay or its review."""

import param
from param.parameters import NoNone

from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback, Model, Scheduler
from monopoly_panel.models.room import RoomModel
from monopoly_panel.ui.visit import Visit


class RoomAttendance(Model):
    online = param.ClassSelector(class_=RoomModel, allow_None=NoNone, doc="Its own.")

    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(online=online.copy())
        self._visit = visit

    def subscribe(self, schedule: Scheduler) -> Callback:
        return self.online.subscribe(schedule)

    @param.depends("online.game_number", "online.why_gone", watch=True)
    def _call_back(self) -> None:
        self._visit.go("room", online=self.online)
        if not self.online.why_gone:
            self._visit.tell(Message("The host has asked for a rematch."))
