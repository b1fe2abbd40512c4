"""The teacher's grid of pupils by steps, and the card of the pupil whom she picks."""

from functools import partial
from itertools import groupby

import param
from markupsafe import Markup
from panel.viewable import Viewable

from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import MAX_PUPILS, Pupil
from monopoly_panel.classes.marks import (
    GRADES,
    attempt_words,
    grade,
    lesson_name,
    mark_words,
    step_name,
)
from monopoly_panel.classes.syllabus import Json, Syllabus
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment, MarksGrid, Prompt
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.screen import card

SIGNS = {"right": "✓", "later": "↻", "told": "◉", "wrong": "✗", "skipped": "»", "read": "·"}
ANSWER_LENGTH = 60
_GRADE_CODES = {name: str(index) for index, name in enumerate(GRADES)}


class Pupils(TeacherSection):
    picked = param.Integer(None, doc="The id of the pupil whose card is open, or None.")
    is_asking = param.Boolean(doc="Whether Remove waits to be confirmed.")

    def __init__(self, screen: ClassPage) -> None:
        super().__init__(screen)
        # By pupil id. An answer changes one pupil, so the other rows are not worded again.
        self._marks: dict[int, tuple[Pupil, Syllabus, Json]] = {}

    def __panel__(self) -> Viewable:
        say, held_step = self.say, self.teacher.param.held_step
        grid = MarksGrid(self._pick, plan=self._columns, rows=self._rows, held_step=held_step)
        name = Prompt(
            lambda typed: self.action(teaching.rename, self.picked, typed)(),
            label=say("Name"),
            action=say("Rename"),
            value=self._name,
            stamp=self._name_stamp,
        )
        details = Fragment(self._details, style=CLASS_STYLE)
        buttons = Choices(self._buttons)
        pupil = box("panel lesson docked", details, name, buttons, visible=self._is_open)
        return card(say("Pupils"), Fragment(self._count), box("inline", grid, pupil))

    def _pick(self, pupil_id: int) -> None:
        self.param.update(picked=None if pupil_id == self.picked else pupil_id, is_asking=False)

    @param.depends("teacher.classroom", "teacher.away")
    def _count(self) -> str:
        say, total = self.say, len(self.teacher.classroom.pupils)
        words = say("Nobody has joined yet. There is room for {most}.", most=MAX_PUPILS)
        if total:
            count = total - len(self.teacher.away)
            words = say(
                "{count} of {total} are here. Press a name for more.", count=count, total=total
            )
        return markup.text(words, "muted")

    # The grid

    @param.depends("teacher.syllabus")
    def _columns(self) -> Json:
        say, syllabus, lessons = self.say, self.teacher.syllabus, []
        for _, places in groupby(enumerate(syllabus.places), key=lambda pair: pair[1].lesson):
            steps = []
            for index, place in places:
                step = syllabus.step(index, say.code)
                words = StepWords(say, step, formatted=True)
                title = Markup(words(step.question or step.text)).striptags()
                steps.append([say.number(place.step + 1), title])
            lessons.append({"title": lesson_name(say, syllabus, index), "steps": steps})
        grades = [[name, SIGNS[name], say(words)] for name, words in GRADES.items()]
        labels = {"label": say("Marks"), "here": say("is here now")}
        return {"lessons": lessons, "grades": grades, **labels}

    @param.depends("teacher.classroom", "teacher.away", "teacher.stuck", "picked")
    def _rows(self) -> list[Json]:
        pupils = self.teacher.classroom.pupils.values()
        return [*map(self._row, sorted(pupils, key=lambda pupil: pupil.name.casefold()))]

    def _row(self, pupil: Pupil) -> Json:
        say, teacher = self.say, self.teacher
        step, state, note = teacher.classroom.step_of(pupil), "", ""
        if pupil.id in teacher.away:
            state, note = "away", say("away") if pupil.key else say("seat free")
        elif pupil.id in teacher.stuck:
            state, note = "stuck", say("stuck")
        elif step == len(teacher.syllabus.places):
            note = say("finished")
        row = {"id": pupil.id, "name": pupil.name, "state": state, "note": note, "step": step}
        return row | {"picked": pupil.id == self.picked} | self._marks_of(pupil)

    def _marks_of(self, pupil: Pupil) -> Json:
        syllabus, known = self.teacher.syllabus, self._marks.get(pupil.id)
        if known and known[0] is pupil and known[1] is syllabus:
            return known[2]
        grades, answers = [" "] * len(syllabus.places), {}
        for index, mark in pupil.marks.items():
            step = syllabus.step(index, self.say.code)
            grades[index] = _GRADE_CODES.get(grade(mark, step), " ")
            if mark.wrong:
                answers[str(index)] = attempt_words(self.say, step, mark.wrong[-1])[:ANSWER_LENGTH]
        self._marks[pupil.id] = pupil, syllabus, {"grades": "".join(grades), "answers": answers}
        return self._marks[pupil.id][2]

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
        return self._pupil.name

    @param.depends("picked", "teacher.classroom")
    def _name_stamp(self) -> str:
        return f"{self.picked} {self._pupil.name}"

    @param.depends("picked", "is_asking", "teacher.classroom")
    def _details(self) -> str:
        say, syllabus, pupil = self.say, self.teacher.syllabus, self._pupil
        answers = [
            (step_name(say, syllabus, step), mark_words(say, syllabus.step(step, say.code), mark))
            for step, mark in sorted(pupil.marks.items(), reverse=True)
            if mark.wrong or mark.skipped or mark.hints
        ]
        return markup.render(
            "class_pupil", say, pupil=pupil, answers=answers, is_asking=self.is_asking
        )

    @param.depends("picked", "is_asking", "teacher.classroom")
    def _buttons(self) -> list[Choice]:
        say, pupil = self.say, self._pupil
        choice = partial(Choice, stamp=str(pupil.id))
        if self.is_asking:
            return [
                choice(say("Yes, remove"), self.action(teaching.remove, pupil.id), style="danger"),
                choice(say("Cancel"), self.setter(is_asking=False)),
            ]
        free_seat = self.action(teaching.free_seat, pupil.id)
        is_free = "" if pupil.key else say("The seat is free already.")
        return [
            choice(say("Give the seat to a new phone"), free_seat, is_free),
            choice(say("Remove"), self.setter(is_asking=True), style="danger"),
            choice(say("Close"), self.setter(picked=None)),
        ]
