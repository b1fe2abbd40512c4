"""Which screen of a class a visitor gets. Only her role leads to the teacher's."""

from monopoly_panel.messages import Message
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.room import RoomModel
from monopoly_panel.ui.classes.door import ClosedDoor, JoinScreen, WaitingScreen
from monopoly_panel.ui.classes.projector import ProjectorScreen
from monopoly_panel.ui.classes.pupil import ClassTableScreen, PupilScreen
from monopoly_panel.ui.classes.teacher import TeacherScreen
from monopoly_panel.ui.classes.ways import PROJECTOR
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit


def class_screen(
    visit: Visit,
    code: str,
    problem: Message | None = None,
    membership: ClassModel | None = None,
    view: str = "",
    online: RoomModel | None = None,
) -> Screen:
    if membership is None or membership.role == "gone":
        return ClosedDoor(visit, code, membership.why_out if membership else problem)
    has_table = online is not None and not online.why_gone
    match membership.role:
        case "teacher" if online and has_table:
            return ClassTableScreen(visit, membership, online, view)
        case "teacher":
            return (ProjectorScreen if view == PROJECTOR else TeacherScreen)(visit, membership)
        case "playing" if online and has_table and online.room.code == membership.table:
            return ClassTableScreen(visit, membership, online)
        case "learning":
            return PupilScreen(visit, membership)
        case "guest":
            return JoinScreen(visit, membership)
    return WaitingScreen(visit, membership)
