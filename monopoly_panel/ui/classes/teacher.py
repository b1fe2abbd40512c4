"""The teacher's page."""

from datetime import date
from io import BytesIO

import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.classes.report import report_on, sittings
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import CLASS_STYLE, source
from monopoly_panel.ui.classes.access import Returning, TeachersLink
from monopoly_panel.ui.classes.attendance import PROJECTOR
from monopoly_panel.ui.classes.games import Games
from monopoly_panel.ui.classes.lessons import SetLessons
from monopoly_panel.ui.classes.pace import Pace, WrongAnswers
from monopoly_panel.ui.classes.pages import ClassPage
from monopoly_panel.ui.classes.pupils import Pupils
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Fragment, OpenWindow
from monopoly_panel.ui.components.widgets import FileDownload, Picker, box, button, file_name, html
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
    """Downloads the marks and the report, and deletes the class."""

    day = param.CalendarDate(doc="The sitting that the report is of, or None for the latest.")
    is_whole = param.Boolean(doc="Whether the report is of all sittings instead.")
    is_asking = param.Boolean(doc="Whether deleting waits to be confirmed.")

    def __panel__(self) -> Viewable:
        say, teacher = self.say, self.teacher
        marks = FileDownload(
            "download",
            label=say("Download marks"),
            filename=file_name(teacher.title, ".csv"),
            callback=lambda: BytesIO(teacher.marks_file(say)),
        )
        report = FileDownload(
            "download",
            label=say("Download a report to print"),
            filename=file_name(teacher.title, ".html"),
            callback=lambda: BytesIO(self._report().encode()),
        )
        days = Picker(say("Report on"), self._pick_day, offered=self._days)
        words, buttons = Fragment(self._words), Choices(self._buttons)
        return card(say("This class"), days, report, marks, words, buttons)

    @param.depends("teacher.classroom", "day", "is_whole")
    def _days(self) -> tuple[dict[str, date | None], date | None]:
        days = sittings(self.teacher.classroom)
        options: dict[str, date | None] = {self.say.date(time): day for day, time in days.items()}
        if len(days) < 2:
            return {}, None
        chosen = self.day if self.day in days else next(iter(days))
        return options | {self.say("Every sitting"): None}, None if self.is_whole else chosen

    def _pick_day(self, day: date | None) -> None:
        self.param.update(day=day, is_whole=day is None)

    def _report(self) -> str:
        classroom, (_, day) = self.teacher.live.classroom, self._days()
        times = sittings(classroom)
        days = [times[day]] if day in times else sorted(times.values())
        return markup.render(
            "class_report",
            self.say,
            title=classroom.name,
            days=" – ".join(dict.fromkeys(map(self.say.date, days[:1] + days[-1:]))),
            report=report_on(self.say, classroom, day),
            style=Markup(source("learn/handout.css", "classes/report.css")),
        )

    @param.depends("is_asking", "teacher.expires")
    def _words(self) -> str:
        if self.is_asking:
            words = self.say("Delete the class, with every name and mark? This cannot be undone.")
            return markup.text(words, "warning")
        return markup.text(kept_until(self.say, self.teacher.expires), "muted")

    @param.depends("is_asking")
    def _buttons(self) -> list[Choice]:
        say = self.say
        if self.is_asking:
            cancel = Choice(say("Cancel"), self.setter(is_asking=False))
            return [Choice(say("Yes, delete"), self._delete, style="danger"), cancel]
        return [Choice(say("Delete the class"), self.setter(is_asking=True), style="danger")]

    def _delete(self) -> None:
        if self.screen.attempt(self.teacher.delete):
            self.visit.go("teach", registry=self.teacher.registry)


class TeacherScreen(ClassPage):
    pace = param.ClassSelector(class_=Pace, allow_None=NoNone, doc="It says which step is shown.")

    model_class = TeacherModel

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        super().__init__(visit, loaded)
        self.pace, self._lessons, self._links = Pace(self), SetLessons(self), Links(visit)

    def __panel__(self) -> Viewable:
        say, membership, pace = self.say, self.membership, self.pace
        heading = self.heading(membership.title, self.link("teach", registry=membership.registry))
        link, query = (
            TeachersLink(self, links=self._links),
            f"class={membership.code}&view={PROJECTOR}",
        )
        heading.insert(1, OpenWindow(label=say("Projector"), query=query))
        heading.insert(1, button(say("Teacher's link"), link.reveal))
        heading.insert(1, Choices(self._privacy))
        step = Fragment(self._step, style=CLASS_STYLE)
        return box(
            "page",
            heading,
            self.warning(),
            self._lessons.news(),
            link,
            Returning(self),
            box(
                "columns",
                Invitation(self, links=self._links),
                card(say("Pace"), pace, step, WrongAnswers(self, pace=pace)),
            ),
            Pupils(self, pace),
            box("columns", Games(self, pace=pace), box("", self._lessons, ClassSettings(self))),
        )

    def poll(self) -> None:
        self._lessons.poll()
        self._links.poll()

    @param.depends("pace.shows_answers", "membership.classroom")
    def _privacy(self) -> list[Choice]:
        """Her screen may be mirrored on the wall."""
        say, pace = self.say, self.pace
        label = say("Hide answers here") if pace.shows_answers else say("Show answers here")
        answers = Choice(label, pace.setter(shows_answers=not pace.shows_answers), key="answers")
        return [answers, pace.names_button()]

    @param.depends("pace.picked", "pace.shows_answers", "membership.classroom", "membership.away")
    def _step(self) -> str:
        return self.pace.step_html()
