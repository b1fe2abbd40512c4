"""A class, as one page has it. What only the teacher may see is in `teacher.py`."""

from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.classes import learning
from monopoly_panel.classes.classroom import Classroom
from monopoly_panel.classes.live import Change, LiveClass
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.classes.syllabus import Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback, MirrorModel
from monopoly_panel.models.room import database_problem
from monopoly_panel.rooms import claims
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.rooms.counting import Clicks, count_claim

SEAT_GIVEN_BACK = Message("Your teacher has freed your seat. Pick your name to take it.")
LINK_REPLACED = Message("The Teacher's link has been replaced. To teach, ask for the new one.")


class ClassModel(MirrorModel):
    """The visitor's key stays here, on the server, and goes with every change that they ask for."""

    title = param.String(constant=True, doc="The class's name.")
    syllabus = param.ClassSelector(
        class_=Syllabus, allow_None=NoNone, constant=True, doc="Its lessons."
    )
    role = param.String(constant=True, doc="teacher, guest, learning, finished, playing or gone.")
    pupil_name = param.String(constant=True, doc="This visitor's, if they are a pupil.")
    step = param.Integer(constant=True, doc="The step that they are on, through all the lessons.")
    solved = param.Boolean(constant=True, doc="Whether they have solved it, in any tab.")
    marks = param.Dict({}, constant=True, doc="Their own Mark at each step.")
    roster = param.Dict({}, constant=True, doc="For a guest: each pupil's name, by their id.")
    free_seats = param.List(constant=True, doc="For a guest: the pupils who wait for a new phone.")
    held_step = param.Integer(None, constant=True, doc="The step that all are held on, or None.")
    room_code = param.String(constant=True, doc="The code of the room in which they play, if any.")
    my_claim = param.ClassSelector(
        class_=Claim, constant=True, doc="Their request to be let back in, while it waits."
    )
    problem = param.ClassSelector(
        class_=Message, constant=True, doc="What is wrong with the server, or None."
    )
    why_out = param.ClassSelector(
        class_=Message, constant=True, doc="Why this visitor is no longer in the class, or None."
    )

    def __init__(
        self, registry: ClassRegistry, live: LiveClass, key: str, why_out: Message | None = None
    ) -> None:
        super().__init__(why_out=why_out)
        self.registry, self.live, self.key, self.code = registry, live, key, live.classroom.code
        self._clicks = Clicks(registry.hub, self.code, key)
        self.refresh()

    def copy(self) -> "ClassModel":
        """For another screen, with none of this one's watchers."""
        return ClassModel(self.registry, self.live, self.key, self.why_out)

    def listen(self, on_change: Callback) -> Callback:
        self.live = self.registry.hub.attach(self.live, self.key, on_change)
        return partial(self.registry.hub.detach, self.live, on_change)

    def do(self, change: Change, *arguments: object) -> None:
        """Ask for a change, as in `do(teaching.hold, 3)`. Raises RefusalError."""
        self._clicks.count()
        edition = self.syllabus.edition

        def unless_revised(classroom: Classroom, now: float) -> Classroom:
            """Steps go by their numbers, which a change of the lessons may have moved."""
            if classroom.syllabus.edition != edition:
                raise RefusalError(learning.MOVED_ON)
            return change(classroom, now, self.key, *arguments)

        try:
            self.live.commit(unless_revised)
        finally:
            self.refresh()

    def ask_back(self, pupil_id: int, client: str) -> None:
        """Ask the teacher to be this pupil again. Raises RefusalError."""
        count_claim(self.registry.hub, self.key, client)
        self.do(learning.ask_back, pupil_id)

    def refresh(self) -> None:
        classroom, why_out = self.live.classroom, self.live.why_gone
        me, role = classroom.find(self.key), "guest"
        step = classroom.step_of(me) if me else 0
        if why_out:
            role = "gone"
        elif classroom.is_teacher(self.key):
            role = "teacher"
        elif me:
            role = "learning" if step < len(classroom.syllabus.places) else "finished"
            role = "playing" if me.table else role
        elif self.role == "teacher" or self.why_out == LINK_REPLACED:
            why_out = LINK_REPLACED
        elif self.key in classroom.removed:
            why_out = learning.REMOVED
        elif claims.claim_by(classroom.claims, self.key):
            why_out = claims.why_out(classroom.claims, self.key)
        elif self.pupil_name or self.why_out == SEAT_GIVEN_BACK:
            why_out = SEAT_GIVEN_BACK
        waiting = claims.waiting(classroom.claims, classroom.pupils)
        listed = classroom.pupils.values() if role == "guest" else ()
        self.publish(
            title=classroom.name,
            syllabus=classroom.syllabus,
            role=role,
            pupil_name=me.name if me else "",
            step=step,
            solved=me is not None and classroom.mark(me, step).solved,
            marks=classroom.marks(me) if me else {},
            roster={pupil.id: pupil.name for pupil in listed},
            free_seats=[pupil.id for pupil in listed if not pupil.key],
            held_step=classroom.held_step,
            room_code=me.table if me else "",
            my_claim=claims.claim_by(tuple(waiting), self.key),
            problem=database_problem(self.registry.hub),
            why_out=why_out,
        )
