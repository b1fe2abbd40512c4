"""The pace of a class. The teacher's page and the projector both have it."""

import param
from panel.viewable import Viewable

from monopoly_panel.classes import teaching
from monopoly_panel.classes.marks import step_name, tally
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, box


class Pace(TeacherSection):
    """Picks a step, holds the class on it, and lets it go."""

    step = param.Integer(doc="The step that the teacher looks at, through all the lessons.")

    def __panel__(self) -> Viewable:
        steps = Picker(self.say("Step"), self._pick, offered=self._steps)
        return box("tight", steps, Choices(self._buttons))

    def _pick(self, step: int) -> None:
        if self.teacher.held_step is None:
            self.step = step
        else:
            self.action(teaching.hold, step)()

    @param.depends("teacher.held_step", watch=True, on_init=True)
    def _follow_hold(self) -> None:
        if self.teacher.held_step is not None:
            self.step = self.teacher.held_step

    @param.depends("step", "teacher.syllabus")
    def _steps(self) -> tuple[dict[str, int], int]:
        syllabus = self.teacher.syllabus
        # The spaces keep a lesson that is set twice apart from itself.
        options = {
            step_name(self.say, syllabus, step) + " " * place.lesson: step
            for step, place in enumerate(syllabus.places)
        }
        return options, self.step

    @param.depends("step", "teacher.classroom")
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

    def step_html(self, with_answers: bool, is_projected: bool = False) -> str:
        """It has no pupil's name."""
        say, classroom = self.say, self.teacher.classroom
        step = classroom.syllabus.step(self.step, say.code)
        words, moves = StepWords(say, step, formatted=True), [*filter(step.is_learners, step.moves)]
        marks = [pupil.mark(self.step) for pupil in classroom.pupils.values()]
        answered = sum(mark.solved or bool(mark.wrong) for mark in marks)
        bars = tally(say, classroom, self.step) if with_answers and step.has_task else []
        return markup.render(
            "class_step",
            say,
            classes="on-wall" if is_projected else "",
            text=words(step.text),
            question=words.question or (say(action_words(step.start, moves[0])) if moves else ""),
            choices=[] if with_answers else [*words.choices()],
            answered=answered if step.has_task else None,
            pupils=len(marks),
            bars=bars,
            most=max((bar.count for bar in bars), default=0) or 1,
            right=words.right if with_answers else "",
            after=words.after if with_answers and is_projected else "",
        )
