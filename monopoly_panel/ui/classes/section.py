"""What the parts of the teacher's page share."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from param.parameters import NoNone

from monopoly_panel.classes.live import Change
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.screen import Section


class TeacherSection(Section):
    teacher = param.ClassSelector(class_=TeacherModel, allow_None=NoNone, doc="The screen's model.")

    def __init__(self, screen: ClassPage, **params: Any) -> None:
        self.screen = screen
        super().__init__(screen.visit, teacher=screen.membership, **params)

    def action(self, change: Change, *arguments: object) -> Callable[..., object]:
        """Gives a callback that changes the class, or shows why that was refused."""
        return partial(self.screen.attempt, self.teacher.do, change, *arguments)

    def setter(self, **values: object) -> Callable[[], object]:
        """Gives a callback that sets this section's own parameters."""
        return partial(self.param.update, **values)
