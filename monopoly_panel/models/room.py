"""An online room, as one page has it."""

from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback, MirrorModel
from monopoly_panel.rooms import claims, intentions, seats
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.rooms.counting import Clicks, count_claim
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import Change, LiveRoom
from monopoly_panel.rooms.room import Member, Room
from monopoly_panel.rooms.setup import REMOVED


class RoomModel(MirrorModel):
    """The visitor's key stays here, on the server, and goes with every change that they ask for."""

    room = param.ClassSelector(
        class_=Room,
        allow_None=NoNone,
        constant=True,
        doc="The whole room. It is another after every change.",
    )
    me = param.ClassSelector(class_=Member, constant=True, doc="This visitor, if in the room.")
    is_host = param.Boolean(constant=True, doc="Whether this visitor is the host.")
    my_claim = param.ClassSelector(class_=Claim, constant=True, doc="Their request for a seat.")
    claims = param.List(item_type=Claim, constant=True, doc="The requests that they may answer.")
    game_number = param.Integer(constant=True, doc="Counts the room's games; 0 in its lobby.")
    spectators = param.List(item_type=str, constant=True, doc="The names of those who watch now.")
    chat = param.List(item_type=dict, constant=True, doc="The latest lines, the oldest first.")
    muted = param.ClassSelector(
        default=frozenset[int](), class_=frozenset, doc="The members whose chat is hidden here."
    )
    problem = param.ClassSelector(
        class_=Message, constant=True, doc="What is wrong with the server, or None."
    )
    why_gone = param.ClassSelector(
        class_=Message, constant=True, doc="Why this visitor is no longer in the room, or None."
    )

    def __init__(
        self, hub: Hub, live: LiveRoom, key: str, muted: frozenset[int] = frozenset()
    ) -> None:
        super().__init__(muted=muted)
        self.hub, self.live, self.key = hub, live, key
        self._clicks = Clicks(hub, live.room.code, key)
        self.refresh()

    def copy(self) -> "RoomModel":
        """For another screen, with none of this one's watchers."""
        return RoomModel(self.hub, self.live, self.key, self.muted)

    def listen(self, on_change: Callback) -> Callback:
        self.live = self.hub.attach(self.live, self.key, on_change)
        return partial(self.hub.detach, self.live, on_change)

    def do(self, change: Change, *arguments: object) -> None:
        """Ask for a change, as in `do(setup.kick, 3)`. Raises RefusalError."""
        self._clicks.count()
        self.live.commit(change, self.key, *arguments)
        self.refresh()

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

    def ask_for_seat(self, name: str, client: str) -> None:
        """For someone who is watching already. Raises RefusalError."""
        count_claim(self.hub, self.key, client)
        self.do(seats.ask, name)

    def toggle_mute(self, member_id: int) -> None:
        self.muted ^= {member_id}

    def refresh(self) -> None:
        live, room = self.live, self.live.room
        me, why_gone, waiting = room.find(self.key), live.why_gone, seats.waiting(room)
        my_claim = claims.claim_by(tuple(waiting), self.key)
        # A teacher watches a table without joining it.
        if not (why_gone or me or my_claim or room.classroom):
            why_gone = REMOVED if self.key in room.removed else Message("You have left the room.")
            why_gone = claims.why_out(room.claims, self.key) or why_gone
        self.publish(
            room=room,
            me=me,
            is_host=me is not None and me.id == room.host,
            my_claim=my_claim,
            claims=[claim for claim in waiting if seats.may_refuse(room, self.key, claim)],
            game_number=room.games if room.game else 0,
            spectators=[member.name for member in room.spectators if member.is_here],
            chat=list(live.chat),
            problem=database_problem(self.hub) or live.problem,
            why_gone=why_gone,
        )


class RoomList(MirrorModel):
    """The list of Online Rooms."""

    rooms = param.List(item_type=dict, constant=True, doc="What anyone may know of each room.")
    problem = param.ClassSelector(
        class_=Message, constant=True, doc="What is wrong with the server, or None."
    )

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub
        self.refresh()

    def listen(self, on_change: Callback) -> Callback:
        self.hub.watch_listing(on_change, True)
        return partial(self.hub.watch_listing, on_change, False)

    def refresh(self) -> None:
        self.publish(rooms=self.hub.listing, problem=database_problem(self.hub))


def database_problem(hub: Hub) -> Message | None:
    return None if hub.database.available else hub.database.why_away
