"""A class's tables: a pupil's lesson, and a game."""

from contextlib import suppress
from functools import partial

from monopoly_panel.background import in_background
from monopoly_panel.classes import learning, tables
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.pupil_table import PupilTable
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.models.room import RoomModel
from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.ways import Attendance, go_in, way_into
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.table.commands.in_class import ClassGameCommands, PupilCommands
from monopoly_panel.ui.table.reviewing import find_review
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class PupilScreen(TableScreen):
    table: PupilTable

    def __init__(self, visit: Visit, membership: ClassModel) -> None:
        table = PupilTable(membership, visit.say.code)
        super().__init__(visit, PupilCommands(visit.say, table, visit))
        self.membership, self._who = membership, Fragment()
        self.publish(address=self.adopt(Attendance(visit, membership)).address)
        self.layout.css_classes = [*self.layout.css_classes, "with-card"]
        self.side.insert(-2, self._who)

    @follows("membership.held")
    def _arrive(self) -> None:
        with suppress(RefusalError):
            self.membership.do(learning.arrive)

    @follows("membership.pupil_name")
    def _draw_name(self) -> None:
        words = f"{self.membership.pupil_name} · {self.membership.title}"
        self._who.put(markup=markup.text(words, "muted"))

    @follows("table.lesson", "table.step")
    def _show_step(self) -> None:
        self.board.highlight = self.table.this_step.spotlight


class ClassTableScreen(TableScreen):
    def __init__(
        self, visit: Visit, membership: ClassModel, online: RoomModel, view: str = ""
    ) -> None:
        """A teacher's `view` is the table's number."""
        self._back = partial(go_in, visit, membership)
        commands = ClassGameCommands(
            visit.say, RoomTable(online), visit, self._review, self._back if view else None
        )
        super().__init__(visit, commands)
        self.membership, self.online, self._view = membership, online, view
        self.publish(address=self.adopt(Attendance(visit, membership, view)).address)
        self.controls.dialog.prepare()

    @follows("membership.pupil_name")
    def _claim_seat(self) -> None:
        if me := self.membership.live.classroom.find(self.membership.key):
            self.commands.context.attempt(self.online.live.commit, tables.claim_seat, me)

    def _review(self) -> None:
        """They still attend, and so are called away when the class moves on."""
        visit, membership, view = self.visit, self.membership, self._view
        played = partial(OfflineGame, self.table.game.copy(), self.table.seats)
        arguments = {
            "source": self.address,
            "back": partial(way_into, membership, view),
            "companion": partial(Attendance, visit, membership, view),
        }

        async def replay(progress: Progress) -> Route:
            table = ReplayTable(await in_background(played, progress=progress))
            return Route("replay", {"table": table, **arguments})

        visit.go_by(partial(find_review, replay))

    @follows("online.why_gone", on_init=False)
    def _move_on(self) -> None:
        self._back()
