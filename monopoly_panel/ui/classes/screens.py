"""Which screen of a class a visitor gets. Only the teacher's role leads to hers."""

from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.rooms.identity import code_in
from monopoly_panel.ui.classes.attendance import PRACTICE, PROJECTOR, RESULTS, load_role
from monopoly_panel.ui.classes.pages import JoinScreen, NoClassScreen
from monopoly_panel.ui.classes.projector import ProjectorScreen
from monopoly_panel.ui.classes.results import PracticeScreen, ResultsScreen, missed_steps
from monopoly_panel.ui.classes.tables import ClassGameScreen, PupilScreen
from monopoly_panel.ui.classes.teacher import TeacherScreen
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit


async def load_class(visit: Visit, address: Address, progress: Progress) -> Place:
    """A teacher's link may also have been pasted where a class's code is asked for."""
    registry, code, who = ClassRegistry(await shared_hub()), address["class"], visit.key
    try:
        if link := address.get("key") or code * ("key=" in code):
            live = await registry.follow_link(code, link, who, visit.page.client)
        else:
            live = await registry.look_up(code, who, visit.page.client)
    except RefusalError as error:
        return Place("class", {"code": code_in(code) or code[:20], "problem": error.reason})
    return await load_role(ClassModel(registry, live, visit.key), address.get("view", ""), progress)


def class_screen(
    visit: Visit,
    code: str,
    problem: Message | None = None,
    membership: ClassModel | None = None,
    view: str = "",
    online: RoomModel | None = None,
) -> Screen:
    if membership is None or membership.role == "gone":
        return NoClassScreen(visit, code, membership.why_out if membership else problem)
    online = online and online.copy()
    match membership.role:
        case "teacher" if online and not online.why_gone:
            return ClassGameScreen(visit, membership, online, view)
        case "teacher" if view == PROJECTOR:
            return ProjectorScreen(visit, membership)
        case "teacher":
            return TeacherScreen(visit, membership)
        case "playing" if online and not online.why_gone:
            return ClassGameScreen(visit, membership, online)
        case "guest":
            return JoinScreen(visit, membership)
    return _pupil_screen(visit, membership, view)


def _pupil_screen(visit: Visit, membership: ClassModel, view: str) -> Screen:
    is_free = membership.held_step is None and membership.role != "playing"
    if view == PRACTICE and is_free and missed_steps(membership):
        return PracticeScreen(visit, membership)
    if membership.role != "learning":
        return ResultsScreen(visit, membership)
    return (
        ResultsScreen(visit, membership, view)
        if view == RESULTS
        else PupilScreen(visit, membership)
    )
