"""The rooms and classes of one process, kept in step with the database and other processes."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from sqlalchemy import URL

from monopoly_panel.background import in_background, in_turn
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import limits
from monopoly_panel.rooms.identity import Passwords
from monopoly_panel.rooms.live import LiveRoom
from monopoly_panel.rooms.shared import Listener, Live
from monopoly_panel.storage.class_store import ClassStore
from monopoly_panel.storage.database import Database, DatabaseAwayError, database_url
from monopoly_panel.storage.items import Json, empty_bins
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.room_store import RoomStore
from monopoly_panel.storage.visits import Visits
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock

logger = logging.getLogger(__name__)
POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 1
STALE_SECONDS = 6
SWEEP_SECONDS = 10 * limits.MINUTE
AnyLive = TypeVar("AnyLive", bound=Live)


class Hub:
    """Keeps a room or a class in memory, and runs a timer, only while a tab is open on it."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock, self.visits = database, clock, Visits(database)
        self.store, self.class_store = RoomStore(database), ClassStore(database)
        self.limiter = MovingWindowRateLimiter(MemoryStorage())
        self.rates, self.passwords = limits.rates_in_force(), Passwords()
        self.open: dict[tuple[type[Live], str], Live] = {}  # by kind and code
        self.listing: list[Json] = []
        self._listing_watchers: set[Listener] = set()
        self._stores = {RoomStore: self.store, ClassStore: self.class_store}
        self._process = secrets.token_hex(16)
        self._alarm, self._is_ticking = Alarm(clock), False
        self._was_available = database.available
        self._next_heartbeat = self._next_sweep = 0.0
        database.listen(self._heard)

    async def find(self, code: str) -> LiveRoom | None:
        return await self.find_as(LiveRoom, code)

    async def find_as(self, kind: type[AnyLive], code: str) -> AnyLive | None:
        """Loading a long game is slow. Raises RefusalError if it cannot be read."""
        if live := self.open.get((kind, code)):
            live.catch_up()
            if not live.why_gone:
                return cast(AnyLive, live)
        return await in_turn(kind.load, self._stores[kind.store_class], self.clock, code)

    async def seats_of(self, key: str) -> list[Json]:
        """The summaries of the rooms in which a visitor has a seat."""
        try:
            return await in_background(self.store.seats_of, key, self.clock.now())
        except DatabaseAwayError:
            return []

    def attach(self, live: AnyLive, key: str, changed: Listener) -> AnyLive:
        """Register a tab that has opened it, and return the object that all its tabs share."""
        name = type(live), live.code
        if (is_first := name not in self.open) or self.open[name].why_gone:
            self.open[name] = live
        live = cast(AnyLive, self.open[name])
        live.tabs[changed] = key
        with suppress(RefusalError):
            live.catch_up()
            elsewhere = self._exchange_presence()
            self._tell_presence(live, elsewhere, is_first and live.code not in elsewhere)
        live.set_alarm()
        self._keep_ticking()
        return live

    def detach(self, live: Live, changed: Listener) -> None:
        live.tabs.pop(changed, None)
        if not live.tabs and self.open.get((type(live), live.code)) is live:
            del self.open[type(live), live.code]
        with suppress(RefusalError):
            self._tell_presence(live, self._exchange_presence())
        live.set_alarm()
        self._keep_ticking()

    def watch_listing(self, changed: Listener, is_watching: bool) -> None:
        (self._listing_watchers.add if is_watching else self._listing_watchers.discard)(changed)
        self._next_heartbeat = 0
        self._keep_ticking()

    def sweep(self) -> None:
        """Now and then, erase what has expired or has been in a bin for long enough."""
        if (now := self.clock.now()) < self._next_sweep:
            return
        self._next_sweep = now + SWEEP_SECONDS
        with self.database.transaction() as connection:
            stores = self._stores.values()
            erased = sum(store.erase(connection, store.head.c.expires <= now) for store in stores)
        self.visits.sweep(now, seen_after=now - limits.HOUR)
        if empty_bins(self.database) or erased or self.database.must_wipe:
            self.database.wipe_deleted()

    def _keep_ticking(self) -> None:
        was_ticking, self._is_ticking = self._is_ticking, bool(self.open or self._listing_watchers)
        if not self._is_ticking:
            self._alarm.clear()
        elif not was_ticking:
            self._alarm.set(POLL_SECONDS, self._tick)

    def _tick(self) -> None:
        self._alarm.set(POLL_SECONDS, self._tick)
        has_changed = self._was_available != self.database.available
        self._was_available = self.database.available
        with suppress(DatabaseAwayError):
            is_due = has_changed or self.clock.now() >= self._next_heartbeat
            # When notifications work, polling only catches a missed one.
            if is_due or not self.database.is_listening:
                self._poll()
            if is_due:
                self._heartbeat()
        if has_changed:
            self._for_each(lambda live: live.announce())
            self._tell_listing_watchers()

    def _for_each(self, work: Callable[[Live], object]) -> None:
        for live in list(self.open.values()):
            try:
                work(live)
            except RefusalError:
                pass  # its tabs are told when they next ask for a change
            except Exception:
                logger.exception("%s %s failed, and the others go on", live.noun, live.code)

    def _poll(self) -> None:
        stored, now = {}, self.clock.now()
        for store in self._stores.values():
            if codes := [live.code for live in self.open.values() if live.store is store]:
                stored[store] = store.sequences(codes, now)

        def catch_up_if_behind(live: Live) -> None:
            if not live.why_gone and stored.get(live.store, {}).get(live.code) != live.sequence:
                live.catch_up()

        self._for_each(catch_up_if_behind)

    def _heard(self, notice: str) -> None:
        """Handle a notification from another process. This runs on the listening thread."""
        code, _, sequence = notice.partition(" ")

        def catch_up_if_behind(live: Live) -> None:
            if live.code == code and live.sequence < int(sequence):
                live.catch_up()

        self.clock.call_later(0, lambda: self._for_each(catch_up_if_behind))

    def _heartbeat(self) -> None:
        now = self.clock.now()
        self._next_heartbeat = now + HEARTBEAT_SECONDS
        elsewhere = self._exchange_presence()
        self._for_each(lambda live: self._tell_presence(live, elsewhere))
        if self._listing_watchers:
            listing = self.store.summaries(now - STALE_SECONDS)
            listing.sort(key=lambda room: (room["started"], room["name"], room["code"]))
            if listing != self.listing:
                self.listing = listing
                self._tell_listing_watchers()
        self.sweep()

    def _tell_listing_watchers(self) -> None:
        for changed in list(self._listing_watchers):
            changed()

    def _exchange_presence(self) -> dict[str, set[str]]:
        """Report who is on this process, and give those on the others, by code."""
        here = {(live.code, key) for live in self.open.values() for key in live.tabs.values()}
        self.visits.report_presence(self._process, here, now := self.clock.now())
        return self.visits.present_elsewhere(self._process, now - STALE_SECONDS)

    def _tell_presence(
        self, live: Live, elsewhere: dict[str, set[str]], was_unattended: bool = False
    ) -> None:
        if not live.why_gone:
            live.note_presence({*elsewhere.get(live.code, ()), *live.tabs.values()}, was_unattended)


async def shared_hub() -> Hub:
    """The hub of the running event loop, made on first use, which is after any fork."""
    place = database_url(), asyncio.get_running_loop()
    return _HUBS.get(place) or await in_background(_new_hub, *place)


_HUBS: dict[tuple[str | URL, asyncio.AbstractEventLoop], Hub] = {}
_MAKING = threading.Lock()


def _new_hub(url: str | URL, loop: asyncio.AbstractEventLoop) -> Hub:
    with _MAKING:
        if (url, loop) not in _HUBS:
            _HUBS[url, loop] = Hub(shared_database(), LoopClock(loop))
        return _HUBS[url, loop]
