"""A class, as one tab has it. What only the teacher may see is in `teacher.py`."""

from collections.abc import Callable

import param

from monopoly_panel.classes import learning
from monopoly_panel.classes.live import Change, LiveClass
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.classes.syllabus import Syllabus
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.models.room import database_problem
from monopoly_panel.rooms.counting import Clicks

SEAT_GIVEN_BACK = Message("Your teacher has freed your seat. Join under the same name to take it.")


class ClassModel(Model):
    """The visitor's key stays here, on the server, and goes with every intention."""

    title = param.String(constant=True, doc="The class's name.")
    syllabus: Syllabus = shown("Its lessons.")
    role = param.String(constant=True, doc="teacher, guest, learning, finished, playing or gone.")
    pupil_name = param.String(constant=True, doc="This visitor's, if they are a pupil.")
    at = param.Integer(constant=True, doc="The step that they are on, through all the lessons.")
    solved = param.Boolean(constant=True, doc="Whether they have solved it, in any tab.")
    held = param.Integer(None, constant=True, doc="The step that everyone is held on, or None.")
    table = param.String(constant=True, doc="The code of the room in which they play, if any.")
    problem: Message | None = shown("What is wrong with the server, or None.")
    why_out: Message | None = shown("Why this visitor is no longer in the class, or None.")

    def __init__(self, school: ClassRegistry, live: LiveClass, key: str) -> None:
        super().__init__()
        self.school, self.live, self.key, self.code = school, live, key, live.classroom.code
        self.followers: set[Callable[[], None]] = set()  # they publish in this model's batch
        self._viewers: set[object] = set()
        self._clicks = Clicks(school.hub, self.code, key)
        self.follow_class()

    def attend(self, viewer: object, is_present: bool) -> None:
        was_attended = bool(self._viewers)
        (self._viewers.add if is_present else self._viewers.discard)(viewer)
        if self._viewers and not was_attended:
            self.live = self.school.attach(self.live, self.key, self.follow_class)
            self.follow_class()
        elif was_attended and not self._viewers:
            self.school.detach(self.live, self.follow_class)

    def do(self, change: Change, *arguments: object) -> None:
        """Send an intention, such as `do(teaching.hold, 3)`. Raises RefusalError."""
        self._clicks.count()
        self.live.commit(change, self.key, *arguments)
        self.follow_class()

    def follow_class(self) -> None:
        classroom, why_out = self.live.classroom, self.live.why_gone
        me, role = classroom.find(self.key), "guest"
        at = classroom.step_of(me) if me else 0
        if why_out:
            role = "gone"
        elif self.key == classroom.teacher:
            role = "teacher"
        elif me:
            role = "learning" if at < len(classroom.syllabus.places) else "finished"
            role = "playing" if me.table else role
        elif self.key in classroom.removed:
            why_out = learning.REMOVED
        elif self.pupil_name or self.why_out == SEAT_GIVEN_BACK:
            why_out = SEAT_GIVEN_BACK
        with batch():
            self.publish(
                title=classroom.name,
                syllabus=classroom.syllabus,
                role=role,
                pupil_name=me.name if me else "",
                at=at,
                solved=me is not None and me.mark(at).solved,
                held=classroom.held_step,
                table=me.table if me else "",
                problem=database_problem(self.school.hub),
                why_out=why_out,
            )
            for follow in list(self.followers):
                follow()
