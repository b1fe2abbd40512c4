"""An online room, as one tab has it."""

from collections.abc import Callable

import param

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.rooms import intentions
from monopoly_panel.rooms.counting import Clicks
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import NO_SUCH_ROOM, Change, LiveRoom
from monopoly_panel.rooms.room import Entry, Member, Room
from monopoly_panel.rooms.setup import REMOVED


class RoomModel(Model):
    """The visitor's key stays here, on the server, and goes with every intention."""

    room: Room = shown("The whole room. It is another after every change.")
    members: list[Member] = shown("The players and the spectators.")
    me: Member | None = shown("This visitor, or None if they are not in the room.")
    is_host = param.Boolean(constant=True, doc="Whether this visitor is the host.")
    game_number = param.Integer(constant=True, doc="Counts the room's games; 0 in its lobby.")
    is_paused = param.Boolean(constant=True, doc="Whether the game waits for any player to return.")
    chat: list[Entry] = shown("The latest lines of chat, the oldest first.")
    muted: frozenset[int] = shown("The members whose chat this visitor has hidden.", frozenset())
    problem: Message | None = shown("What is wrong with the server, or None.")
    why_gone: Message | None = shown("Why this visitor is no longer in the room, or None.")

    def __init__(self, hub: Hub, live: LiveRoom, key: str) -> None:
        super().__init__()
        self.hub, self.live, self.key = hub, live, key
        self.followers: set[Callable[[], None]] = set()  # they publish in this model's batch
        self._viewers: set[object] = set()
        self._clicks = Clicks(hub, live.room.code, key)
        self._follow_room()

    def attend(self, viewer: object, is_present: bool) -> None:
        was_attended = bool(self._viewers)
        (self._viewers.add if is_present else self._viewers.discard)(viewer)
        if self._viewers and not was_attended:
            self.live = self.hub.attach(self.live, self.key, self._follow_room)
            self._follow_room()
        elif was_attended and not self._viewers:
            self.hub.detach(self.live, self._follow_room)

    def do(self, change: Change, *arguments: object) -> None:
        """Send an intention, such as `do(setup.kick, 3)`. Raises RefusalError."""
        self._clicks.count()
        self.live.commit(change, self.key, *arguments)

    def say(self, text: str, line_id: str = "") -> None:
        """Send a line once for each id. A refused one does not count. Raises RefusalError."""
        if line_id and any(line.get("id") == line_id for line in self.live.chat):
            return
        rate, speaker = self.hub.rates["chat"], ("chat", self.room.code, self.key)
        if not self.hub.limiter.test(rate, *speaker):
            raise RefusalError(
                Message(
                    "Slow down: at most {most} messages in {seconds} seconds.",
                    most=rate.amount,
                    seconds=rate.get_expiry(),
                )
            )
        self.do(intentions.chat, text, line_id)
        self.hub.limiter.hit(rate, *speaker)

    def toggle_mute(self, member_id: int) -> None:
        self.publish(muted=self.muted ^ {member_id})

    def _follow_room(self) -> None:
        live, room = self.live, self.live.room
        me, why_gone = room.find(self.key), None
        if live.expired:
            why_gone = live.problem or NO_SUCH_ROOM
        elif me is None and not room.classroom:  # a teacher watches without joining
            why_gone = REMOVED if self.key in room.removed else Message("You have left the room.")
        with batch():
            self.publish(
                room=room,
                members=room.members,
                me=me,
                is_host=me is not None and me.id == room.host,
                game_number=room.games if room.game else 0,
                is_paused=room.is_running and not room.is_attended,
                chat=list(live.chat),
                problem=database_problem(self.hub) or live.problem,
                why_gone=why_gone,
            )
            for follow in list(self.followers):
                follow()


class RoomList(Model):
    """Online Rooms."""

    rooms = param.List(constant=True, doc="What anyone may know of each occupied room.")
    problem: Message | None = shown("What is wrong with the server, or None.")

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub
        self._follow_hub()

    def attend(self, is_present: bool) -> None:
        self.hub.watch_listing(self._follow_hub, is_present)
        self._follow_hub()

    def _follow_hub(self) -> None:
        self.publish(rooms=self.hub.listing, problem=database_problem(self.hub))


def database_problem(hub: Hub) -> Message | None:
    return None if hub.database.available else hub.database.why_away
