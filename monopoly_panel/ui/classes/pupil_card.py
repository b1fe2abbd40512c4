"""One pupil, for the teacher: their answers, and what she can do about them."""

from functools import partial

import param

from monopoly_panel.classes import teaching
from monopoly_panel.classes.marks import mark_words, step_name
from monopoly_panel.models.model import Model
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.desk import CLASS_STYLE, Desk
from monopoly_panel.ui.classes.door import TYPED
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.prompt import Prompt
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import Follower, follows


class PupilCard(Follower, Model):
    picked = param.Integer(None, constant=True, doc="A pupil's id, or None.")
    is_asking = param.Boolean(constant=True, doc="Whether Remove waits to be confirmed.")

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.teacher, self._desk, say = desk.teacher, desk, desk.say
        self._words, self._buttons = Fragment(style=CLASS_STYLE), Choices()
        self._name = Prompt(say("Name"), say("Rename"), TYPED, self._give_name)
        self.layout = box("panel lesson docked", self._words, self._name, self._buttons)

    def pick(self, pupil_id: int | None) -> None:
        self.publish(picked=None if pupil_id == self.picked else pupil_id, is_asking=False)

    def _give_name(self, typed: str) -> None:
        self._desk.doing(teaching.rename, self.picked, typed)()

    @follows("picked", "is_asking", "teacher.classroom")
    def _draw_card(self) -> None:
        say, classroom, doing = self._desk.say, self.teacher.classroom, self._desk.doing
        pupil = classroom.pupils.get(self.picked or 0)
        self.layout.visible = pupil is not None
        if pupil is None:
            return
        syllabus, stamp = classroom.syllabus, str(pupil.id)
        answers = [
            (step_name(say, syllabus, at), mark_words(say, syllabus.step(at, say.code), mark))
            for at, mark in sorted(pupil.marks.items(), reverse=True)
            if mark.wrong or mark.skipped or mark.hints
        ]
        facts = {"pupil": pupil, "answers": answers, "is_asking": self.is_asking}
        self._words.put(markup=markup.render("class_pupil", say, **facts))
        self._name.ask(f"{stamp} {pupil.name}", pupil.name)
        is_free = "" if pupil.key else say("The seat is free already.")
        buttons = [
            Choice(
                say("Give the seat to a new phone"),
                doing(teaching.free_seat, pupil.id),
                is_free,
                stamp=stamp,
            ),
            Choice(
                say("Remove"), partial(self.publish, is_asking=True), style="danger", stamp=stamp
            ),
            Choice(say("Close"), partial(self.pick, None)),
        ]
        if self.is_asking:
            buttons = [
                Choice(
                    say("Yes, remove"),
                    doing(teaching.remove, pupil.id),
                    style="danger",
                    stamp=stamp,
                ),
                Choice(say("Cancel"), partial(self.publish, is_asking=False)),
            ]
        self._buttons.offer(buttons)
