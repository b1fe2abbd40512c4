"""The teacher's page."""

from functools import partial
from io import BytesIO

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.classes.syllabus import Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE
from monopoly_panel.ui.classes.access import Returning, TeachersLink
from monopoly_panel.ui.classes.attendance import PROJECTOR, go_to_class
from monopoly_panel.ui.classes.games import Games
from monopoly_panel.ui.classes.lesson_list import LessonList
from monopoly_panel.ui.classes.pace import Pace
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.classes.pupils import Pupils
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment
from monopoly_panel.ui.components.widgets import FileDownload, box, button, file_name, html
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.online.room_rows import kept_until
from monopoly_panel.ui.screen import card
from monopoly_panel.ui.visit import Visit


class Invitation(TeacherSection):
    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")

    def __panel__(self) -> Viewable:
        return card(self.say("Invite"), html(self._link), self.links, Choices(self._buttons))

    @param.depends("links.address")
    def _link(self) -> str:
        return self.links.invitation("class", self.teacher.code)

    @param.depends("teacher.classroom")
    def _buttons(self) -> list[Choice]:
        say, classroom = self.say, self.teacher.classroom
        label = say("Close to newcomers") if classroom.is_open else say("Open to newcomers")
        toggle = Choice(label, self.action(teaching.set_open, not classroom.is_open))
        pardon = Choice(say("Let removed pupils back"), self.action(teaching.pardon))
        return [toggle, pardon] if classroom.removed else [toggle]


class ClassSettings(TeacherSection):
    """Downloads the marks, adds lessons, and deletes the class."""

    asking: param.Selector[str] = param.Selector(
        objects=["", "lessons", "delete"], doc="What waits to be confirmed, if anything."
    )

    def __init__(self, screen: ClassPage) -> None:
        super().__init__(screen)
        self._lessons = LessonList(self.visit, suggests=False)

    def __panel__(self) -> Viewable:
        say, teacher = self.say, self.teacher
        marks = FileDownload(
            "download",
            label=say("Download marks"),
            filename=file_name(teacher.title, ".csv"),
            callback=lambda: BytesIO(teacher.marks_file(say)),
        )
        lessons = box("", objects=self._lesson_list, visible=self.param.asking.rx() == "lessons")
        return card(
            say("This class"), marks, Fragment(self._words), lessons, Choices(self._buttons)
        )

    def poll(self) -> None:
        self._lessons.poll()

    @param.depends("asking")
    def _lesson_list(self) -> list[LessonList]:
        return [self._lessons] if self.asking == "lessons" else []

    @param.depends("asking", "teacher.expires")
    def _words(self) -> str:
        if self.asking == "delete":
            words = self.say("Delete the class, with every name and mark? This cannot be undone.")
            return markup.text(words, "warning")
        return markup.text(kept_until(self.say, self.teacher.expires), "muted")

    @param.depends("asking")
    def _buttons(self) -> list[Choice]:
        say, cancel = self.say, Choice(self.say("Cancel"), self.setter(asking=""))
        if self.asking == "delete":
            return [Choice(say("Yes, delete"), self._delete, style="danger"), cancel]
        if self.asking == "lessons":
            return [Choice(say("Add them"), self._add_lessons, style="primary"), cancel]
        return [
            Choice(say("Add lessons"), self.setter(asking="lessons")),
            Choice(say("Delete the class"), self.setter(asking="delete"), style="danger"),
        ]

    def _add_lessons(self) -> None:
        old, self.asking = self.teacher.syllabus, ""
        read_lessons = self._lessons.reader(old.board)

        def lengthen() -> Syllabus:
            return Syllabus(old.board, [*old.set_lessons, *read_lessons()])

        def finish(syllabus: Syllabus) -> None:
            if self.action(teaching.set_lessons, syllabus)():
                self._lessons.clear()
            else:
                self.asking = "lessons"

        def refuse(error: RefusalError) -> None:
            self.screen.refuse(error)
            self.asking = "lessons"

        self.page.compute(lengthen, finish, refuse)

    def _delete(self) -> None:
        if self.screen.attempt(self.teacher.delete):
            self.visit.go("teach", registry=self.teacher.registry)


class TeacherScreen(ClassPage):
    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says which step is shown.")

    model_class = TeacherModel

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        super().__init__(visit, loaded)
        self.pace, self._settings, self._links = Pace(self), ClassSettings(self), Links(visit)

    def __panel__(self) -> Viewable:
        say, visit, membership = self.say, self.visit, self.membership
        heading = self.heading(membership.title, self.link("teach", registry=membership.registry))
        to_projector = partial(go_to_class, visit, membership, PROJECTOR)
        link = TeachersLink(self, links=self._links)
        heading.insert(1, button(say("Projector"), to_projector))
        heading.insert(1, button(say("Teacher's link"), link.reveal))
        pace = card(say("Pace"), self.pace, Fragment(self._step, style=CLASS_STYLE))
        return box(
            "page",
            heading,
            self.warning(),
            link,
            Returning(self),
            box("columns", Invitation(self, links=self._links), pace),
            Pupils(self),
            box("columns", Games(self, pace=self.pace), self._settings),
        )

    def poll(self) -> None:
        self._settings.poll()
        self._links.poll()

    @param.depends("pace.step", "membership.classroom")
    def _step(self) -> str:
        return self.pace.step_html(with_answers=True)
