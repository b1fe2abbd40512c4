"""What the lesson maker's tabs share."""

from collections.abc import Callable
from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.ui.screen import Screen, Section


class MakerTab(Section):
    """Text fields depend on `maker.revision`, so typing in one does not replace it."""

    maker = param.ClassSelector(class_=LessonMaker, allow_None=NoNone, doc="The lesson's model.")

    def __init__(self, screen: Screen, maker: LessonMaker) -> None:
        super().__init__(screen.visit, maker=maker)
        self.screen = screen

    def action(self, change: Callable[..., object], *arguments: object) -> Callable[..., object]:
        """Gives a callback that makes the change, or shows why it was refused."""
        return partial(self.screen.attempt, change, *arguments)
