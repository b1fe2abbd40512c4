"""What the parts of the teacher's page share."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import Pupil
from monopoly_panel.classes.live import Change
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.components import Choice
from monopoly_panel.ui.screen import Section


class TeacherSection(Section):
    teacher = param.ClassSelector(class_=TeacherModel, allow_None=NoNone, doc="The screen's model.")

    def __init__(self, screen: ClassPage, **params: Any) -> None:
        self.screen = screen
        super().__init__(screen.visit, teacher=screen.membership, **params)

    def action(self, change: Change, *arguments: object) -> Callable[..., object]:
        """Gives a callback that changes the class, or shows why that was refused."""
        return partial(self.screen.attempt, self.teacher.do, change, *arguments)

    def name_of(self, pupil: Pupil) -> str:
        if self.teacher.classroom.hides_names:
            return self.say("Pupil {number}", number=pupil.id)
        return pupil.name

    def names_button(self) -> Choice:
        is_hiding = self.teacher.classroom.hides_names
        label = self.say("Show names") if is_hiding else self.say("Hide names")
        return Choice(label, self.action(teaching.hide_names, not is_hiding), key="names")

    def setter(self, **values: object) -> Callable[[], object]:
        """Gives a callback that sets this section's own parameters."""
        return partial(self.param.update, **values)
