"""What a room does by itself: bots, the turn timer, the idle limit and absences.

All of it follows from the stored room and the time. So every process may try, and the one whose
entry is stored first is the one that did it.
"""

from collections.abc import Callable, Set
from functools import partial

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event, SeatChanged
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.words import Cause, Verb
from monopoly_panel.rooms import absence, intentions, limits
from monopoly_panel.rooms.room import Entry, Room

# A time, and what to do then. None stands for a bot's move, which takes thought.
Due = tuple[float, Callable[[Room, float], Entry] | None]
# For each phase but a debt, the answers that commit a player to least, in order.
_HARMLESS = (Verb.SKIP, Verb.AUCTION, Verb.PASS, Verb.DECLINE, Verb.ROLL, Verb.END_TURN)


def tidy(room: Room, now: float) -> None:
    """After any change: start or stop the clocks, and see that the room has a host."""
    room.times.run(now, room.is_live, room.turn_is_timed)
    humans, host = [member for member in room.players if member.key], room.host_member
    if humans and not room.classroom and not (host and host.key):
        room.host = max(humans, key=lambda member: member.is_here).id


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
    deciding = room.game and room.game.waiting_on
    for member in room.members:
        if member.key in present:
            if not member.is_here and room.seat_of(member.key) == deciding:
                room.times.asked = now  # their time to decide starts when they are back
            absence.note_return(member, now)
        elif member.key and (member.away_since is None or resumed):
            absence.note_absence(room, member, now)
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
    """The next automatic action and its time. There is none while the room waits or is paused."""
    state, times = room.game, room.times
    if state is None or state.waiting_on is None or not room.is_live:
        return None
    member, humans = room.players[state.waiting_on], room.human_seats
    thought, dues = times.thought_ends(state, room.pace, humans), list[Due]()
    if times.is_hurried and not refusal(state, finish := Action(state.waiting_on, Verb.FINISH)):
        return thought, partial(intentions.apply, action=finish)
    if due := times.next_due(state, room.pace, humans):
        dues.append((due[0], partial(intentions.apply, action=due[1]) if due[1] else None))
    if member.away_since is not None:
        grace = 0 if member.has_stand_in else member.away_since + limits.GRACE_SECONDS
        dues.append((max(thought, grace), _stand_in))
    elif member.key:
        dues.append((max(room.idle_deadline, thought), _time_out))
    return min(dues, key=lambda due: due[0], default=None)


def do_what_is_due(room: Room, now: float) -> Entry | None:
    due = next_due(room)
    return due[1](room, now) if due and due[1] and due[0] <= now else None


def move_bot(
    room: Room, now: float, stamp: str, action: Action, remarks: list[Event]
) -> Entry | None:
    """Make the move that a bot chose, unless another process has moved meanwhile."""
    is_due = room.stamp == stamp and room.is_live and not room.players[action.seat].key
    return intentions.apply(room, now, action, remarks) if is_due else None


def _stand_in(room: Room, now: float) -> Entry:
    """Let a bot move for an absent player. It never trades their assets."""
    action = Bot().choose(room.match())
    room.players[action.seat].has_stand_in = True
    is_trade = action.do in (Verb.OFFER, Verb.ACCEPT)
    return _move_for_them(room, now, _least_move(room) if is_trade else action)


def _time_out(room: Room, now: float) -> Entry:
    entry = _move_for_them(room, now, action := _least_move(room))
    room.players[action.seat].timed_out = True
    if room.game and room.game.turn == action.seat:
        room.times.dialog_open = False
    absence.pause_if_all_idle(room)
    return entry


def _least_move(room: Room) -> Action:
    """The move that spends nothing. In a debt, it raises the cash as the normal bot does."""
    match = room.match()
    legal = {action.do: action for action in match.legal_actions()}
    return next((legal[verb] for verb in _HARMLESS if verb in legal), None) or Bot().choose(match)


def _move_for_them(room: Room, now: float, action: Action) -> Entry:
    absence.note_absence(room, member := room.players[action.seat], now)
    member.missed_since = 0
    member.moves_for_them += member.own_moves is not None
    return intentions.apply(room, now, action) | {"for_them": True}
