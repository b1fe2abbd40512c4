"""Teach a class: the teacher's classes, and a new one."""

from functools import partial

import panel as pn

from monopoly_panel.background import in_background
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.model import shown
from monopoly_panel.storage.room_store import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.lesson_list import LessonList
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, button, html, styled, typed_in
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.screen import Screen, board_picker, section
from monopoly_panel.ui.visit import Visit


class TeachScreen(Screen):
    classes: list[Json] = shown("Those that this visitor teaches.", ())

    def __init__(self, visit: Visit, school: ClassRegistry) -> None:
        super().__init__(visit, address={"screen": "teach"})
        say, self._school, self._is_starting = self.say, school, False
        self._lessons = self.adopt(LessonList(visit, suggests=True))
        self._name = styled(
            pn.widgets.TextInput, label=say("Class name"), placeholder=say("optional")
        )
        self._list = Choices()
        self._mine = section(say("My classes"), self._list)
        lead = say("Pupils join on their phones with one QR code, and you see every answer.")
        self.layout = box(
            "page narrow",
            self.heading(say("Teach a class")),
            self._mine,
            section(
                say("A new class"),
                html(markup.text(lead)),
                box("pair", self._name, board_picker(visit)),
            ),
            section(
                say("Lessons"),
                self._lessons.layout,
                button(say("Make a lesson"), self.link("maker")),
            ),
            Choices(
                [Choice(say("Start class"), self._start, style="primary")], css_classes=["start"]
            ),
        )

    def open(self, host: Host) -> None:
        super().open(host)
        host.run(self._find_classes)

    async def _find_classes(self) -> None:
        self.publish(classes=await self._school.taught_by(self.visit.key))

    @follows("classes")
    def _draw_classes(self) -> None:
        self._list.offer(map(self._way_back, self.classes))
        self._mine.visible = bool(self.classes)

    def _way_back(self, listed: Json) -> Choice:
        code, label = listed["code"], self.say("Continue")
        detail = f"{code} · " + self.say("Pupils: {count}", count=listed["pupils"])
        return Choice(
            label,
            partial(self.visit.go_to, {"class": code}),
            key=code,
            full_name=f"{label}: {listed['name']}",
            row=Row(code, listed["name"], detail, "var(--gold)"),
        )

    def _start(self) -> None:
        if not self._is_starting:
            self._is_starting = True
            self.visit.go_by(self._find_new_class)

    async def _find_new_class(self, _progress: Progress) -> Route:
        visit, name = self.visit, typed_in(self._name).strip() or self.say("Monopoly class")
        try:
            lessons = await in_background(self._lessons.work(visit.board))
            live = await self._school.start(
                visit.key, visit.host.client, name, visit.board, lessons
            )
        except RefusalError as error:
            self._is_starting = False
            raise RefusalError(error.told) from None
        membership = ClassModel(self._school, live, visit.key)
        return Route("class", {"code": membership.code, "membership": membership})
