"""The teacher's tables: seating everyone, watching, and the standings."""

from functools import partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.classes.marks import result_note
from monopoly_panel.classes.tables import Plan, position_in
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, State
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES
from monopoly_panel.messages import N_, Money
from monopoly_panel.rooms.room import Room
from monopoly_panel.text.language import Language
from monopoly_panel.text.names import BOT_NAMES, LEVEL_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.attendance import go_to_class
from monopoly_panel.ui.classes.pace import Pace
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment, Row
from monopoly_panel.ui.components.widgets import Select, box, upload
from monopoly_panel.ui.screen import card

MINUTES = (5, 10, 15, 20, 30, 45, 60)
SEATS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
STARTS = {
    "opening": N_("The opening"),
    "dealt": N_("The opening, with deeds dealt"),
    "step": N_("The position of the step above"),
    "file": N_("The uploaded position"),
}


class Games(TeacherSection):
    pace = param.ClassSelector(
        class_=Pace, allow_None=NoNone, doc="It says which step a game can start from."
    )
    start: param.Selector[str] = param.Selector(objects=list(STARTS), doc="Where games start.")
    uploaded = param.ClassSelector(class_=State, doc="The teacher's own position, or None.")
    minutes: param.Selector[int] = param.Selector(
        default=Plan.minutes, objects=list(MINUTES), doc="The time limit."
    )
    level: param.Selector[str] = param.Selector(
        default=Plan.level, objects=list(LEVELS), doc="That of the bots in the spare seats."
    )
    seats: param.Selector[int] = param.Selector(
        default=Plan.seats, objects=list(SEATS), doc="At each table, for a game from the opening."
    )
    is_asking = param.Boolean(doc="Whether ending the games waits to be confirmed.")

    def __panel__(self) -> Viewable:
        say, choices, teacher = self.say, self.param, self.teacher.param
        minutes = {say.number(count): count for count in MINUTES}
        seats = {say.number(count): count for count in SEATS}
        levels = {say(LEVEL_NAMES[level]): level for level in LEVELS}
        is_opening = choices.start.rx.in_(("opening", "dealt"))
        form = box(
            "",
            Select.from_param(choices.start, label=say("Start from"), options=self._starts),
            box(
                "pair",
                Select.from_param(choices.minutes, label=say("Minutes"), options=minutes),
                Select.from_param(choices.level, label=say("Bots"), options=levels),
            ),
            Select.from_param(choices.seats, label=say("Seats"), options=seats, visible=is_opening),
            upload(say("Upload a scenario or a saved game"), MAX_UPLOAD_BYTES, self._read_upload),
            visible=param.bind(lambda classroom: not classroom.tables, teacher.classroom),
        )
        tables = Choices(self._tables, visible=teacher.rooms.rx.bool())
        standings = Fragment(self._standings, style=CLASS_STYLE)
        return card(say("Tables"), form, tables, Choices(self._buttons), standings)

    @param.depends("uploaded")
    def _starts(self) -> dict[str, str]:
        return {self.say(STARTS[key]): key for key in STARTS if key != "file" or self.uploaded}

    def _read_upload(self, content: bytes) -> None:
        def use(position: State) -> None:
            self.uploaded = position
            self.start, self.screen.refusal = "file", None

        self.page.compute(partial(position_in, content), use, self.screen.refuse)

    def _seat_everyone(self) -> None:
        syllabus, step = self.teacher.syllabus, self.pace.step
        position = self.uploaded if self.start == "file" else None
        if self.start == "step":
            position = syllabus.step(step).start.copy()
            position.board = syllabus.lesson(step).board  # without the step's stacked cards
        plan = Plan(
            minutes=self.minutes,
            level=self.level,
            seats=self.seats,
            position=position,
            is_dealt=self.start == "dealt",
            bot_names=[*map(self.say.taught, BOT_NAMES)],
        )
        self.screen.attempt(self.teacher.seat_everyone, plan)

    def _end_games(self) -> None:
        self.is_asking = False
        self.screen.attempt(self.teacher.end_game)

    @param.depends("teacher.classroom", "teacher.rooms", "is_asking")
    def _buttons(self) -> list[Choice]:
        say, classroom = self.say, self.teacher.classroom
        choice = partial(Choice, stamp=str(classroom.games))
        if not classroom.tables:
            nobody = "" if classroom.pupils else say("No pupil is here yet.")
            return [choice(say("Seat everyone"), self._seat_everyone, nobody, "primary")]
        if self.is_asking:
            end = choice(say("End them as they stand"), self._end_games, style="danger")
            return [end, choice(say("Cancel"), self.setter(is_asking=False))]
        if any(room.is_running for room in self.teacher.rooms.values()):
            return [choice(say("End the games"), self.setter(is_asking=True))]
        return [choice(say("End the games"), self._end_games, style="primary")]

    @param.depends("teacher.rooms", "teacher.seconds_left", "teacher.classroom")
    def _tables(self) -> list[Choice]:
        rooms, codes = self.teacher.rooms, enumerate(self.teacher.classroom.tables, start=1)
        return [self._watch_button(number, rooms[code]) for number, code in codes if code in rooms]

    def _watch_button(self, number: int, room: Room) -> Choice:
        assert room.game
        say, round_number = self.say, room.game.round
        title, label = say("Table {number}", number=number), say("Watch")
        stage = say("Round {number}", number=round_number) if room.is_running else say("Finished")
        if room.code in self.teacher.seconds_left:
            stage += " · " + time_left(say, self.teacher.seconds_left[room.code])
        pupils = self.teacher.classroom.pupils.values()
        names = ", ".join(self.name_of(pupil) for pupil in pupils if pupil.table == room.code)
        return Choice(
            label,
            partial(go_to_class, self.visit, self.teacher, str(number)),
            say("A table shows its players' names.") * self.teacher.classroom.hides_names,
            key=room.code,
            full_name=f"{label}: {title}",
            row=Row(room.code, f"{title} · {stage}", names, "var(--gold)" * room.is_running),
        )

    @param.depends("teacher.classroom", "teacher.rooms")
    def _standings(self) -> str:
        return standings_html(self)


def time_left(say: Language, seconds: int) -> str:
    return say("{time} left", time=say.digits(f"{seconds // 60}:{seconds % 60:02}"))


def standings_html(section: TeacherSection, on_wall: bool = False) -> str:
    say, teacher = section.say, section.teacher
    rows = [
        (section.name_of(pupil), result, say.value(worth), result_note(say, result))
        for pupil, result in teacher.standings()
        for worth in [Money(result.worth, result.currency)]
    ]
    if teacher.seconds_left:
        time = time_left(say, max(teacher.seconds_left.values()))
    elif any(room.is_running for room in teacher.rooms.values()):
        time = say("Last round")
    else:
        time = say("Finished")
    values = {"game": teacher.classroom.games, "time": time, "on_wall": on_wall}
    return markup.render("class_standings", say, rows=rows, **values) if rows else ""
