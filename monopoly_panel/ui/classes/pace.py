"""The pace of a class. The teacher's page and the projector both have it."""

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import Attempt
from monopoly_panel.classes.marks import public_words, step_name, tally, wrong_answers
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import Picker, box


class Pace(TeacherSection):
    """Picks a step, holds the class on it, and lets it go."""

    picked = param.Integer(doc="The step that she last picked or held, through all the lessons.")
    shows_answers = param.Boolean(doc="Whether she has asked for the answers on this page.")

    @property
    def step(self) -> int:
        """The step that she looks at. It depends on `picked` and the class."""
        classroom = self.teacher.classroom
        last = len(classroom.syllabus.places) - 1
        return min(self.picked, last) if classroom.held_step is None else classroom.held_step

    @property
    def has_answers(self) -> bool:
        return self.shows_answers or self.teacher.classroom.is_revealing

    def __panel__(self) -> Viewable:
        steps = Picker(self.say("Step"), self._pick, offered=self._steps)
        return box("tight", steps, Choices(self._buttons))

    def _pick(self, step: int) -> None:
        if self.teacher.held_step is None:
            self.picked = step
        else:
            self.action(teaching.hold, step)()

    @param.depends("teacher.held_step", watch=True, on_init=True)
    def _follow_hold(self) -> None:
        if self.teacher.held_step is not None:
            # The answer to a new question must not be on a mirrored wall before it is asked.
            self.param.update(picked=self.teacher.held_step, shows_answers=False)

    @param.depends("picked", "teacher.syllabus", "teacher.held_step")
    def _steps(self) -> tuple[dict[str, int], int]:
        syllabus = self.teacher.syllabus
        options = {step_name(self.say, syllabus, at): at for at in range(len(syllabus.places))}
        return options, self.step

    @param.depends("picked", "teacher.classroom")
    def _buttons(self) -> list[Choice]:
        say, classroom, step, stamp = self.say, self.teacher.classroom, self.step, str(self.step)
        if classroom.held_step is None:
            is_playing = say("The class is at its tables.") * bool(classroom.tables)
            return [Choice(say("Hold everyone here"), self.action(teaching.hold, step), is_playing)]
        is_last = say("This is the last step.") * (step + 1 == len(classroom.syllabus.places))
        is_asking = classroom.syllabus.step(step).has_task and not classroom.is_revealing
        no_answers = "" if is_asking else say("There is no more to show.")
        reveal, go_on = self.action(teaching.reveal, step), self.action(teaching.hold, step + 1)
        return [
            Choice(say("Show the answers"), reveal, no_answers, "primary", stamp=stamp),
            Choice(say("Next step"), go_on, is_last, "" if is_asking else "primary", stamp=stamp),
            Choice(say("Let them go on"), self.action(teaching.release)),
        ]

    def step_html(self, is_projected: bool = False) -> str:
        """It has no pupil's name."""
        say, classroom, with_answers = self.say, self.teacher.classroom, self.has_answers
        step = classroom.syllabus.step(self.step, say.code)
        words, moves = StepWords(say, step, formatted=True), [*filter(step.is_learners, step.moves)]
        marks = {pupil.id: pupil.mark(self.step) for pupil in classroom.pupils.values()}
        answered = {pupil_id for pupil_id, mark in marks.items() if mark.tries}
        bars = tally(say, classroom, self.step) if with_answers and step.has_task else []
        return markup.render(
            "class_step",
            say,
            classes="on-wall" if is_projected else "",
            text=words(step.text),
            question=words.question or (say(action_words(step.start, moves[0])) if moves else ""),
            choices=[] if with_answers else [*words.choices()],
            answered=len(answered) if step.has_task else None,
            pupils=len(marks.keys() - self.teacher.away | answered),
            bars=bars,
            most=max((bar.count for bar in bars), default=0) or 1,
            right=words.right if with_answers else "",
            after=words.after if with_answers and is_projected else "",
        )


class WrongAnswers(TeacherSection):
    """The wrong answers to the step that she looks at. She can accept any of them."""

    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says which step that is.")

    def __panel__(self) -> Viewable:
        return Choices(self._rows)

    @param.depends("pace.picked", "pace.shows_answers", "teacher.classroom")
    def _rows(self) -> list[Choice]:
        classroom, at = self.teacher.classroom, self.pace.step
        if not (self.pace.has_answers and classroom.syllabus.step(at).question):
            return []
        return [self._row(at, *answer) for answer in wrong_answers(classroom, at)]

    def _row(self, at: int, given: Attempt, count: int) -> Choice:
        say, classroom = self.say, self.teacher.classroom
        words = public_words(say, classroom.syllabus.step(at, say.code), given)
        is_accepted, key = classroom.accepts(at, given), f"{at} {given}"
        label = say("Stop accepting") if is_accepted else say("Accept for everyone")
        title, detail = (
            f"{'✓' if is_accepted else '✗'} {words}",
            say("Pupils: {count}", count=count),
        )
        return Choice(
            label,
            self.action(teaching.accept, at, given, not is_accepted),
            key=key,
            stamp=label,
            full_name=f"{label}: {words}",
            row=Row(key, title, detail, "var(--accent)" * is_accepted),
        )
