"""Stopping for a while: pausing a room, waiting for a player, and letting a bot play for them."""

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.rooms import limits
from monopoly_panel.rooms.room import Entry, Member, Room, refuse_if

NOT_SEATED = Message("You are not playing in this game.")


def cannot_pause(room: Room, key: str) -> Message | None:
    """A class's games belong to its teacher, and must end in time."""
    if room.seat_of(key) is None or room.classroom:
        return NOT_SEATED
    return None if room.is_running else Message("The game is over.")


def pause(room: Room, _now: float, key: str) -> Entry | None:
    refuse_if(cannot_pause(room, key))
    if room.is_paused:
        return None
    room.is_paused, room.paused_by = True, room.member(key).name
    return {"kind": "pause"}


def resume(room: Room, now: float, key: str) -> Entry | None:
    refuse_if(cannot_pause(room, key))
    if not room.is_paused:
        return None
    room.is_paused, room.paused_by = False, ""
    room.times.asked = room.times.animation_ends = now
    for member in room.players:
        member.timed_out = False
    return {"kind": "resume"}


def pause_if_all_idle(room: Room) -> None:
    """Tabs that were left open must not play the game out between them."""
    assert room.game
    playing = (room.players[seat] for seat in room.game.seats_from(0))
    present = [member for member in playing if member.is_here]
    if not room.classroom and room.is_running and present:
        room.is_paused = all(member.timed_out for member in present)


def stand_in_allowed_at(room: Room, absent: Member) -> float:
    return max(absent.away_since or 0, room.times.asked) + limits.WAIT_SECONDS


def cannot_let_bot_play(room: Room, now: float, key: str) -> Message | None:
    if room.seat_of(key) is None:
        return NOT_SEATED
    if (absent := room.awaited) is None:
        return Message("The game is not waiting for anyone who is away.")
    host = room.host_member
    if host and host.is_here and host.key != key:
        return Message("Only the host can do that.")
    if now < stand_in_allowed_at(room, absent):
        return Message("First give {player} a minute to come back.", player=absent.name)
    return None


def let_bot_play(room: Room, now: float, key: str, member_id: int) -> Entry:
    """Until that player returns."""
    refuse_if(cannot_let_bot_play(room, now, key))
    if (absent := room.awaited) is None or absent.id != member_id:
        raise RefusalError(Message("The game has moved on since then."))
    absent.has_stand_in = True
    return {"kind": "stand_in", "member": absent.id}


def note_absence(room: Room, member: Member, now: float) -> None:
    """Remember the first move that they miss."""
    if room.game and member.missed_from is None and member in room.players:
        member.missed_from, member.missed_since = room.game.moves, now


def note_return(member: Member, now: float) -> None:
    """Someone who has only reloaded the page needs no summary."""
    if member.away_since is not None and now - member.missed_since < limits.BRIEF_SECONDS:
        member.missed_from = None
    member.away_since, member.has_stand_in = None, False


def catch_up(room: Room, _now: float, key: str) -> Entry | None:
    """They have read what they missed, so they are there, too."""
    if (member := room.member(key)).missed_from is None:
        return None
    member.missed_from, member.timed_out = None, False
    return {"kind": "attendance"}
