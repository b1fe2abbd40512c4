"""Being in a class, and going on to another screen when one's role in it changes."""

from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.base import Callback, Model, Scheduler
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.room import RoomModel
from monopoly_panel.ui.routes import Place
from monopoly_panel.ui.visit import Visit

PROJECTOR = "projector"  # a teacher's other views are her tables, by their numbers
RESULTS, PRACTICE = "results", "practice"  # a pupil's


async def load_role(membership: ClassModel, view: str, _progress: Progress) -> Place:
    """Where the visitor belongs now. For a table, its room is loaded too."""
    membership = membership.copy()
    hub, room_code = membership.registry.hub, membership.room_code
    if membership.role == "teacher" and view.isdecimal():
        room_code = next(iter(membership.live.classroom.tables[int(view) - 1 :]), "")
    try:
        live = await hub.find(room_code) if room_code else None
    except RefusalError as error:
        return Place("class", {"code": membership.code, "problem": error.reason})
    arguments = {"code": membership.code, "membership": membership, "view": view}
    return Place("class", arguments | {"online": live and RoomModel(hub, live, membership.key)})


def go_to_class(visit: Visit, membership: ClassModel, view: str = "") -> None:
    visit.go_to(partial(load_role, membership, view))


class Attendance(Model):
    """Every screen of a class follows one. It counts the visitor as present."""

    membership = param.ClassSelector(
        class_=ClassModel, allow_None=NoNone, doc="The screen's own model."
    )

    def __init__(
        self, visit: Visit, loaded: ClassModel, view: str = "", kind: type[ClassModel] = ClassModel
    ) -> None:
        """`loaded` is the model by which the screen was chosen. The screen's is of that `kind`."""
        self._visit, self._view = visit, view
        self._place = self._place_of(loaded)
        super().__init__(membership=kind(loaded.registry, loaded.live, loaded.key, loaded.why_out))
        self.address = {"class": loaded.code} | ({"view": view} if view else {})

    def subscribe(self, schedule: Scheduler) -> Callback:
        schedule(self._move_on)  # the role may have changed while the screen was loading
        return self.membership.subscribe(schedule)

    @param.depends("membership.pupil_name", watch=True, on_init=True)
    def _remember_class(self) -> None:
        """So that Learn knows which lessons to keep closed."""
        if name := self.membership.pupil_name:
            self._visit.remember("name", name)
            self._visit.remember("class", self.membership.code)

    def _place_of(self, membership: ClassModel) -> object:
        """A pupil who has looked away from the lesson is called back when the class moves."""
        is_aside = self._view in (RESULTS, PRACTICE)
        lesson = (membership.held_step, membership.syllabus.edition) if is_aside else None
        return membership.role, membership.room_code, lesson

    @param.depends(
        "membership.role",
        "membership.room_code",
        "membership.held_step",
        "membership.syllabus",
        watch=True,
    )
    def _move_on(self) -> None:
        if self._place != self._place_of(self.membership):
            go_to_class(self._visit, self.membership)
