"""What a teacher sees of her class, and the work that is more than one change of it."""

from collections.abc import Sequence
from contextlib import suppress

import param

from monopoly_panel.background import in_background
from monopoly_panel.classes import tables, teaching
from monopoly_panel.classes.classroom import Classroom, Pupil, Result
from monopoly_panel.classes.live import Change
from monopoly_panel.classes.marks import marks_csv
from monopoly_panel.classes.syllabus import SetLesson, Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.model import Model, shown
from monopoly_panel.rooms.limits import DAY, HOUR
from monopoly_panel.rooms.live import board_from
from monopoly_panel.rooms.room import Room
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.text.language import Language
from monopoly_panel.timing.clock import Alarm

# Thirty answers at once are drawn once.
GATHER_SECONDS, LOOK_SECONDS = 0.1, 1


class TeacherModel(Model):
    """Raises RefusalError for anyone else."""

    classroom: Classroom = shown("The whole class. It is another after every change.")
    away: frozenset[int] = shown("The pupils who do not have it open.", frozenset())
    stuck: frozenset[int] = shown("Those who have tried or waited too long.", frozenset())
    rooms: dict[str, Room] = shown("The tables, by their codes.", {})
    days_left = param.Integer(constant=True, doc="Until it expires, unless it is used.")

    def __init__(self, membership: ClassModel) -> None:
        super().__init__()
        self.membership, self.clock = membership, membership.school.clock
        self._store, self._alarm = membership.school.hub.store, Alarm(self.clock)
        self._sequences: dict[str, int] = {}
        self._is_gathering, self._next_look = False, 0.0
        self._publish_class()

    @property
    def _newest(self) -> Classroom:
        (classroom := self.membership.live.classroom).check_teacher(self.membership.key)
        return classroom

    def attend(self, is_present: bool) -> None:
        followers = self.membership.followers
        (followers.add if is_present else followers.discard)(self._gather)
        self._alarm.clear()
        self._is_gathering = False
        if is_present:
            self._tick()

    def do(self, change: Change, *arguments: object) -> None:
        """Her own changes show at once. Raises RefusalError."""
        self.membership.do(change, *arguments)
        self._publish_class()

    def _gather(self) -> None:
        if not self._is_gathering:
            self._is_gathering = True
            self._alarm.set(GATHER_SECONDS, self._tick)

    def _tick(self) -> None:
        self._is_gathering = False
        self._alarm.set(LOOK_SECONDS, self._tick)
        self._publish_class()

    def _publish_class(self) -> None:
        classroom, live, now = self._newest, self.membership.live, self.clock.now()
        pupils, rooms = classroom.pupils.values(), self.rooms
        away = frozenset(it.id for it in pupils if it.key not in live.present)
        if now >= self._next_look or tuple(rooms) != classroom.tables:
            self._next_look = now + LOOK_SECONDS
            with suppress(DatabaseAwayError):
                rooms = self._read_rooms(classroom)
        self.publish(
            classroom=classroom,
            away=away,
            stuck=frozenset(it.id for it in pupils if classroom.is_stuck(it, now)) - away,
            rooms=rooms,
            days_left=round((live.expires - now) / DAY),
        )

    def _read_rooms(self, classroom: Classroom) -> dict[str, Room]:
        if not classroom.tables:
            return {}
        now = self.clock.now()
        sequences = self._store.sequences(classroom.tables, now)
        changed = [code for code, it in sequences.items() if it != self._sequences.get(code)]
        rooms = self.rooms | {
            code: Room.from_dict(state, board_from(board))
            for code, (state, board) in (
                self._store.states(changed, now) if changed else {}
            ).items()
        }
        self._sequences = sequences
        return {
            code: rooms[code] for code in classroom.tables if code in sequences and code in rooms
        }

    # Tables

    def playing(self) -> dict[int, Result]:
        """How each pupil stands in the game that is on."""
        classroom, results = self.classroom, dict[int, Result]()
        for number, code in enumerate(classroom.tables, start=1):
            if code in self.rooms:
                results |= tables.results_at(self.rooms[code], classroom.games, number)
        return results

    def standings(self) -> list[tuple[Pupil, Result]]:
        """Of the latest game: by place at the table, and then by net worth."""
        pupils, games = self.classroom.pupils, self.classroom.games
        ended = {it.id: last for it in pupils.values() for last in it.results if last.game == games}
        rows = [(pupils[at], it) for at, it in (ended | self.playing()).items() if at in pupils]
        return sorted(rows, key=lambda row: (row[1].place, -row[1].worth))

    def seat_everyone(self, plan: tables.Plan) -> None:
        """A phone that has dozed off in this sitting still gets its seat. Raises RefusalError."""
        classroom, now, present = self._newest, self.clock.now(), self.membership.live.present
        here = [
            it for it in classroom.pupils.values() if it.key in present or now - it.since < HOUR
        ]
        rooms = tables.lay_tables(classroom, here, plan, now)
        try:
            for room in rooms:
                tables.store_table(self._store, room, now)
            seats = {room.code: [it.id for it in room.players if not it.bot] for room in rooms}
            self.do(teaching.seat, seats)
        except RefusalError:
            self._store.delete([room.code for room in rooms])
            raise

    def end_game(self) -> None:
        """A table that is still playing counts as it stands. Raises RefusalError."""
        classroom = self._newest
        self.publish(classroom=classroom, rooms=self._read_rooms(classroom))
        self.do(teaching.end_game, classroom.games, self.playing())
        self._store.delete(classroom.tables)

    # The class as a whole

    def marks_file(self, say: Language) -> bytes:
        self._next_look = 0
        self._publish_class()
        return marks_csv(say, self.classroom, self.playing())

    async def longer_syllabus(self, added: Sequence[SetLesson]) -> Syllabus:
        syllabus = self._newest.syllabus
        return await in_background(Syllabus, syllabus.board, [*syllabus.set_lessons, *added])

    def delete(self) -> None:
        self.membership.school.delete(self.membership.live, self.membership.key)
