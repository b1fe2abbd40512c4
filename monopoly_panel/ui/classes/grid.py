"""The teacher's grid: pupils by steps."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from monopoly_panel.classes.classroom import Pupil
from monopoly_panel.classes.marks import GRADES, attempt_words, grade, lesson_name
from monopoly_panel.classes.syllabus import Json, Syllabus
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.text.language import Language
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui.assets import STYLE, script
from monopoly_panel.ui.classes.desk import CLASS_STYLE
from monopoly_panel.ui.components.component import Component, Data

SIGNS = {"right": "✓", "later": "↻", "told": "◉", "wrong": "✗", "skipped": "»", "read": "·"}
ANSWER_LENGTH = 60
_INDEXES = {name: str(at) for at, name in enumerate(GRADES)}


class Grid(Component):
    plan = Data({}, doc="The columns, and the words.")
    held = Data(None)
    rows = Data([], doc="In each, `grades` has a character for every step.")

    own_styles = (STYLE, CLASS_STYLE)
    _esm = script("classes/grid.js")

    def __init__(self, say: Language, pick: Callable[[int], object]) -> None:
        super().__init__(css_classes=["most"])
        self._say, self._pick = say, pick
        self._syllabus: Syllabus | None = None
        self._marks: dict[int, tuple[Pupil, Json]] = {}  # as each pupil last was

    def draw(self, teacher: TeacherModel, picked: int | None) -> None:
        classroom = teacher.classroom
        if self._syllabus is not classroom.syllabus:
            self._syllabus, self._marks = classroom.syllabus, {}
            self.put(plan=self._plan(classroom.syllabus))
        pupils = sorted(classroom.pupils.values(), key=lambda it: it.name.casefold())
        rows = [self._row(teacher, it) | {"picked": it.id == picked} for it in pupils]
        self.put(rows=rows, held=classroom.held_step)

    def receive(self, data: Any) -> object:
        return self._pick(data) if type(data) is int else None

    def _plan(self, syllabus: Syllabus) -> Json:
        say, lessons = self._say, []
        for _, places in groupby(enumerate(syllabus.places), key=lambda it: it[1].lesson):
            steps = []
            for at, place in places:
                step = syllabus.step(at, say.code)
                steps.append(
                    [say.number(place.step + 1), StepWords(say, step)(step.question or step.text)]
                )
            lessons.append({"title": lesson_name(say, syllabus, at), "steps": steps})
        grades = [[name, SIGNS[name], say(words)] for name, words in GRADES.items()]
        return {
            "lessons": lessons,
            "grades": grades,
            "label": say("Marks"),
            "here": say("is here now"),
        }

    def _row(self, teacher: TeacherModel, pupil: Pupil) -> Json:
        say, classroom = self._say, teacher.classroom
        at, state, note = classroom.step_of(pupil), "", ""
        if pupil.id in teacher.away:
            state, note = "away", say("away") if pupil.key else say("seat free")
        elif pupil.id in teacher.stuck:
            state, note = "stuck", say("stuck")
        elif at == len(classroom.syllabus.places):
            note = say("finished")
        if self._marks.get(pupil.id, (None,))[0] is not pupil:
            self._marks[pupil.id] = pupil, self._marks_of(classroom.syllabus, pupil)
        own = {"id": pupil.id, "name": pupil.name, "state": state, "note": note, "at": at}
        return own | self._marks[pupil.id][1]

    def _marks_of(self, syllabus: Syllabus, pupil: Pupil) -> Json:
        grades, answers = [" "] * len(syllabus.places), {}
        for at, mark in pupil.marks.items():
            step = syllabus.step(at, self._say.code)
            grades[at] = _INDEXES.get(grade(mark, step), " ")
            if mark.wrong:
                answers[at] = attempt_words(self._say, step, mark.wrong[-1])[:ANSWER_LENGTH]
        return {"grades": "".join(grades), "answers": answers}
