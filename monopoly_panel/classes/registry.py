"""The classes loaded in this process, kept in step with the database, and how to open them."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache

from monopoly_panel.background import in_background
from monopoly_panel.classes.classroom import CLASS_NAME_LENGTH, Classroom
from monopoly_panel.classes.live import NO_SUCH_CLASS, LiveClass, columns_of, load_class
from monopoly_panel.classes.syllabus import Json, SetLesson, Syllabus
from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import identity
from monopoly_panel.rooms.counting import TOO_MANY_TRIES, count_try
from monopoly_panel.rooms.hub import HEARTBEAT_SECONDS, POLL_SECONDS, STALE_SECONDS, Hub
from monopoly_panel.rooms.setup import typed_text
from monopoly_panel.storage.class_store import ClassStore
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.timing.clock import Alarm

_TOO_MANY = Message("Too many classes have been started from here. Try again later.")


class ClassRegistry:
    """Keeps a class in memory, and runs a timer, only while a tab is open on it."""

    def __init__(self, hub: Hub) -> None:
        self.hub, self.clock, self.store = hub, hub.clock, ClassStore(hub.database)
        self.classes: dict[str, LiveClass] = {}
        self._process, self._alarm = secrets.token_hex(16), Alarm(hub.clock)
        self._next_heartbeat, self._was_available = 0.0, True

    async def start(
        self, key: str, client: str, name: str, board: Board, lessons: Sequence[SetLesson]
    ) -> LiveClass:
        name = typed_text(N_("Class name"), name, CLASS_NAME_LENGTH)
        syllabus = await in_background(Syllabus, board, lessons)
        count_try(self.hub, _TOO_MANY, visitor_rooms=key, address_rooms=client)
        while True:
            classroom = Classroom(code := identity.new_code(), name, key, syllabus)
            if self.store.create(code, columns_of(classroom, self.clock.now(), True)):
                return await self.look_up(code, key, client)

    async def look_up(self, typed: str, key: str, client: str) -> LiveClass:
        """Find a class by code. Only wrong codes are rate-limited, and members never are."""
        if (code := identity.code_in(typed)) is None:
            raise RefusalError(Message("A class code has 6 letters and digits."))
        if live := self.classes.get(code):
            live.catch_up()
        if not live or live.why_gone:
            live = await in_background(load_class, self.store, self.clock, code)
        if live and (live.classroom.find(key) or key == live.classroom.teacher):
            return live
        tries = count_try(self.hub, TOO_MANY_TRIES, visitor_codes=key, address_codes=client)
        if live is None:
            raise RefusalError(NO_SUCH_CLASS)
        self.hub.store.forgive(tries)
        return live

    async def taught_by(self, key: str) -> list[Json]:
        try:
            self.hub.sweep()
            return await in_background(self.store.taught_by, key, self.clock.now())
        except DatabaseAwayError:
            return []

    def delete(self, live: LiveClass, key: str) -> None:
        live.catch_up()
        live.classroom.check_teacher(key)
        self.store.delete(live.classroom.code, live.classroom.tables)
        live.catch_up()

    def attach(self, live: LiveClass, key: str, changed: Callable[[], object]) -> LiveClass:
        """Register a tab that has opened a class, and return the class's shared LiveClass."""
        code, was_idle = live.classroom.code, not self.classes
        if code not in self.classes or self.classes[code].why_gone:
            self.classes[code] = live
        live = self.classes[code]
        live.tabs[changed] = key
        live.present |= {key}
        with suppress(DatabaseAwayError):
            live.catch_up()
        self._next_heartbeat = 0
        if was_idle:
            self._alarm.set(POLL_SECONDS, self._tick)
        return live

    def detach(self, live: LiveClass, changed: Callable[[], object]) -> None:
        live.tabs.pop(changed, None)
        if not live.tabs and self.classes.get(live.classroom.code) is live:
            del self.classes[live.classroom.code]
        self._next_heartbeat = 0

    def _tick(self) -> None:
        if self.classes:
            self._alarm.set(POLL_SECONDS, self._tick)
        now = self.clock.now()
        with suppress(DatabaseAwayError):
            stored = self.store.sequences(list(self.classes), now)
            for code, live in list(self.classes.items()):
                if not live.why_gone and stored.get(code) != live.sequence:
                    live.catch_up()
            if now >= self._next_heartbeat:
                self._next_heartbeat = now + HEARTBEAT_SECONDS
                self._update_presence(now)
                self.hub.sweep()
        if self._was_available != self.hub.database.available:
            self._was_available = self.hub.database.available
            for live in list(self.classes.values()):
                live.announce()

    def _update_presence(self, now: float) -> None:
        here = {(code, key) for code, live in self.classes.items() for key in live.tabs.values()}
        self.hub.store.report_presence(self._process, here, now)
        elsewhere = self.hub.store.present_elsewhere(self._process, now - STALE_SECONDS)
        for code, live in list(self.classes.items()):
            live.present = frozenset({*live.tabs.values(), *elsewhere.get(code, ())})


@cache
def registry_of(hub: Hub) -> ClassRegistry:
    return ClassRegistry(hub)
