"""What the whole class sees on the wall: the way in, or the held step. It never has a name."""

from functools import partial

from markupsafe import Markup

from monopoly_panel.game import Game
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.table import bare_table, still_table
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.desk import CLASS_STYLE, Desk
from monopoly_panel.ui.classes.ways import PROJECTOR, go_in
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import box
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.online.invite import invite
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


class ProjectorScreen(Desk):
    def __init__(self, visit: Visit, membership: ClassModel) -> None:
        super().__init__(visit, membership, PROJECTOR)
        say, self._words = self.say, Fragment(style=CLASS_STYLE)
        look = {"language": say.code, "margin": 0, "clickable": ()}
        self._board = self.adopt(BoardView(bare_table(membership.syllabus.board), **look))
        self.layout = box(
            "page",
            self.heading(membership.title, partial(go_in, visit, membership), say("Back to class")),
            self.warning,
            box("columns", self._board, box("panel", self._words, self.pace)),
        )

    @follows("membership.held")
    def _draw_board(self) -> None:
        self._board.visible = (at := self.membership.held) is not None
        if at is not None:
            step = self.membership.syllabus.step(at, self.say.code)
            self._board.source = still_table(Game.from_state(step.start.copy()))
            self._board.highlight = step.spotlight

    @follows("at", "teacher.classroom")
    def _draw_words(self) -> None:
        classroom = self.teacher.classroom
        if classroom.held_step is None:
            way_in = Markup(invite(self.visit, "class", classroom.code))
            words = markup.render(
                "class_wall", self.say, invite=way_in, pupils=len(classroom.pupils)
            )
        else:
            words = self.step_html(classroom.is_revealing, "on-wall")
        self._words.put(markup=words)
