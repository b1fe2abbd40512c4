"""The teacher's page."""

from collections.abc import Callable
from functools import partial

import param

from monopoly_panel.background import in_background
from monopoly_panel.classes import teaching
from monopoly_panel.classes.classroom import MAX_PUPILS
from monopoly_panel.classes.syllabus import SetLesson
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.desk import CLASS_STYLE, Desk
from monopoly_panel.ui.classes.games import Games
from monopoly_panel.ui.classes.grid import Grid
from monopoly_panel.ui.classes.lesson_list import LessonList
from monopoly_panel.ui.classes.pupil_card import PupilCard
from monopoly_panel.ui.classes.ways import PROJECTOR, go_in
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.download import Download, File, file_name
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import box, button, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.online.invite import invite
from monopoly_panel.ui.screen import section
from monopoly_panel.ui.visit import Visit


class TeacherScreen(Desk):
    asking = param.String(constant=True, doc="lessons or delete, while that is open.")

    def __init__(self, visit: Visit, membership: ClassModel) -> None:
        super().__init__(visit, membership)
        say = self.say
        self.card, games = self.adopt(PupilCard(self)), self.adopt(Games(self))
        self._lessons = self.adopt(LessonList(visit, suggests=False))
        self._grid, self._step = Grid(say, self.card.pick), Fragment(style=CLASS_STYLE)
        self._count, self._keeping = Fragment(), Fragment()
        self._door, self._upkeep, self._adding = Choices(), Choices(), box("")
        link = html(invite(visit, "class", membership.code))
        marks = Download(say("Download marks"), self._marks_file)
        top = self.heading(membership.title, partial(visit.go_to, {"screen": "teach"}))
        top.insert(1, button(say("Projector"), partial(go_in, visit, membership, PROJECTOR)))
        pupils = box("inline", self._grid, self.card.layout)
        self.layout = box(
            "page",
            top,
            self.warning,
            box(
                "columns",
                section(say("Invite"), link, self._door),
                section(say("Pace"), self.pace, self._step),
            ),
            section(say("Pupils"), self._count, pupils),
            box(
                "columns",
                games.layout,
                section(say("This class"), marks, self._keeping, self._adding, self._upkeep),
            ),
        )

    @follows("teacher.classroom", "teacher.away", "teacher.stuck", "card.picked")
    def _draw_grid(self) -> None:
        say, teacher = self.say, self.teacher
        self._grid.draw(teacher, self.card.picked)
        words = say("Nobody has joined yet. There is room for {most}.", most=MAX_PUPILS)
        if total := len(teacher.classroom.pupils):
            here = total - len(teacher.away)
            words = say(
                "{count} of {total} are here. Press a name for more.", count=here, total=total
            )
        self._count.put(markup=markup.text(words, "muted"))

    @follows("at", "teacher.classroom")
    def _draw_step(self) -> None:
        self._step.put(markup=self.step_html(with_answers=True))

    @follows("teacher.classroom")
    def _draw_door(self) -> None:
        say, classroom = self.say, self.teacher.classroom
        label = say("Close to newcomers") if classroom.is_open else say("Open to newcomers")
        door = Choice(label, self.doing(teaching.set_open, not classroom.is_open))
        pardon = Choice(say("Let removed pupils back"), self.doing(teaching.pardon))
        self._door.offer([door, *[pardon] * bool(classroom.removed)])

    @follows("asking", "teacher.days_left")
    def _draw_upkeep(self) -> None:
        say, ask = self.say, partial(self.publish, asking="")
        words = say(
            "Unless it is used, this class is deleted in {count} days."
            " Only this browser can open it as its teacher.",
            count=self.teacher.days_left,
        )
        buttons = [
            Choice(say("Add lessons"), partial(ask, asking="lessons")),
            Choice(say("Delete the class"), partial(ask, asking="delete"), style="danger"),
        ]
        if self.asking == "delete":
            words = say("Delete the class, with every name and mark? This cannot be undone.")
            buttons = [Choice(say("Yes, delete"), self._delete, style="danger")]
        elif self.asking:
            buttons = [Choice(say("Add them"), self._add_lessons, style="primary")]
        self._keeping.put(
            markup=markup.text(words, "warning" if self.asking == "delete" else "muted")
        )
        self._adding.param.update(
            objects=[self._lessons.layout] * (self.asking == "lessons"),
            visible=self.asking == "lessons",
        )
        self._upkeep.offer([*buttons, *[Choice(say("Cancel"), ask)] * bool(self.asking)])

    def _marks_file(self) -> File:
        return file_name(self.membership.title, ".csv"), self.teacher.marks_file(self.say)

    def _add_lessons(self) -> object:
        work = self._lessons.work(self.membership.syllabus.board)
        self.publish(asking="")
        return self._add(work)

    async def _add(self, work: Callable[[], list[SetLesson]]) -> None:
        try:
            added = await in_background(work)
            self.teacher.do(teaching.set_lessons, await self.teacher.longer_syllabus(added))
        except RefusalError as error:
            self.publish(refusal=error.told, asking="lessons")
        else:
            self.publish(refusal=None)
            self.visit.host.run(self._lessons.clear)

    def _delete(self) -> None:
        with self.showing_refusal():
            self.teacher.delete()
            self.visit.go_to({"screen": "teach"})
