"""The teacher's grid of pupils by steps, and the card of the pupil whom she picks."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import MAX_PUPILS, Pupil
from monopoly_panel.classes.live import Change
from monopoly_panel.classes.marks import (
    GRADES,
    attempt_words,
    grade,
    lesson_name,
    mark_words,
    step_name,
    unjudged_words,
)
from monopoly_panel.classes.syllabus import Json
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.text.names import BOT_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.pace import Pace
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment, MarksGrid, Prompt
from monopoly_panel.ui.components.widgets import Picker, box
from monopoly_panel.ui.screen import card

SIGNS = {"right": "✓", "later": "↻", "told": "◉", "wrong": "✗", "skipped": "»", "read": "·"}
ANSWER_LENGTH = 60
_GRADE_CODES = {name: str(index) for index, name in enumerate(GRADES)}


class Pupils(TeacherSection):
    picked = param.Integer(None, doc="The id of the pupil whose card is open, or None.")
    step = param.Integer(doc="The step whose mark that card offers to change.")
    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says if answers may show.")
    is_asking = param.Boolean(doc="Whether Remove waits to be confirmed.")

    def __init__(self, screen: ClassPage, pace: Pace) -> None:
        super().__init__(screen, pace=pace)
        # By pupil id. An answer changes one pupil, so the other rows are not worded again.
        self._marks: dict[int, tuple[object, Json]] = {}

    def __panel__(self) -> Viewable:
        say, held_step = self.say, self.teacher.param.held_step
        grid = MarksGrid(self._pick, plan=self._columns, rows=self._rows, held_step=held_step)
        name = Prompt(
            lambda typed: self._change_seat(teaching.rename, self.picked, typed),
            label=say("Name"),
            action=say("Rename"),
            value=self._name,
            stamp=self._name_stamp,
            visible=param.bind(lambda shown: not shown.hides_names, self.teacher.param.classroom),
        )
        details = Fragment(self._details, style=CLASS_STYLE)
        buttons = Choices(self._buttons)
        mark = box(
            "tight",
            Picker(say("Question"), partial(setattr, self, "step"), offered=self._tasks),
            Picker(say("Change the mark to"), self._change_mark, offered=self._grades),
        )
        pupil = box("panel lesson docked", details, mark, name, buttons, visible=self._is_open)
        return card(say("Pupils"), Fragment(self._count), box("inline", grid, pupil))

    def _pick(self, pupil_id: int, step: int) -> None:
        """A press on the name opens or closes the card. One on a mark opens it at that step."""
        is_closing = pupil_id == self.picked and step < 0
        step = self.pace.step if step < 0 else step
        self.param.update(picked=None if is_closing else pupil_id, step=step, is_asking=False)

    def _change_seat(self, change: Change, *arguments: object) -> None:
        if self.action(change, *arguments)() and self.teacher.classroom.tables:
            update = partial(self.teacher.update_tables, [*map(self.say.taught, BOT_NAMES)])
            self.page.compute(update, refused=self.screen.refuse)

    @param.depends("teacher.classroom", "teacher.away")
    def _count(self) -> str:
        say, total = self.say, len(self.teacher.classroom.pupils)
        words = say("Nobody has joined yet. There is room for {most}.", most=MAX_PUPILS)
        if total:
            count = total - len(self.teacher.away)
            words = say(
                "{count} of {total} are here. Press a name or a mark to change it.",
                count=count,
                total=total,
            )
        return markup.text(words, "muted")

    # The grid

    def _title(self, step: Step) -> str:
        words = StepWords(self.say, step, formatted=True)
        return Markup(words(step.question or step.text)).striptags()

    @param.depends("teacher.syllabus")
    def _columns(self) -> Json:
        say, syllabus, lessons = self.say, self.teacher.syllabus, []
        for _, places in groupby(enumerate(syllabus.places), key=lambda pair: pair[1].lesson):
            steps = []
            for index, place in places:
                step = syllabus.step(index, say.code)
                title = self._title(step)
                steps.append([say.number(place.step + 1), title])
            lessons.append({"title": lesson_name(say, syllabus, index), "steps": steps})
        grades = [[name, SIGNS[name], say(words)] for name, words in GRADES.items()]
        labels = {"label": say("Marks"), "here": say("is here now")}
        return {"lessons": lessons, "grades": grades, **labels}

    @param.depends(
        "teacher.classroom", "teacher.away", "teacher.stuck", "picked", "pace.shows_answers"
    )
    def _rows(self) -> list[Json]:
        classroom = self.teacher.classroom
        pupils = sorted(classroom.pupils.values(), key=lambda pupil: pupil.name.casefold())
        if classroom.hides_names:  # the alphabet would tell who is who
            pupils.sort(key=lambda pupil: pupil.id)
        return [*map(self._row, pupils)]

    def _row(self, pupil: Pupil) -> Json:
        say, teacher = self.say, self.teacher
        step, state, note = teacher.classroom.step_of(pupil), "", ""
        if pupil.id in teacher.away:
            state, note = "away", say("away") if pupil.key else say("seat free")
        elif pupil.id in teacher.stuck:
            state, note = "stuck", say("stuck")
        elif step == len(teacher.syllabus.places):
            note = say("finished")
        name = self.name_of(pupil)
        row = {"id": pupil.id, "name": name, "state": state, "note": note, "step": step}
        return row | {"picked": pupil.id == self.picked} | self._marks_of(pupil)

    def _marks_of(self, pupil: Pupil) -> Json:
        classroom, with_answers = self.teacher.classroom, self.pace.shows_answers
        syllabus, known = classroom.syllabus, self._marks.get(pupil.id)
        source = pupil, syllabus, classroom.accepted, with_answers
        if known and known[0] == source:
            return known[1]
        grades, answers, changed = [" "] * len(syllabus.places), {}, list[int]()
        for index, mark in classroom.marks(pupil).items():
            step = syllabus.step(index, self.say.code)
            grades[index] = _GRADE_CODES.get(grade(mark, step), " ")
            changed += [index] * bool(mark.changed_to)
            if mark.wrong and with_answers:
                answers[str(index)] = attempt_words(self.say, step, mark.wrong[-1])[:ANSWER_LENGTH]
        row = {"grades": "".join(grades), "answers": answers, "changed": changed}
        self._marks[pupil.id] = source, row
        return row

    # The card

    @param.depends("picked", "teacher.classroom")
    def _is_open(self) -> bool:
        return self.picked in self.teacher.classroom.pupils

    @property
    def _pupil(self) -> Pupil:
        if not self._is_open():
            raise param.Skip  # the card is hidden
        return self.teacher.classroom.pupils[self.picked or 0]

    @param.depends("picked", "teacher.classroom")
    def _name(self) -> str:
        return self.name_of(self._pupil) if self._is_open() else ""

    @param.depends("picked", "teacher.classroom")
    def _name_stamp(self) -> str:
        return f"{self.picked} {self._name()}"

    @param.depends("picked", "step", "teacher.syllabus")
    def _tasks(self) -> tuple[dict[str, int], int | None]:
        say, syllabus = self.say, self.teacher.syllabus
        options = {step_name(say, syllabus, at): at for at in syllabus.tasks}
        return options if self._is_open() else {}, self._task

    @property
    def _task(self) -> int | None:
        """The first step that can be marked, from the one that she pressed."""
        return min(self.teacher.syllabus.tasks, key=lambda at: (at < self.step, at), default=None)

    @param.depends("picked", "step", "teacher.classroom")
    def _grades(self) -> tuple[dict[str, str], str]:
        say, classroom = self.say, self.teacher.classroom
        if not self._is_open() or (at := self._task) is None:
            return {}, ""
        mark = classroom.mark(self._pupil, at)
        own = grade(replace(mark, changed_to=""), classroom.syllabus.step(at))
        unchanged = say("Unchanged: {mark}", mark=say(GRADES[own]) if own else say("no answer"))
        others = {say(words): name for name, words in GRADES.items() if name != "read"}
        return {unchanged: ""} | others, mark.changed_to

    def _change_mark(self, graded: str) -> None:
        self.action(teaching.change_mark, self.picked, self._task, graded)()

    @param.depends("picked", "is_asking", "teacher.classroom", "pace.shows_answers")
    def _details(self) -> str:
        if not self._is_open():
            return ""
        say, classroom, pupil = self.say, self.teacher.classroom, self._pupil
        syllabus, with_answers = classroom.syllabus, self.pace.shows_answers
        answers = [
            (
                step_name(say, syllabus, at),
                mark_words(say, step, mark, with_answers),
                unjudged_words(say, mark) * (with_answers and mark.solved),
            )
            for at, mark in sorted(classroom.marks(pupil).items(), reverse=True)
            for step in [syllabus.step(at, say.code)]
            if mark.hints
            or mark.changed_to
            or mark.unjudged
            or grade(mark, step) not in ("", "right", "read")
        ]
        values = {"name": self.name_of(pupil), "is_free": not pupil.key, "answers": answers}
        return markup.render("class_pupil", say, is_asking=self.is_asking, **values)

    @param.depends("picked", "is_asking", "teacher.classroom")
    def _buttons(self) -> list[Choice]:
        say, pupil = self.say, self._pupil
        choice = partial(Choice, stamp=str(pupil.id))
        if self.is_asking:
            remove = partial(self._change_seat, teaching.remove, pupil.id)
            return [
                choice(say("Yes, remove"), remove, style="danger"),
                choice(say("Cancel"), self.setter(is_asking=False)),
            ]
        free_seat = partial(self._change_seat, teaching.free_seat, pupil.id)
        is_free = "" if pupil.key else say("The seat is free already.")
        return [
            choice(say("Give the seat to a new phone"), free_seat, is_free),
            choice(say("Remove"), self.setter(is_asking=True), style="danger"),
            choice(say("Close"), self.setter(picked=None)),
        ]
