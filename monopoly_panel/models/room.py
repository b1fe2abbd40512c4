"""An online room, as one tab has it."""

from collections import deque

import param

from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.engine.messages import Message
from monopoly_panel.models.model import Model
from monopoly_panel.rooms import limits
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import NO_SUCH_ROOM, Change, LiveRoom
from monopoly_panel.rooms.room import Member, Room
from monopoly_panel.storage.database import DatabaseAwayError


class RoomModel(Model):
    """The visitor's key stays here, on the server, and goes with every intention."""

    changed = param.Event()

    def __init__(self, hub: Hub, live: LiveRoom, key: str) -> None:
        super().__init__()
        self.hub, self.live, self.key = hub, live, key
        self.muted: set[int] = set()
        self._viewers: set[object] = set()
        self._sent: deque[float] = deque(maxlen=limits.INTENTION_RATE.most)

    @property
    def room(self) -> Room:
        return self.live.room

    @property
    def me(self) -> Member | None:
        return self.room.find(self.key)

    @property
    def is_host(self) -> bool:
        return self.me is not None and self.me.id == self.room.host

    @property
    def problem(self) -> Message | None:
        return self.live.problem if self.hub.database.available else DatabaseAwayError().reason

    @property
    def why_gone(self) -> Message | None:
        """Why this visitor is no longer in the room."""
        if self.live.expired:
            return NO_SUCH_ROOM
        if self.key in self.room.removed:
            return Message("The host has removed you from this room.")
        return None if self.me else Message("You have left the room.")

    def attend(self, viewer: object, is_present: bool) -> None:
        was_attended = bool(self._viewers)
        (self._viewers.add if is_present else self._viewers.discard)(viewer)
        if self._viewers and not was_attended:
            self.live = self.hub.attach(self.live, self.key, self._announce)
            self._announce()
        elif was_attended and not self._viewers:
            self.hub.detach(self.live, self._announce)

    def do(self, change: Change, *arguments: object) -> None:
        """Send an intention, such as `do(lobby.kick, 3)`. Raises RefusalError."""
        now, rate = self.hub.clock.now(), limits.INTENTION_RATE
        if len(self._sent) == rate.most and now - self._sent[0] < rate.seconds:
            raise RefusalError(Message("Slow down: that is too many clicks."))
        self._sent.append(now)
        self.live.commit(change, self.key, *arguments)

    def _announce(self) -> None:
        self.param.trigger("changed")


class RoomList(Model):
    """Online Rooms."""

    changed = param.Event()

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub

    def attend(self, is_present: bool) -> None:
        self.hub.watch_listing(self._announce, is_present)

    def _announce(self) -> None:
        self.param.trigger("changed")
