"""What the teacher's page and the projector share."""

from collections.abc import Callable
from functools import partial

import param

from monopoly_panel.classes import teaching
from monopoly_panel.classes.live import Change
from monopoly_panel.classes.marks import step_name, tally
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.text.actions import action_words
from monopoly_panel.text.lessons import StepWords
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import source
from monopoly_panel.ui.classes.door import ClassPage
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import Picker, box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.visit import Visit

CLASS_STYLE = source("classes/class.css")


class Desk(ClassPage):
    """`pace` picks a step, holds the class on it, and lets it go."""

    at = param.Integer(constant=True, doc="The step that she looks at.")

    def __init__(self, visit: Visit, membership: ClassModel, view: str = "") -> None:
        super().__init__(visit, membership, view)
        self.teacher = TeacherModel(membership)
        self._steps, self._buttons = Picker(self.say("Step"), self._pick), Choices()
        self.pace = box("tight", self._steps.widget, self._buttons)

    def open(self, host: Host) -> None:
        super().open(host)
        self.teacher.attend(True)

    def close(self) -> None:
        super().close()
        self.teacher.attend(False)

    def attempt(self, run: Callable[..., object], *arguments: object) -> None:
        with self.showing_refusal():
            run(*arguments)

    def doing(self, change: Change, *arguments: object) -> Callable[[], None]:
        return partial(self.attempt, self.teacher.do, change, *arguments)

    def _hold_here(self) -> None:
        self.doing(teaching.hold, self.at)()

    def _pick(self, at: int) -> None:
        if self.membership.held is None:
            self.publish(at=at)
        else:
            self.doing(teaching.hold, at)()

    @follows("membership.held")
    def _follow_hold(self) -> None:
        if self.membership.held is not None:
            self.publish(at=self.membership.held)

    @follows("at", "membership.syllabus")
    def _draw_steps(self) -> None:
        say, syllabus = self.say, self.membership.syllabus
        names = (step_name(say, syllabus, at) for at in range(len(syllabus.places)))
        # The spaces keep a lesson that is set twice apart from itself.
        options = {it + " " * syllabus.places[at].lesson: at for at, it in enumerate(names)}
        self._steps.show(options, self.at)

    @follows("at", "teacher.classroom")
    def _draw_buttons(self) -> None:
        say, classroom, at = self.say, self.teacher.classroom, self.at
        stamp, playing = str(at), say("The class is at its tables.") * bool(classroom.tables)
        if classroom.held_step is None:
            self._buttons.offer([Choice(say("Hold everyone here"), self._hold_here, playing)])
            return
        last = say("This is the last step.") * (at + 1 == len(classroom.syllabus.places))
        is_asking = classroom.syllabus.step(at).has_task and not classroom.is_revealing
        reveal = self.doing(teaching.reveal, at)
        shown = "" if is_asking else say("There is no more to show.")
        self._buttons.offer(
            [
                Choice(say("Show the answers"), reveal, shown, "primary", stamp=stamp),
                Choice(
                    say("Next step"),
                    self.doing(teaching.hold, at + 1),
                    last,
                    "" if is_asking else "primary",
                    stamp=stamp,
                ),
                Choice(say("Let them go on"), self.doing(teaching.release)),
            ]
        )

    def step_html(self, with_answers: bool, classes: str = "") -> str:
        """It has no pupil's name."""
        say, classroom, at = self.say, self.teacher.classroom, self.at
        step = classroom.syllabus.step(at, say.code)
        words, marks = StepWords(say, step), [it.mark(at) for it in classroom.pupils.values()]
        moves = [it for it in step.moves if step.is_learners(it)]
        bars = tally(say, classroom, at) if with_answers and step.has_task else []
        return markup.render(
            "class_step",
            say,
            classes=classes,
            text=words(step.text),
            question=words.question or (say(action_words(step.start, moves[0])) if moves else ""),
            choices=[] if with_answers else [*words.choices()],
            answered=sum(it.solved or bool(it.wrong) for it in marks) if step.has_task else None,
            pupils=len(marks),
            bars=bars,
            most=max((it.count for it in bars), default=0) or 1,
            right=words.right if with_answers else "",
            after=words.after if with_answers and classes else "",
        )
