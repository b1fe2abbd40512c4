"""What the whole class sees on the wall: the invitation, the held step, or the standings."""

from dataclasses import replace

import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.game import Game
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.attendance import PROJECTOR
from monopoly_panel.ui.classes.games import standings_html
from monopoly_panel.ui.classes.pace import Pace
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.components import Choice, Choices, Fragment
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.views import BoardView
from monopoly_panel.ui.visit import Visit


class ProjectorScreen(ClassPage):
    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says which step is shown.")
    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")

    model_class = TeacherModel

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        super().__init__(visit, loaded, PROJECTOR)
        self.pace, self.links = Pace(self), Links(visit)

    def __panel__(self) -> Viewable:
        say, membership = self.say, self.membership
        board = BoardView(
            self._game,
            in_app=True,
            language=say.code,
            clickable=(),
            highlight=self._spotlight,
            visible=param.bind(
                lambda shown: shown.held_step is not None and not shown.tables,
                membership.param.classroom,
            ),
        )
        is_playing = membership.param.classroom.rx().tables.rx.bool()
        words = Fragment(self._words, style=CLASS_STYLE)
        panel = box(
            "panel",
            words,
            box("", self.pace, visible=is_playing.rx.not_()),
            Choices(self._buttons, visible=is_playing),
        )
        # It has no way to the teacher's page, so no slip can put the marks on the wall.
        title = html(markup.text(membership.title, tag="h1"))
        return box("page", title, self.warning(), box("columns", board, panel))

    def poll(self) -> None:
        self.links.poll()

    @property
    def _step(self) -> Step:
        return self.membership.syllabus.step(self.pace.step, self.say.code)

    @param.depends("membership.held_step", "membership.syllabus")
    def _game(self) -> Game:
        return Game.from_state(self._step.start.copy())

    @param.depends("membership.held_step", "membership.syllabus")
    def _spotlight(self) -> list[int]:
        return list(self._step.spotlight)

    @param.depends("membership.classroom")
    def _buttons(self) -> list[Choice]:
        return [replace(self.pace.names_button(), style="quiet")]

    @param.depends(
        "membership.classroom",
        "membership.away",
        "membership.rooms",
        "membership.seconds_left",
        "links.address",
    )
    def _words(self) -> str:
        classroom = self.pace.teacher.classroom
        if classroom.tables:
            return standings_html(self.pace, on_wall=True)
        if classroom.held_step is not None:
            return self.pace.step_html(is_projected=True)
        invitation = Markup(self.links.invitation("class", classroom.code))
        return markup.render(
            "class_wall", self.say, invite=invitation, pupils=len(classroom.pupils)
        )
