"""What members do before a game. Each function changes a draft of the room, or refuses."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats.state import state_to_dict
from monopoly_panel.game import Game
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import claims, limits
from monopoly_panel.rooms.room import Entry, Member, Room, Times, refuse_if
from monopoly_panel.text.names import BOT_NAMES, TOKENS
from monopoly_panel.timing.pace import SPEEDS

REMOVED = Message("The host has removed you from this room.")


def typed_text(label: str, value: object, most: int) -> str:
    try:
        return Field(value).text(most)
    except DataError as error:
        raise RefusalError(
            Message("{what}: {why}", what=Message(label), why=error.reason)
        ) from None


def not_host(room: Room, key: str) -> Message | None:
    member = room.find(key)
    return None if member and member.id == room.host else Message("Only the host can do that.")


def started(room: Room) -> Message | None:
    return Message("The game has already started.") if room.game else None


def no_seat(room: Room) -> Message | None:
    if len(room.players) >= room.capacity and not room.game:
        return Message("Every seat in this room is taken. You can still watch.")
    return Message("The game has already started. You can still watch.") if room.game else None


def join(room: Room, now: float, key: str, name: str, as_spectator: bool = False) -> Entry | None:
    """Add a player or a spectator. The caller must have checked the password."""
    if room.find(key):
        return None
    if key in room.removed:
        raise RefusalError(REMOVED)
    if not room.game and (former := _take_back_seat(room, key)):
        former.away_since = now
        return {"kind": "join", "member": former.id}
    name = typed_text(N_("Your name"), name, PLAYER_NAME_LENGTH)
    _make_room_for(room, name, now)
    if not as_spectator:
        refuse_if(no_seat(room))
    elif len(room.spectators) >= limits.MAX_SPECTATORS:
        most = limits.MAX_SPECTATORS
        raise RefusalError(Message("A room can have at most {most} spectators.", most=most))
    if any(
        member.name.casefold() == name.casefold() and member.left_by != key
        for member in room.members
    ):
        raise RefusalError(Message("Someone in this room is already called {name}.", name=name))
    member = _admit(room, name, as_spectator)
    member.key, member.away_since, room.claims = key, now, claims.without(room.claims, key)
    return {"kind": "join", "member": member.id}


def _make_room_for(room: Room, name: str, now: float) -> None:
    """A watcher who is away keeps their place until someone needs it, or their name."""
    is_full = len(room.spectators) >= limits.MAX_SPECTATORS
    room.spectators = [
        watcher
        for watcher in room.spectators
        if not (watcher.is_overdue(now) and (is_full or watcher.name.casefold() == name.casefold()))
    ]


def _take_back_seat(room: Room, key: str) -> Member | None:
    """Between games, give a returning player the seat that they left to a bot."""
    if seat := next((member for member in room.players if member.left_by == key), None):
        seat.key, seat.left_by, seat.bot, seat.ready, seat.has_stand_in = key, "", "", False, False
    return seat


def _admit(room: Room, name: str, as_spectator: bool = False) -> Member:
    room.members_ever += 1
    member = Member(room.members_ever, name)
    if as_spectator:
        room.spectators.append(member)
    else:
        _seat(room, member)
    return member


def _seat(room: Room, member: Member) -> None:
    member.token = next(
        token for token in TOKENS if all(other.token != token for other in room.players)
    )
    room.players.append(member)


def take_seat(room: Room, _now: float, key: str) -> Entry | None:
    member = room.member(key)
    if member not in room.spectators:
        return None
    refuse_if(no_seat(room))
    room.spectators.remove(member)
    _seat(room, member)
    return {"kind": "seat", "member": member.id}


def cannot_add_bot(room: Room, key: str) -> Message | None:
    full = Message("The table has only {count} seats.", count=room.capacity)
    return not_host(room, key) or started(room) or (full if no_seat(room) else None)


def add_bot(
    room: Room, _now: float, key: str, level: str, names: Sequence[str] = BOT_NAMES
) -> Entry:
    refuse_if(cannot_add_bot(room, key))
    level = Field(level).choice(LEVELS)
    taken = {member.name for member in room.members}
    spares = (*names, f"{names[0]} {room.members_ever}")
    member = _admit(room, next(name for name in spares if name not in taken))
    member.bot = level
    return {"kind": "bot", "member": member.id}


def kick(room: Room, _now: float, key: str, member_id: int) -> Entry | None:
    """A player can be removed before the game, and a spectator at any time."""
    refuse_if(not_host(room, key))
    member = next((member for member in room.members if member.id == member_id), None)
    if member is None or member.id == room.host:
        return None
    if member in room.players:
        refuse_if(started(room))
    (room.players if member in room.players else room.spectators).remove(member)
    if member.key:
        room.removed = (*room.removed, member.key)[-limits.MAX_REMOVED :]
        room.kicked = (*room.kicked, member)[-limits.MAX_UNDONE_KICKS :]
    return {"kind": "kick", "member": member.id}


def pardon(room: Room, now: float, key: str, member_id: int) -> Entry | None:
    """Undo a kick. They have their seat again if it is still free, and otherwise they watch."""
    refuse_if(not_host(room, key))
    if (member := next((one for one in room.kicked if one.id == member_id), None)) is None:
        return None
    room.kicked = tuple(other for other in room.kicked if other is not member)
    room.removed = tuple(other for other in room.removed if other != member.key)
    with suppress(RefusalError):  # if their name is taken, they can join with another
        join(room, now, member.key, member.name, not member.token or bool(no_seat(room)))
    return {"kind": "pardon", "member": member.id}


def hand_over(room: Room, _now: float, key: str, member_id: int) -> Entry:
    refuse_if(not_host(room, key))
    if not any(member.id == member_id and member.is_here for member in room.players):
        raise RefusalError(Message("Only a player who is here can be the host."))
    room.host = member_id
    return {"kind": "host", "member": member_id}


def _player(room: Room, key: str) -> Member:
    refuse_if(started(room))
    if (member := room.member(key)) not in room.players:
        raise RefusalError(Message("You are not playing in this game."))
    return member


def choose_token(room: Room, _now: float, key: str, token: str) -> Entry | None:
    member, token = _player(room, key), Field(token).choice(TOKENS)
    if member.token == token:
        return None
    for other in room.players:
        if other.token == token and other.key:
            raise RefusalError(Message("{player} has that token.", player=other.name))
        if other.token == token:
            other.token = member.token
    member.token = token
    return {"kind": "token", "member": member.id}


def _stale(room: Room, stamp: str) -> Message | None:
    return None if stamp == room.stamp else Message("The settings have just changed. Look again.")


def set_ready(room: Room, _now: float, key: str, ready: bool, stamp: str) -> Entry | None:
    member = _player(room, key)
    refuse_if(_stale(room, stamp))
    if member.ready == ready:
        return None
    member.ready = ready
    return {"kind": "ready", "member": member.id}


def configure(
    room: Room,
    _now: float,
    key: str,
    board: Board,
    settings: Settings,
    idle_limit: int,
    speed: str,
    stands_in: bool = False,
) -> Entry | None:
    """Change the settings, which clears the ready marks."""
    refuse_if(not_host(room, key) or started(room))
    before = room.board, room.settings, room.idle_limit, room.speed, room.stands_in
    if (board, settings, idle_limit, speed, stands_in) == before:
        return None
    room.stands_in = bool(stands_in)
    room.board, room.settings, room.speed = board, settings, Field(speed).choice(SPEEDS)
    room.idle_limit = Field(idle_limit).whole(min(limits.IDLE_CHOICES), max(limits.IDLE_CHOICES))
    _new_terms(room)
    return {"kind": "settings"}


def _new_terms(room: Room) -> None:
    room.terms += 1
    for member in room.players:
        member.ready = False


def cannot_launch(room: Room, key: str) -> Message | None:
    if reason := not_host(room, key) or started(room):
        return reason
    humans = [member for member in room.players if member.key]
    if not humans[1:]:
        return Message("An online game needs at least 2 humans.")
    waiting = [member.name for member in humans if member.is_here and not member.ready]
    return Message("Not ready yet: {names}.", names=waiting) if waiting else None


def launch(room: Room, now: float, key: str, stamp: str) -> Entry:
    refuse_if(cannot_launch(room, key) or _stale(room, stamp))
    names = [member.name for member in room.players]
    room.game = Game(names, room.board, secrets.randbits(128), room.settings).state
    room.games, room.times = room.games + 1, Times(animation_ends=now, asked=now)
    room.is_paused, room.paused_by = False, ""
    for member in room.players:
        member.timed_out, member.has_stand_in, member.missed_from = False, False, None
    return {"kind": "launch", "start": state_to_dict(room.game, room.memory)}


def rematch(room: Room, _now: float, key: str) -> Entry | None:
    """Return to the lobby with the same players."""
    refuse_if(not_host(room, key))
    if room.game is None:
        return None
    if room.is_running:
        raise RefusalError(Message("The game is not over yet."))
    room.players = [member for member in room.players if member.key or member.bot]
    for watcher in list(room.spectators):
        if former := _take_back_seat(room, watcher.key):
            former.away_since = watcher.away_since
            room.spectators.remove(watcher)
    room.game, room.memory = None, Memory()
    _new_terms(room)
    return {"kind": "rematch"}
