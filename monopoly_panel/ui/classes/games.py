"""The teacher's tables: seating everyone, watching, and the standings."""

from dataclasses import replace
from functools import partial

import param

from monopoly_panel.background import in_background
from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.classes.tables import Plan, position_in
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, State
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES
from monopoly_panel.messages import N_, Money
from monopoly_panel.models.model import Model, shown
from monopoly_panel.rooms.room import Room
from monopoly_panel.text.names import BOT_NAMES, LEVEL_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.desk import CLASS_STYLE, Desk
from monopoly_panel.ui.classes.ways import go_in
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.upload import Upload
from monopoly_panel.ui.components.widgets import Picker, box, select
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.screen import section

MINUTES = (5, 10, 15, 20, 30, 45, 60)
STARTS = {
    "opening": N_("The opening"),
    "dealt": N_("The opening, with deeds dealt"),
    "step": N_("The position of the step above"),
    "file": N_("The uploaded position"),
}


class Games(Follower, Model):
    start = param.String("opening", constant=True, doc="A key of STARTS.")
    uploaded: State | None = shown("Her own position, or None.")
    is_asking = param.Boolean(constant=True, doc="Whether ending waits to be confirmed.")

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.teacher, self._desk, say = desk.teacher, desk, desk.say
        self._plan = Plan(bot_names=[*map(say.taught, BOT_NAMES)])
        minutes = {say.number(it): it for it in MINUTES}
        seats = {say.number(it): it for it in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        levels = {say(LEVEL_NAMES[it]): it for it in LEVELS}
        self._starts = Picker(say("Start from"), lambda it: self.publish(start=it))
        self._seats = select(say("Seats"), seats, Plan.seats, partial(self._choose, "seats"))
        self._form = box(
            "",
            self._starts.widget,
            box(
                "pair",
                select(say("Minutes"), minutes, Plan.minutes, partial(self._choose, "minutes")),
                select(say("Bots"), levels, Plan.level, partial(self._choose, "level")),
            ),
            self._seats,
            Upload(
                say, say("Upload a scenario or a saved game"), MAX_UPLOAD_BYTES, self._take_upload
            ),
        )
        self._tables, self._buttons, self._standings = (
            Choices(),
            Choices(),
            Fragment(style=CLASS_STYLE),
        )
        self.layout = section(
            say("Tables"), self._form, self._tables, self._buttons, self._standings
        )

    def _choose(self, name: str, value: object) -> None:
        self._plan = replace(self._plan, **{name: value})  # type: ignore[arg-type]

    async def _take_upload(self, content: bytes) -> None:
        with self._desk.showing_refusal():
            self.publish(uploaded=await in_background(position_in, content), start="file")

    def _seat_everyone(self) -> None:
        syllabus, at = self.teacher.classroom.syllabus, self._desk.at
        position = self.uploaded if self.start == "file" else None
        if self.start == "step":
            position = syllabus.step(at).start.copy()
            position.board = syllabus.lesson(at).board  # without the step's stacked cards
        self.teacher.seat_everyone(
            replace(self._plan, position=position, is_dealt=self.start == "dealt")
        )

    def _end(self) -> None:
        self.publish(is_asking=False)
        self._desk.attempt(self.teacher.end_game)

    @follows("start", "uploaded")
    def _draw_form(self) -> None:
        say = self._desk.say
        options = {say(it): key for key, it in STARTS.items() if key != "file" or self.uploaded}
        self._starts.show(options, self.start)
        self._seats.visible = self.start in ("opening", "dealt")

    @follows("teacher.classroom", "teacher.rooms", "is_asking")
    def _draw_tables(self) -> None:
        say, classroom, rooms = self._desk.say, self.teacher.classroom, self.teacher.rooms
        self._form.visible, self._tables.visible = not classroom.tables, bool(rooms)
        numbered = enumerate(classroom.tables, start=1)
        self._tables.offer(self._way_to(at, rooms[code]) for at, code in numbered if code in rooms)
        self._buttons.offer(self._choices())
        rows = [
            (pupil.name, it, say.value(Money(it.worth, it.currency)))
            for pupil, it in self.teacher.standings()
        ]
        standings = (
            markup.render("class_standings", say, rows=rows, game=classroom.games) if rows else ""
        )
        self._standings.put(markup=standings)

    def _choices(self) -> list[Choice]:
        say, classroom = self._desk.say, self.teacher.classroom
        stamp = str(classroom.games)
        if not classroom.tables:
            seat = partial(self._desk.attempt, self._seat_everyone)
            nobody = "" if classroom.pupils else say("No pupil is here yet.")
            return [Choice(say("Seat everyone"), seat, nobody, "primary", stamp=stamp)]
        if self.is_asking:
            return [
                Choice(say("End them as they stand"), self._end, style="danger", stamp=stamp),
                Choice(say("Cancel"), partial(self.publish, is_asking=False)),
            ]
        is_running = any(it.is_running for it in self.teacher.rooms.values())
        end = partial(self.publish, is_asking=True) if is_running else self._end
        return [
            Choice(say("End the games"), end, style="" if is_running else "primary", stamp=stamp)
        ]

    def _way_to(self, number: int, room: Room) -> Choice:
        desk, say = self._desk, self._desk.say
        assert room.game
        title, label = say("Table {number}", number=number), say("Watch")
        stage = (
            say("Round {number}", number=room.game.round) if room.is_running else say("Finished")
        )
        names = ", ".join(it.name for it in room.players if not it.bot)
        return Choice(
            label,
            partial(go_in, desk.visit, desk.membership, str(number)),
            key=room.code,
            full_name=f"{label}: {title}",
            row=Row(room.code, f"{title} · {stage}", names, "var(--gold)" * room.is_running),
        )
