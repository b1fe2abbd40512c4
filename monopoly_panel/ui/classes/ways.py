"""The way into a class, and on to another screen when the visitor's part in it changes."""

from functools import partial

from monopoly_panel.classes.registry import registry_of
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.visit import Visit

PROJECTOR = "projector"  # a teacher's other views are her tables, by their numbers


async def find_class(visit: Visit, code: str, view: str, progress: Progress) -> Route:
    """With no code, it is the way to a new class."""
    school = registry_of(await shared_hub())
    if not code:
        return Route("teach", {"school": school})
    try:
        live = await school.look_up(code, visit.key, visit.host.client)
    except RefusalError as error:
        return Route("class", {"code": code[:20], "problem": error.reason})
    return await way_into(ClassModel(school, live, visit.key), view, progress)


async def way_into(membership: ClassModel, view: str, _progress: Progress) -> Route:
    hub, room_code = membership.school.hub, membership.table
    if membership.role == "teacher" and view.isdecimal():
        room_code = next(iter(membership.live.classroom.tables[int(view) - 1 :]), "")
    arguments = {"code": membership.code, "membership": membership, "view": view}
    try:
        live = await hub.find(room_code) if room_code else None
    except RefusalError as error:
        return Route("class", {"code": membership.code, "problem": error.reason})
    return Route("class", arguments | {"online": live and RoomModel(hub, live, membership.key)})


def go_in(visit: Visit, membership: ClassModel, view: str = "") -> None:
    visit.go_by(partial(way_into, membership, view))


class Attendance(Follower):
    """A part of each screen of a class. It counts the visitor as present."""

    def __init__(self, visit: Visit, membership: ClassModel, view: str = "") -> None:
        super().__init__()
        self.membership, self._visit = membership, visit
        self._part = membership.role, membership.table
        self.address = {"class": membership.code} | ({"view": view} if view else {})

    def open(self, host: Host) -> None:
        super().open(host)
        self.membership.attend(self, True)

    def close(self) -> None:
        super().close()
        self.membership.attend(self, False)

    @follows("membership.role", "membership.table", on_init=False)
    def _move_on(self) -> None:
        if self._part != (self.membership.role, self.membership.table):
            go_in(self._visit, self.membership)
