"""What members do during a game."""

from collections.abc import Sequence

from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.rules.ending import is_stalemate
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import STALE, IllegalAction
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import claims, limits
from monopoly_panel.rooms.room import Entry, Room, refuse_if
from monopoly_panel.rooms.setup import typed_text
from monopoly_panel.timing import pace
from monopoly_panel.timing.pace import HURRYING, PEOPLE_PLAY_ON

# These leave the same decision open, so they do not restart the idle limit.
_TINKERING = (Verb.BUILD, Verb.SELL, Verb.MORTGAGE, Verb.UNMORTGAGE, Verb.TIME_UP)


def forbidden(room: Room, key: str, action: Action) -> Message | None:
    """Why a room refuses an action that the rules may allow, or None."""
    if room.seat_of(key) != action.seat or action.do in (*TABLES_OWN, Verb.RESIGN):
        return Message("That move is not yours to make.")
    if room.is_paused:
        return Message("The game is paused.")
    if action.do in (Verb.OFFER, Verb.COUNTER) and room.times.offers >= limits.OFFERS_IN_A_TURN:
        return Message("Online, a turn has at most {most} offers.", most=limits.OFFERS_IN_A_TURN)
    return None


def move(
    room: Room, now: float, key: str, action: Action, stamp: str, is_automatic: bool = False
) -> Entry:
    """An automatic move is one that they asked their page to make. It does not show them awake."""
    if room.game is None or stamp != room.stamp:
        raise IllegalAction(STALE)
    if reason := forbidden(room, key, action):
        raise IllegalAction(reason)
    if (member := room.member(key)).own_moves is not None:
        member.own_moves += 1
    if not is_automatic:
        member.timed_out, member.missed_from = False, None
    return apply(room, now, action)


def apply(room: Room, now: float, action: Action, remarks: Sequence[Event] = ()) -> Entry:
    """Play an action, and set the clocks for what follows it."""
    state, times = room.game, room.times
    assert state
    turn, match = state.turns, room.match()
    events = [*match.apply(action), *remarks]
    room.memory = match.memory
    times.animation_ends = now + pace.seconds_to_show(events, room.pace)
    times.offers += action.do in (Verb.OFFER, Verb.COUNTER)
    if action.do not in _TINKERING:
        times.asked = times.animation_ends
    if times.agreed and not is_stalemate(state):
        times.agreed = []
    if state.turns != turn:
        times.reset_timer()
        times.dialog_open, times.offers = False, 0
    return {
        "kind": "move",
        "action": action.to_dict(),
        "events": [event.to_dict() for event in events],
    }


def agree_to_finish(room: Room, now: float, key: str) -> Entry:
    """A stalemate ends once every human who is still playing, and has no stand-in, has agreed."""
    state, seat = room.game, room.seat_of(key)
    if state is None or seat is None:
        raise IllegalAction(Message("That move is not yours to make."))
    refuse_if(refusal(state, finish := Action(seat, Verb.FINISH)))
    room.times.agreed = agreed = sorted({*room.times.agreed, seat})
    others = (room.players[at] for at in state.seats_from(seat) if at not in agreed)
    if any(member.key and not room.is_stood_in_for(member, now) for member in others):
        return {"kind": "agree"}
    return apply(room, now, finish)


def cannot_hurry(room: Room, key: str) -> Message | None:
    if room.game is None or room.seat_of(key) is None:
        return Message("You are not playing in this game.")
    if not room.human_seats.isdisjoint(room.game.seats_from(0)):
        return PEOPLE_PLAY_ON
    return HURRYING if room.times.is_hurried else None


def hurry(room: Room, _now: float, key: str) -> Entry:
    refuse_if(cannot_hurry(room, key))
    room.times.is_hurried, room.is_paused = True, False
    return {"kind": "hurry"}


def set_dialog_open(room: Room, _now: float, key: str, is_open: bool) -> Entry | None:
    """Pause or resume the turn timer for a dialog. Only the current player's counts."""
    if not room.game or room.seat_of(key) != room.game.turn:
        return None
    # Nobody is reading the dialog on a phone that was left on the table.
    is_open = is_open and not room.member(key).timed_out
    if room.times.dialog_open == is_open:
        return None
    room.times.dialog_open = is_open
    return {"kind": "dialog"}


def leave(room: Room, now: float, key: str, liquidate: bool = False) -> Entry | None:
    """Leave the room. In a running game, a bot takes the seat over or the seat goes bankrupt."""
    member, seat = room.find(key), room.seat_of(key)
    if member is None:
        return None
    entry: Entry = {"kind": "leave"}
    room.claims = claims.without(room.claims, key)
    if seat is None or room.game is None:
        (room.spectators if seat is None else room.players).remove(member)
        return entry
    member.key, member.left_by, member.away_since = "", key, None
    if room.is_running and not room.game.players[seat].bankrupt:
        if liquidate:
            return apply(room, now, Action(seat, Verb.RESIGN))
        member.bot = "normal"
    return entry


def chat(room: Room, _now: float, key: str, text: str, line_id: str = "") -> Entry:
    member = room.member(key)
    text = typed_text(N_("Message"), text, limits.CHAT_LENGTH)
    return {"kind": "chat", "member": member.id, "name": member.name, "text": text, "id": line_id}
