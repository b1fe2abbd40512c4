"""What a room does by itself: bots, the turn timer, the idle limit and absences.

All of it follows from the stored room and the time. So every process may try, and the one whose
entry is stored first is the one that did it.
"""

from collections.abc import Callable, Set
from functools import partial

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event, SeatChanged
from monopoly_panel.engine.words import Cause, Verb
from monopoly_panel.rooms import intentions, limits
from monopoly_panel.rooms.room import Entry, Member, Room

# A time, and what to do then. None stands for a bot's move, which takes thought.
Due = tuple[float, Callable[[Room, float], Entry] | None]
# For each phase but a debt, the answers that commit a player to least, in order.
_HARMLESS = (Verb.SKIP, Verb.AUCTION, Verb.PASS, Verb.DECLINE, Verb.ROLL, Verb.END_TURN)


def tidy(room: Room, now: float) -> None:
    """After any change: start or stop the clocks, and see that the room has a host."""
    room.times.run(now, room.is_running and room.is_attended, room.turn_is_timed)
    if not room.classroom and (heir := _next_host(room, now)):
        room.host = heir.id


def _next_host(room: Room, now: float) -> Member | None:
    humans = [member for member in room.players if member.key]
    host = next((member for member in humans if member.id == room.host), None)
    if host and not host.is_overdue(now):
        return None
    here = [member for member in humans if member.is_here]
    return next(iter(here if host else here or humans), None)


def news(before: Room, after: Room) -> list[Event]:
    """The log events for any change in who plays a game's seats."""
    if not (before.game and after.game):
        return []
    found: list[Event] = []
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        happened = {
            Cause.LEFT: new.bot and not old.bot,
            Cause.AWAY: new.has_stand_in and not old.has_stand_in,
            Cause.BACK: old.has_stand_in and not new.has_stand_in,
            Cause.HOST: new.id == after.host != before.host,
        }
        found += [SeatChanged(seat, cause) for cause, is_so in happened.items() if is_so]
    return found


def presence_differs(room: Room, present: Set[str]) -> bool:
    return any(member.key and member.is_here != (member.key in present) for member in room.members)


def update_presence(room: Room, now: float, present: Set[str], resumed: bool) -> Entry | None:
    """Record who is connected. The waits restart after a pause or a server outage."""
    if not resumed and not presence_differs(room, present):
        return None
    resumed = resumed or not room.is_attended
    for member in room.members:
        if member.key in present:
            member.away_since, member.has_stand_in = None, False
        elif member.key and (member.away_since is None or resumed):
            member.away_since = now
    if resumed:
        times = room.times
        times.animation_ends = times.asked = now
        times.timer_since = times.playing_since = None
    return {"kind": "attendance"}


def wake(room: Room, now: float, awake_until: float) -> Entry:
    """The server was asleep, or could store nothing. No player loses time by that."""
    room.times.wake(now, max(awake_until, room.times.playing_since or 0))
    room.times.asked = now
    for member in room.members:
        member.away_since = None if member.away_since is None else now
    return {"kind": "attendance"}


def next_due(room: Room) -> Due | None:
    """The next automatic action and its time. There is none while no human is connected."""
    if not room.is_attended:
        return None
    dues: list[Due] = [
        (member.away_since + limits.GRACE_SECONDS, _give_up_on_absentees)
        for member in room.members
        if member.away_since is not None and (member.id == room.host or member in room.spectators)
    ]
    if room.is_running:
        dues += _dues_of_the_game(room)
    return min(dues, key=lambda due: due[0], default=None)


def _dues_of_the_game(room: Room) -> list[Due]:
    state, times = room.game, room.times
    assert state
    assert state.waiting_on is not None
    member = room.players[state.waiting_on]
    thought, dues = times.thought_ends(state, room.speed), list[Due]()
    if due := times.next_due(state, room.speed, is_bots_move=not member.key):
        dues.append((due[0], partial(intentions.apply, action=due[1]) if due[1] else None))
    if not member.key:
        return dues
    if member.away_since is not None:
        dues.append((max(thought, member.away_since + limits.GRACE_SECONDS), _stand_in))
    return [*dues, (max(room.idle_deadline, thought), _do_least)]


def do_what_is_due(room: Room, now: float) -> Entry | None:
    due = next_due(room)
    return due[1](room, now) if due and due[1] and due[0] <= now else None


def _give_up_on_absentees(room: Room, now: float) -> Entry:
    room.spectators = [member for member in room.spectators if not member.is_overdue(now)]
    return {"kind": "attendance"}


def move_bot(
    room: Room, now: float, stamp: str, action: Action, remarks: list[Event]
) -> Entry | None:
    """Make the move that a bot chose, unless another process has moved meanwhile."""
    is_due = room.stamp == stamp and not room.players[action.seat].key
    return intentions.apply(room, now, action, remarks) if is_due else None


def _stand_in(room: Room, now: float) -> Entry:
    """Let a bot move for an absent player. It never trades their assets."""
    action = Bot().choose(room.match())
    room.players[action.seat].has_stand_in = True
    return (
        _do_least(room, now)
        if action.do in (Verb.OFFER, Verb.ACCEPT)
        else intentions.apply(room, now, action)
    )


def _do_least(room: Room, now: float) -> Entry:
    """Make the move that spends nothing. In a debt, raise the cash as the normal bot does."""
    match = room.match()
    legal = {action.do: action for action in match.legal_actions()}
    harmless = next((legal[verb] for verb in _HARMLESS if verb in legal), None)
    return intentions.apply(room, now, harmless or Bot().choose(match))
