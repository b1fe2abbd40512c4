"""What a teacher sees of her class, and the work that is more than one change of it."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import param
from param.parameters import NoNone

from monopoly_panel.classes import tables, teaching
from monopoly_panel.classes.classroom import Classroom, Pupil, Result
from monopoly_panel.classes.live import LiveClass
from monopoly_panel.classes.marks import marks_csv
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.rooms import claims
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.rooms.identity import link_key
from monopoly_panel.rooms.limits import HOUR
from monopoly_panel.rooms.live import board_from
from monopoly_panel.rooms.room import Room
from monopoly_panel.rooms.shared import GoneError
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.keys import key_of
from monopoly_panel.text.language import Language
from monopoly_panel.text.names import BOT_NAMES
from monopoly_panel.timing.clock import Alarm

GATHER_SECONDS = 0.1  # thirty answers within this time are drawn once
POLL_SECONDS = 1  # nothing announces who has gone away, or how the games stand


class TeacherModel(ClassModel):
    """Raises RefusalError for anyone but the teacher."""

    classroom = param.ClassSelector(
        class_=Classroom,
        allow_None=NoNone,
        constant=True,
        doc="The whole class. It is another after every change.",
    )
    hides_names = param.Boolean(constant=True, doc="Whether her screen may be on the wall.")
    away = param.List(item_type=int, constant=True, doc="The pupils who do not have it open.")
    stuck = param.List(item_type=int, constant=True, doc="Those who have tried or waited too long.")
    rooms = param.Dict({}, constant=True, doc="The Room of each table, by its code.")
    seconds_left = param.Dict({}, constant=True, doc="The time left at each table that has some.")
    expires = param.Number(constant=True, doc="When the class is deleted, unless it is used.")
    waiting = param.List(item_type=Claim, constant=True, doc="Those who ask to be let back in.")

    def __init__(
        self, registry: ClassRegistry, live: LiveClass, key: str, why_out: Message | None = None
    ) -> None:
        live.classroom.check_teacher(key)
        self._store, self._clock = registry.hub.store, registry.hub.clock
        self._sequences: dict[str, int] = {}
        self._next_poll = 0.0
        super().__init__(registry, live, key, why_out)

    def listen(self, on_change: Callback) -> Callback:
        alarm, is_gathering = Alarm(self._clock), False

        def ring() -> None:
            nonlocal is_gathering
            is_gathering = False
            alarm.set(POLL_SECONDS, ring)
            on_change()

        def gather() -> None:
            nonlocal is_gathering
            if not is_gathering:
                is_gathering = True
                alarm.set(GATHER_SECONDS, ring)

        def stop() -> None:
            detach()
            alarm.clear()

        detach = super().listen(gather)
        gather()
        return stop

    def refresh(self) -> None:
        live, classroom, now = self.live, self.live.classroom, self._clock.now()
        if not classroom.is_teacher(self.key):  # no longer
            super().refresh()
            return
        pupils, rooms = classroom.pupils.values(), self.rooms
        away = [pupil.id for pupil in pupils if pupil.key not in live.present]
        stuck = [pupil.id for pupil in pupils if classroom.is_stuck(pupil, now)]
        if now >= self._next_poll or tuple(rooms) != classroom.tables:
            self._next_poll = now + POLL_SECONDS
            with suppress(DatabaseAwayError):
                rooms = self._read_rooms(classroom)
        with param.batch():
            super().refresh()
            self.publish(
                classroom=classroom,
                hides_names=classroom.hides_names,
                away=away,
                stuck=[pupil_id for pupil_id in stuck if pupil_id not in away],
                rooms=rooms,
                seconds_left={
                    code: math.ceil(limit.left(now))
                    for code, room in rooms.items()
                    if room.game and (limit := room.times.limit(room.game))
                },
                expires=live.expires,
                waiting=claims.waiting(classroom.claims, classroom.pupils),
            )

    def _read_rooms(self, classroom: Classroom) -> dict[str, Room]:
        if not classroom.tables:
            return {}
        now = self._clock.now()
        sequences = self._store.sequences(classroom.tables, now)
        changed = [code for code in sequences if sequences[code] != self._sequences.get(code)]
        states = self._store.states(changed, now) if changed else {}
        rooms = self.rooms | {
            code: Room.from_dict(state, board_from(board))
            for code, (state, board) in states.items()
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
        """Of the latest game: those who played, by place at the table and then by net worth."""
        pupils, games = self.classroom.pupils, self.classroom.games
        results = {
            pupil.id: result
            for pupil in pupils.values()
            for result in pupil.results
            if result.game == games
        } | {
            # Their first turn may be still to come.
            key: result if result.moves_for_them else replace(result, own_moves=None)
            for key, result in self.playing().items()
        }
        rows = [(pupils[key], result) for key, result in results.items() if key in pupils]
        return sorted(rows, key=lambda row: (not row[1].was_played, row[1].place, -row[1].worth))

    def seat_everyone(self, plan: tables.Plan) -> None:
        """A phone that has dozed off in this sitting still gets its seat. Raises RefusalError."""
        classroom, now, present = self.live.classroom, self._clock.now(), self.live.present
        pupils = classroom.pupils.values()
        here = [pupil for pupil in pupils if pupil.key in present or now - pupil.since < HOUR]
        rooms = tables.lay_tables(classroom, here, plan, now)
        try:
            for room in rooms:
                tables.store_table(self._store, room, now, self.live.payer)
            seats = {
                room.code: [member.id for member in room.players if not member.bot]
                for room in rooms
            }
            self.do(teaching.seat, seats)
        except RefusalError:
            self._store.delete([room.code for room in rooms])
            raise

    async def update_tables(self, bot_names: Sequence[str] = BOT_NAMES) -> None:
        """After a pupil was renamed or removed. Raises RefusalError."""
        for code in self.live.classroom.tables:
            with suppress(GoneError):
                if room := await self.registry.hub.find(code):
                    room.commit(tables.follow_class, self.live.classroom, bot_names)
        self.registry.hub.database.wipe_deleted()

    def end_game(self) -> None:
        """A table that is still playing counts as it stands. Raises RefusalError."""
        classroom = self.live.classroom
        self.publish(classroom=classroom, rooms=self._read_rooms(classroom))
        self.do(teaching.end_game, classroom.games, self.playing())
        self._store.delete(classroom.tables)

    # The class as a whole

    def link(self, secret: str) -> str:
        """The key of a teacher's link, which this browser can show again. Raises RefusalError."""
        link = link_key(secret, f"{self.code} {self.live.classroom.links_replaced}")
        self.do(teaching.add_link, key_of(link))
        return link

    def undisputed(self) -> list[Claim]:
        """The claims on pupils who are away, and whom nobody else claims to be."""
        wanted = Counter(claim.member for claim in self.waiting)
        return [one for one in self.waiting if wanted[one.member] == 1 and one.member in self.away]

    def marks_file(self, say: Language) -> bytes:
        self._next_poll = 0
        self.refresh()
        return marks_csv(say, self.classroom, self.playing())

    def delete(self) -> None:
        self.registry.delete(self.live, self.key)
