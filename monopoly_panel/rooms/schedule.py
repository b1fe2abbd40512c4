"""What a room does by itself: bots, the turn timer, the idle limit and absences.

All of it follows from the stored room and the time. So every process may try, and the one whose
entry is stored first is the one that did it.
"""

from collections.abc import Callable, Set

from monopoly_panel.bots.bot import Bot, decide
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.match import Match
from monopoly_panel.rooms import limits, play
from monopoly_panel.rooms.room import Entry, Member, Room
from monopoly_panel.timing import pace

Due = tuple[float, Callable[[Room, float], Entry]]
# For each phase but a debt, the answers that commit a player to least, in order.
_HARMLESS = ("skip", "auction", "pass", "decline", "roll", "end_turn")


def turn_is_timed(room: Room) -> bool:
    state = room.game
    if not state or state.phase != "end":
        return False
    return bool(room.settings.turn_timer and room.players[state.turn].key)


def tidy(room: Room, now: float) -> None:
    """After any change: start or stop the clocks, and see that the room has a host."""
    times, live = room.times, room.is_running and room.is_attended
    if times.timer_since is not None:
        times.timer_used += max(0.0, now - times.timer_since)
    timed = live and turn_is_timed(room) and not times.dialog_open
    times.timer_since = max(now, times.shown) if timed else None
    if times.playing_since is not None:
        times.played += now - times.playing_since
    times.playing_since = now if live else None
    if heir := _next_host(room, now):
        room.host = heir.id


def _next_host(room: Room, now: float) -> Member | None:
    humans = [member for member in room.players if member.key]
    host = next((member for member in humans if member.id == room.host), None)
    if host and not host.is_overdue(now):
        return None
    here = [member for member in humans if member.is_here]
    return next(iter(here if host else here or humans), None)


def attendance_differs(room: Room, present: Set[str]) -> bool:
    return any(it.key and it.is_here != (it.key in present) for it in room.members)


def take_attendance(room: Room, now: float, present: Set[str], resumed: bool) -> Entry | None:
    """A room that was paused, or whose server was away, starts its waits afresh."""
    if not resumed and not attendance_differs(room, present):
        return None
    resumed = resumed or not room.is_attended
    for member in room.members:
        if member.key in present:
            member.away_since = None
        elif member.key and (member.away_since is None or resumed):
            member.away_since = now
    if resumed:
        times = room.times
        times.shown = times.asked = now
        times.timer_since = times.playing_since = None
    return {"kind": "attendance"}


def next_due(room: Room) -> Due | None:
    """The next thing that happens if nobody acts. With no human here, nothing does."""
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
    thought = times.shown + pace.seconds_to_think(state, room.speed)
    dues: list[Due] = []
    if room.settings.time_limit and state.round != state.last_round and times.playing_since:
        dues.append(
            (times.playing_since + 60 * room.settings.time_limit - times.played, _call_time)
        )
    if not member.key:
        return [*dues, (thought, _move_bot)]
    if member.away_since is not None:
        dues.append((max(thought, member.away_since + limits.GRACE_SECONDS), _stand_in))
    if times.timer_since is not None:
        dues.append((times.timer_since + room.settings.turn_timer - times.timer_used, _do_least))
    return [*dues, (max(room.idle_deadline, thought), _do_least)]


def do_what_is_due(room: Room, now: float) -> Entry | None:
    due = next_due(room)
    return due[1](room, now) if due and due[0] <= now else None


def _match(room: Room) -> tuple[Match, int]:
    assert room.game
    assert room.game.waiting_on is not None
    return Match.from_state(room.game, room.game), room.game.waiting_on


def _give_up_on_absentees(room: Room, now: float) -> Entry:
    room.spectators = [member for member in room.spectators if not member.is_overdue(now)]
    return {"kind": "attendance"}


def _call_time(room: Room, now: float) -> Entry:
    return play.apply(room, now, Action(_match(room)[1], "time_up"))


def _move_bot(room: Room, now: float) -> Entry:
    match, seat = _match(room)
    return play.apply(room, now, *decide(Bot(room.players[seat].bot), match))


def _stand_in(room: Room, now: float) -> Entry:
    """A bot plays for an absent player, but trades nothing away behind their back."""
    action = Bot().choose(_match(room)[0])
    return (
        _do_least(room, now) if action.do in ("offer", "accept") else play.apply(room, now, action)
    )


def _do_least(room: Room, now: float) -> Entry:
    """Spend nothing; in a debt, raise it as a sound player would."""
    match, _ = _match(room)
    legal = {action.do: action for action in match.legal_actions()}
    harmless = next((legal[verb] for verb in _HARMLESS if verb in legal), None)
    return play.apply(room, now, harmless or Bot().choose(match))
