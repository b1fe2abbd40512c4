"""What the whole class sees on the wall: the invitation, or the held step. It shows no names."""

from functools import partial

import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.game import Game
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.attendance import PROJECTOR, go_to_class
from monopoly_panel.ui.classes.pace import Pace
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.components import Fragment
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.views import BoardView
from monopoly_panel.ui.visit import Visit


class ProjectorScreen(ClassPage):
    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says which step is shown.")
    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")

    model_class, view = TeacherModel, PROJECTOR

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        super().__init__(visit, loaded)
        self.pace, self.links = Pace(self), Links(visit)

    def __panel__(self) -> Viewable:
        say, membership = self.say, self.membership
        board = BoardView(
            self._game,
            in_app=True,
            language=say.code,
            clickable=(),
            highlight=self._spotlight,
            visible=membership.param.held_step.rx.is_not(None),
        )
        back = partial(go_to_class, self.visit, membership)
        return box(
            "page",
            self.heading(membership.title, back, say("Back to class")),
            self.warning(),
            box(
                "columns", board, box("panel", Fragment(self._words, style=CLASS_STYLE), self.pace)
            ),
        )

    def poll(self) -> None:
        self.links.poll()

    @param.depends("pace.step")
    def _game(self) -> Game:
        step = self.membership.syllabus.step(self.pace.step, self.say.code)
        return Game.from_state(step.start.copy())

    @param.depends("pace.step")
    def _spotlight(self) -> list[int]:
        return list(self.membership.syllabus.step(self.pace.step, self.say.code).spotlight)

    @param.depends("pace.step", "membership.classroom", "links.address")
    def _words(self) -> str:
        classroom = self.pace.teacher.classroom
        if classroom.held_step is not None:
            return self.pace.step_html(classroom.is_revealing, is_projected=True)
        invitation = Markup(self.links.invitation("class", classroom.code))
        return markup.render(
            "class_wall", self.say, invite=invitation, pupils=len(classroom.pupils)
        )
