"""What a pupil sees outside a lesson or a game."""

from contextlib import suppress
from functools import partial
from typing import ClassVar

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import learning
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.attendance import Attendance
from monopoly_panel.ui.components import Choice, Choices, Prompt
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.online.claims import request_number
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit


class NoClassScreen(Screen):
    def __init__(self, visit: Visit, code: str, problem: Message | None) -> None:
        super().__init__(visit, refusal=problem)
        self._code = code

    def __panel__(self) -> Viewable:
        say = self.say
        code = Prompt(self._try, label=say("Class code"), action=say("Try again"), value=self._code)
        return box(
            "page narrow",
            self.heading(say("Join a class")),
            html(markup.text(say.reason(self.refusal), "banner warning")),
            box("panel", code),
        )

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"class": self._code}

    def _try(self, code: str) -> None:
        self.visit.go_to_address({"class": code})


class ClassPage(Screen):
    """A screen of a class that is no table."""

    membership = param.ClassSelector(class_=ClassModel, allow_None=NoNone, doc="This screen's own.")

    model_class: ClassVar[type[ClassModel]] = ClassModel
    view: ClassVar[str] = ""

    def __init__(self, visit: Visit, loaded: ClassModel) -> None:
        self._attendance = Attendance(visit, loaded, self.view, self.model_class)
        super().__init__(visit, membership=self._attendance.membership)
        self.follow(self._attendance)

    @param.depends()
    def address(self) -> dict[str, str]:
        return self._attendance.address

    def warning(self) -> Viewable:
        membership = self.membership.param
        return self.banner(membership.problem, self.param.refusal, membership.why_out)

    def small_page(self, *children: Viewable) -> Viewable:
        heading = self.heading(self.membership.title)
        return box("page narrow", heading, self.warning(), box("panel", *children))


class JoinScreen(ClassPage):
    """A newcomer types a name. A pupil on a device that the class does not know picks theirs."""

    names = param.Dict({}, doc="The names that can be picked, by pupil id.")

    def __panel__(self) -> Viewable:
        say, last_name = self.say, self.visit.recalled("name")
        lead = say("Type the name that your teacher knows you by. Your teacher sees your answers.")
        name = Prompt(self._join, label=say("Your name"), action=say("Join"), value=last_name)
        has_asked = self.membership.param.my_claim.rx.bool()
        return self.small_page(
            box("", html(markup.text(lead)), name, visible=has_asked.rx.not_()),
            html(self._words, "flow"),
            Choices(self._buttons),
            html(markup.text(say("If you teach this class, open your Teacher's link."), "muted")),
        )

    def _join(self, name: str) -> None:
        if not self.attempt(self.membership.do, learning.join, name):
            with suppress(RefusalError):
                _, namesake = learning.read_name(self.membership.live.classroom, "", name)
                self.names = {namesake.id: namesake.name} if namesake else {}

    @param.depends("membership.pupil_name", watch=True)
    def _remember_class(self) -> None:
        self.visit.remember("name", self.membership.pupil_name)
        self.visit.remember("class", self.membership.code)

    def _list_absent(self) -> None:
        live = self.membership.live
        pupils = sorted(live.classroom.pupils.values(), key=lambda pupil: pupil.name.casefold())
        self.names = {pupil.id: pupil.name for pupil in pupils if pupil.key not in live.present}
        nobody = Message("Everyone in the class is here already. Type your name above.")
        self.refusal = None if self.names else nobody

    @param.depends("names", "membership.my_claim")
    def _words(self) -> str:
        say = self.say
        if (claim := self.membership.my_claim) is None:
            return markup.text(say("Pick your name") * bool(self.names), tag="h2")
        name = self.membership.live.classroom.pupils[claim.member].name
        wait = say("{player}, your teacher will let you in. Keep this page open.", player=name)
        return markup.text(request_number(say, claim), tag="h2") + markup.text(wait)

    @param.depends("names", "membership.my_claim")
    def _buttons(self) -> list[Choice]:
        say, membership = self.say, self.membership
        if membership.my_claim:
            return [Choice(say("Cancel"), partial(self.attempt, membership.do, learning.withdraw))]
        ask = partial(self.attempt, membership.ask_back)
        names = [
            Choice(name, partial(ask, pupil_id, self.page.client), key=str(pupil_id))
            for pupil_id, name in self.names.items()
        ]
        returning = Choice(say("I was in this class before"), self._list_absent)
        return names or [returning] * bool(membership.live.classroom.pupils)


class WaitingScreen(ClassPage):
    """After the last step, or at a table that is gone."""

    def __panel__(self) -> Viewable:
        return self.small_page(html(self._progress, "flow"), Choices(self._buttons))

    def _unsolved_steps(self) -> list[int]:
        membership = self.membership
        pupil = membership.live.classroom.find(membership.key)
        steps = range(len(membership.syllabus.places))
        return [step for step in steps if not (pupil and pupil.mark(step).solved)]

    @param.depends("membership.pupil_name", "membership.step")
    def _progress(self) -> str:
        say, total = self.say, len(self.membership.syllabus.places)
        done = say(
            "{player}, you have done {count} of {total} steps.",
            player=self.membership.pupil_name,
            count=total - len(self._unsolved_steps()),
            total=total,
        )
        wait = say("Keep this page open. Your teacher says what comes next.")
        return markup.text(done, tag="h2") + markup.text(wait)

    @param.depends("membership.role", "membership.step")
    def _buttons(self) -> list[Choice]:
        if self.membership.role != "finished":
            return []
        say, go_to = self.say, partial(self.attempt, self.membership.do, learning.move_to)
        skipped = [
            Choice(say("Do a skipped step"), partial(go_to, step), style="primary")
            for step in self._unsolved_steps()[:1]
        ]
        return [*skipped, Choice(say("Look at the steps again"), partial(go_to, 0))]
