"""All the rooms of one process, kept in step with the database and with other processes."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from sqlalchemy import URL

from monopoly_panel.background import in_background
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import limits, schedule
from monopoly_panel.rooms.identity import Passwords
from monopoly_panel.rooms.live import LiveRoom, RoomGoneError, load_room
from monopoly_panel.storage.database import Database, DatabaseAwayError, database_url
from monopoly_panel.storage.room_store import Json, RoomStore
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 1
STALE_SECONDS = 6
SWEEP_SECONDS = 10 * limits.MINUTE
Listener = Callable[[], object]


class Hub:
    """Keeps a room in memory, and runs a timer, only while a tab is open on it."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.store = RoomStore(database)
        self.limiter = MovingWindowRateLimiter(MemoryStorage())
        self.rates, self.passwords = limits.rates_in_force(), Passwords()
        self.rooms: dict[str, LiveRoom] = {}
        self.listing: list[Json] = []
        self._listing_watchers: set[Listener] = set()
        self._process = secrets.token_hex(16)
        self._alarm = Alarm(clock)
        self._was_available = database.available
        self._next_heartbeat = self._next_sweep = 0.0
        database.listen(self._heard)

    async def find(self, code: str) -> LiveRoom | None:
        """Find a room by code, which is slow for a long game. Raises RefusalError if unreadable."""
        if live := self.rooms.get(code):
            live.catch_up()
            if not live.expired:
                return live
        return await in_background(load_room, self.store, self.clock, code)

    async def seats_of(self, key: str) -> list[Json]:
        """The summaries of the rooms in which a visitor has a seat."""
        try:
            return await in_background(self.store.seats_of, key, self.clock.now())
        except DatabaseAwayError:
            return []

    def attach(self, live: LiveRoom, key: str, changed: Listener) -> LiveRoom:
        """Register a tab that has opened a room, and return the room's shared LiveRoom."""
        is_first = live.room.code not in self.rooms
        if is_first or self.rooms[live.room.code].expired:
            self.rooms[live.room.code] = live
        live = self.rooms[live.room.code]
        live.tabs[changed] = key
        with suppress(RefusalError):
            self._report_presence()
            live.catch_up()
            elsewhere = self._present_elsewhere()
            self._update_presence(live, elsewhere, is_first and live.room.code not in elsewhere)
        live.set_alarm()
        self._keep_ticking()
        return live

    def detach(self, live: LiveRoom, changed: Listener) -> None:
        live.tabs.pop(changed, None)
        if not live.tabs and self.rooms.get(live.room.code) is live:
            del self.rooms[live.room.code]
        with suppress(RefusalError):
            self._report_presence()
            self._update_presence(live, self._present_elsewhere())
        live.set_alarm()
        self._keep_ticking()

    def watch_listing(self, changed: Listener, is_watching: bool) -> None:
        (self._listing_watchers.add if is_watching else self._listing_watchers.discard)(changed)
        self._next_heartbeat = 0
        self._keep_ticking()

    def _keep_ticking(self) -> None:
        if self.rooms or self._listing_watchers:
            self._alarm.set(POLL_SECONDS, self._tick)
        else:
            self._alarm.clear()

    def _tick(self) -> None:
        self._keep_ticking()
        returned = self.database.available and not self._was_available
        with suppress(DatabaseAwayError):
            due = returned or self.clock.now() >= self._next_heartbeat
            # When notifications work, polling only catches a missed one.
            if due or not self.database.is_listening:
                self._poll()
            if due:
                self._heartbeat(resumed=returned)
        if self._was_available != self.database.available:
            self._was_available = self.database.available
            self._for_each_room(LiveRoom.announce)
            self._tell_listing_watchers()

    def _for_each_room(self, work: Callable[[LiveRoom], object]) -> None:
        for code, live in list(self.rooms.items()):
            try:
                work(live)
            except DatabaseAwayError:
                raise
            except Exception:
                logger.exception("Room %s failed, and the others go on", code)

    def _poll(self) -> None:
        stored = self.store.sequences(list(self.rooms), self.clock.now()) if self.rooms else {}

        def catch_up_if_behind(live: LiveRoom) -> None:
            if not live.expired and stored.get(live.room.code) != live.sequence:
                live.catch_up()

        self._for_each_room(catch_up_if_behind)

    def _heard(self, notice: str) -> None:
        """Handle a notification from another process. This runs on the listening thread."""
        code, _, sequence = notice.partition(" ")

        def catch_up() -> None:
            live = self.rooms.get(code)
            if live and live.sequence < int(sequence):
                with suppress(DatabaseAwayError):
                    live.catch_up()

        if code in self.rooms:
            self.clock.call_later(0, catch_up)

    def _heartbeat(self, resumed: bool) -> None:
        now = self.clock.now()
        self._next_heartbeat = now + HEARTBEAT_SECONDS
        self._report_presence()
        elsewhere = self._present_elsewhere()
        self._for_each_room(lambda live: self._update_presence(live, elsewhere, resumed))
        if self._listing_watchers:
            listing = self.store.summaries(now - STALE_SECONDS, now + limits.KEEP_OTHER_ROOM)
            listing.sort(key=lambda room: (room["started"], room["name"], room["code"]))
            if listing != self.listing:
                self.listing = listing
                self._tell_listing_watchers()
        self.sweep()

    def sweep(self) -> None:
        """Now and then, remove the rooms and classes that have expired."""
        if (now := self.clock.now()) >= self._next_sweep:
            self._next_sweep = now + SWEEP_SECONDS
            self.store.sweep(now, seen_after=now - limits.HOUR)

    def _tell_listing_watchers(self) -> None:
        for changed in list(self._listing_watchers):
            changed()

    def _report_presence(self) -> None:
        here = {(code, key) for code, live in self.rooms.items() for key in live.tabs.values()}
        self.store.report_presence(self._process, here, self.clock.now())

    def _present_elsewhere(self) -> dict[str, set[str]]:
        return self.store.present_elsewhere(self._process, self.clock.now() - STALE_SECONDS)

    def _update_presence(
        self, live: LiveRoom, elsewhere: dict[str, set[str]], resumed: bool = False
    ) -> None:
        present = elsewhere.get(live.room.code, set()) | set(live.tabs.values())
        if not live.expired and (resumed or schedule.presence_differs(live.room, present)):
            with suppress(RoomGoneError):
                live.commit(schedule.update_presence, present, resumed)


async def shared_hub() -> Hub:
    """The hub of the running event loop, made on first use, which is after any fork."""
    place = database_url(), asyncio.get_running_loop()
    return _HUBS.get(place) or await in_background(_new_hub, *place)


_HUBS: dict[tuple[str | URL, asyncio.AbstractEventLoop], Hub] = {}
_MAKING = threading.Lock()


def _new_hub(url: str | URL, loop: asyncio.AbstractEventLoop) -> Hub:
    with _MAKING:
        if (url, loop) not in _HUBS:
            _HUBS[url, loop] = Hub(Database(url), LoopClock(loop))
        return _HUBS[url, loop]
