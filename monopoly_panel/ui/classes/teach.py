"""Teach a class: the teacher's classes, and a new one."""

from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.background import in_turn
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.storage.items import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.lesson_list import DraftError, LessonList, mend_button
from monopoly_panel.ui.components import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, button, html, text_field
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import BoardPicker, Screen, card
from monopoly_panel.ui.visit import Visit


async def load_teach(_visit: Visit, _address: Address, _progress: Progress) -> Place:
    return Place("teach", {"registry": ClassRegistry(await shared_hub())})


class TeachScreen(Screen):
    classes = param.List(item_type=dict, doc="A summary of each class that this visitor teaches.")
    mistake = param.ClassSelector(class_=DraftError, doc="Why a ticked lesson could not be set.")
    class_name = param.String(doc="The new class's, as it was typed.")

    def __init__(self, visit: Visit, registry: ClassRegistry) -> None:
        super().__init__(visit)
        self._registry, self._is_starting = registry, False
        self._lessons = LessonList(visit, suggests=True)
        self.page.compute(partial(registry.taught_by, visit.key), partial(setattr, self, "classes"))

    def __panel__(self) -> Viewable:
        say = self.say
        name = text_field(
            self.param.class_name, label=say("Class name"), placeholder=say("optional")
        )
        lead = say("Pupils join on their phones with one QR code, and you see every answer.")
        my_classes = card(say("My classes"), Choices(self._continue_buttons))
        my_classes.visible = self.param.classes.rx.bool()
        return box(
            "page narrow",
            self.heading(say("Teach a class")),
            my_classes,
            card(
                say("A new class"),
                html(markup.text(lead)),
                box("pair", name, BoardPicker(self.visit)),
            ),
            card(say("Lessons"), self._lessons, button(say("Make a lesson"), self.link("maker"))),
            Choices(self._buttons, "start"),
        )

    def poll(self) -> None:
        self._lessons.poll()

    @param.depends("classes")
    def _continue_buttons(self) -> list[Choice]:
        return [*map(self._continue_button, self.classes)]

    def _continue_button(self, summary: Json) -> Choice:
        code, label = summary["code"], self.say("Continue")
        detail = f"{code} · " + self.say("Pupils: {count}", count=summary["pupils"])
        detail += " · " + self.say("kept until {date}", date=self.say.date(summary["expires"]))
        return Choice(
            label,
            partial(self.visit.go_to_address, {"class": code}),
            key=code,
            full_name=f"{label}: {summary['name']}",
            row=Row(code, summary["name"], detail, "var(--gold)"),
        )

    @param.depends("mistake")
    def _buttons(self) -> list[Choice]:
        start = Choice(
            self.say("Start class"), self._start, style="" if self.mistake else "primary"
        )
        return [*mend_button(self.visit, self.mistake), start]

    def _start(self) -> None:
        if not self._is_starting:
            self._is_starting = True
            self.visit.go_to(self._load_new_class)

    async def _load_new_class(self, _progress: Progress) -> Place:
        visit, name = self.visit, self.class_name.strip() or self.say("Monopoly class")
        registry, board = self._registry, visit.board
        try:
            lessons = await in_turn(self._lessons.reader(board))
            live = await registry.start(visit.key, visit.page.client, name, board, lessons)
        except RefusalError as error:
            self._is_starting = False
            mistake = error if isinstance(error, DraftError) else None
            self.page.run(partial(setattr, self, "mistake", mistake))
            raise RefusalError(error.told) from None
        membership = ClassModel(registry, live, visit.key)
        return Place("class", {"code": membership.code, "membership": membership})
