"""Starting, finding and deleting classes."""

from collections.abc import Sequence
from dataclasses import dataclass

from monopoly_panel.background import in_background, in_turn
from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import CLASS_NAME_LENGTH, Classroom
from monopoly_panel.classes.live import NO_SUCH_CLASS, LiveClass, columns_of
from monopoly_panel.classes.syllabus import Json, SetLesson, Syllabus, titles_in
from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import identity
from monopoly_panel.rooms.counting import count_guess, count_try
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.limits import HOUR
from monopoly_panel.rooms.setup import typed_text
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.quota import payer_at
from monopoly_panel.storage.shared_store import KEPT_SECONDS

UNDER_WAY_SECONDS = 2 * HOUR  # since its last use. A teacher's open page uses it once an hour.
_TOO_MANY = Message("Too many classes have been started from here. Try again later.")


@dataclass(frozen=True)
class ClassRegistry:
    """In its methods, `key` is the visitor's, and `client` their network address."""

    hub: Hub

    async def start(
        self, key: str, client: str, name: str, board: Board, lessons: Sequence[SetLesson]
    ) -> LiveClass:
        name = typed_text(N_("Class name"), name, CLASS_NAME_LENGTH)
        syllabus = await in_turn(Syllabus, board, lessons)
        count_try(self.hub, _TOO_MANY, visitor_rooms=key, address_rooms=client)
        while True:
            classroom = Classroom(code := identity.new_code(), name, key, syllabus)
            columns = columns_of(classroom, self.hub.clock.now(), with_lessons=True)
            if self.hub.class_store.create(code, columns, payer_at(client)):
                return await self.look_up(code, key, client)

    async def look_up(self, typed: str, key: str, client: str) -> LiveClass:
        """Find a class by code. Only wrong codes are rate-limited, and members never are."""
        if (code := identity.code_in(typed)) is None:
            raise RefusalError(Message("A class code has 6 letters and digits."))
        live = await self.hub.find_as(LiveClass, code)
        if live and (live.classroom.find(key) or live.classroom.is_teacher(key)):
            return live
        count_guess(self.hub, key, client, is_wrong=live is None)
        if live is None:
            raise RefusalError(NO_SUCH_CLASS)
        return live

    async def follow_link(self, code: str, link: str, key: str, client: str) -> LiveClass:
        """Make the visitor a teacher, if `link` is the key of one of the class's links."""
        live, digest = await self.look_up(code, key, client), key_of(identity.key_in(link))
        if not live.classroom.is_teacher(key):
            count_guess(self.hub, key, client, is_wrong=digest not in live.classroom.links)
            live.commit(teaching.come_by_link, key, digest)
        return live

    async def taught_by(self, key: str) -> list[Json]:
        try:
            return await in_background(self.hub.class_store.taught_by, key, self.hub.clock.now())
        except DatabaseAwayError:
            return []

    def closed_lessons(self, code: str, key: str) -> frozenset[str]:
        """The titles of this class's lessons, if it is under way and the visitor is its pupil."""
        used_after = self.hub.clock.now() + KEPT_SECONDS - UNDER_WAY_SECONDS
        try:
            return titles_in(self.hub.class_store.lessons_of_pupil(code, key, used_after))
        except DatabaseAwayError:
            return frozenset()

    def delete(self, live: LiveClass, key: str) -> None:
        live.catch_up()
        live.classroom.check_teacher(key)
        self.hub.class_store.delete_with_tables(live.code, live.classroom.tables)
        live.catch_up()
