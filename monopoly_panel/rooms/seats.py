"""Moving a seat in a room to another device, or to another key."""

from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import plain_name
from monopoly_panel.messages import Message
from monopoly_panel.rooms import claims
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.rooms.room import Entry, Member, Room, refuse_if
from monopoly_panel.rooms.setup import REMOVED


def seat_called(room: Room, name: str) -> Member | None:
    """The human player who has this name."""
    humans = (member for member in room.players if member.key)
    return next((member for member in humans if plain_name(member.name) == plain_name(name)), None)


def owner_of(room: Room, claim: Claim) -> Member:
    return next(member for member in room.players if member.id == claim.member)


def waiting(room: Room) -> list[Claim]:
    return claims.waiting(room.claims, (member.id for member in room.players if member.key))


def ask(room: Room, _now: float, key: str, name: str) -> Entry:
    """The caller must have checked the password."""
    refuse_if(REMOVED if key in room.removed else None)
    if room.seat_of(key) is not None:
        raise RefusalError(Message("You have a seat in this room already."))
    if (member := seat_called(room, name)) is None:
        raise RefusalError(Message("No player in this room is called {name}.", name=name[:40]))
    room.claims = claims.asking(room.claims, key, member.id)
    return {"kind": "claim", "member": member.id}


def withdraw(room: Room, _now: float, key: str) -> Entry | None:
    before, room.claims = room.claims, claims.without(room.claims, key)
    return {"kind": "claim"} if room.claims != before else None


def may_give(room: Room, key: str, claim: Claim) -> bool:
    """The host may give any seat but their own. If they cannot, any other seated player may."""
    if (seat := room.seat_of(key)) is None or (me := room.players[seat]).id == claim.member:
        return False
    host = room.host_member
    return room.host in (me.id, claim.member) or not (host and host.is_here)


def may_refuse(room: Room, key: str, claim: Claim) -> bool:
    """Whoever has the seat now may defend it."""
    return may_give(room, key, claim) or owner_of(room, claim).key == key


def give(room: Room, now: float, key: str, claim: Claim) -> Entry:
    claims.check_waiting(tuple(waiting(room)), claim)
    if not may_give(room, key, claim) or room.seat_of(claim.key) is not None:
        raise RefusalError(Message("That seat is not yours to give."))
    member = owner_of(room, claim)
    room.claims = claims.granting(room.claims, claim, member.key)
    room.spectators = [watcher for watcher in room.spectators if watcher.key != claim.key]
    member.key, member.away_since, member.has_stand_in = claim.key, None, False
    if room.game and room.game.waiting_on == room.seat_of(claim.key):
        room.times.asked = now
    return {"kind": "join", "member": member.id}


def refuse(room: Room, _now: float, key: str, claim: Claim) -> Entry:
    claims.check_waiting(tuple(waiting(room)), claim)
    if not may_refuse(room, key, claim):
        raise RefusalError(Message("That seat is not yours to give."))
    room.claims = claims.refusing(room.claims, claim)
    return {"kind": "claim"}


def change_key(room: Room, _now: float, old: str, new: str) -> Entry | None:
    """Two people turn out to be one. If both have seats, the second stays as it is."""
    if (member := room.find(old)) is None:
        return None
    if room.seat_of(new) is not None and member in room.players:
        return None
    if member in room.players or not room.find(new):
        room.spectators = [watcher for watcher in room.spectators if watcher.key != new]
        member.key = new
    else:
        room.spectators.remove(member)
    room.claims = claims.without(room.claims, new)
    return {"kind": "join", "member": member.id}
