"""For whoever runs a server: its classes and rooms, and links for those who lost theirs."""

from collections.abc import Iterator
from datetime import date

from monopoly_panel.classes import teaching
from monopoly_panel.classes.live import LiveClass
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import identity, seats
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import LiveRoom
from monopoly_panel.storage.keys import Keys, key_of, new_secret
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.shared_store import KEPT_SECONDS
from monopoly_panel.timing.clock import LoopClock


def _hub() -> Hub:
    if not (database := shared_database(is_server=False)).available:
        raise ValueError(database.diagnosis)
    return Hub(database, LoopClock())


def listing() -> Iterator[str]:
    """A line for each class, and then for each room. The last used come first."""
    hub = _hub()
    for kind, store in ((LiveClass, hub.class_store), (LiveRoom, hub.store)):
        for code in store.codes(hub.clock.now()):
            try:
                live = kind.load(store, hub.clock, code)
            except RefusalError as error:
                yield f"{kind.noun.lower():5}  {code}  {error}"
                continue
            if live and (about := _about(live)):
                used = date.fromtimestamp(live.expires - KEPT_SECONDS)
                yield f"{kind.noun.lower():5}  {code}  last used {used}  {about}"


def _about(live: LiveClass | LiveRoom) -> str:
    """Empty for a class's table."""
    if isinstance(live, LiveClass):
        return f"{live.classroom.name} (pupils: {len(live.classroom.pupils)})"
    room = live.room
    stage = "playing" if room.is_running else "finished" if room.game else "waiting"
    names = ", ".join(member.name for member in room.players if member.key)
    return "" if room.classroom else f"{room.name} ({stage}: {names})"


def link_query(typed: str, player: str | None = None) -> str:
    """The query of a new teacher's link for a class, or of a player's own link for a room."""
    hub, code = _hub(), identity.code_in(typed) or ""
    link = identity.link_key(new_secret(), "")
    if live := LiveClass.load(hub.class_store, hub.clock, code):
        if player:
            raise ValueError(f"{code} is a class. Its teacher lets a pupil back in.")
        live.commit(teaching.add_link, live.classroom.teacher, key_of(link))
        return f"class={code}&key={link}"
    if (room := LiveRoom.load(hub.store, hub.clock, code)) is None:
        raise ValueError(f"No class or room has the code {typed!r}. Try `monopoly-panel list`.")
    if (member := seats.seat_called(room.room, player or "")) is None:
        names = ", ".join(member.name for member in room.room.players if member.key)
        raise ValueError(f"{code} is a room. Name one of its players with --player: {names}.")
    if not Keys(hub.database).add_link(member.key, link):
        raise RefusalError(identity.TOO_MANY_LINKS)
    return f"key={link}"
