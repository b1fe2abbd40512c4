"""What the pages of a class share, and the way in."""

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

    def __init__(self, visit: Visit, loaded: ClassModel, view: str = "") -> None:
        self._attendance = Attendance(visit, loaded, view, self.model_class)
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

    listed = param.List(item_type=int, doc="The pupils that can be asked for, by their ids.")

    def __panel__(self) -> Viewable:
        say, visit, membership = self.say, self.visit, self.membership
        lead = say("Type the name that your teacher knows you by. Your teacher sees your answers.")
        # The name that this phone had here may have been changed since, or removed.
        last_name = "" if visit.recalled("class") == membership.code else visit.recalled("name")
        name = Prompt(self._join, label=say("Your name"), action=say("Join"), value=last_name)
        has_asked = membership.param.my_claim.rx.bool()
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
                self.listed = [namesake.id] if namesake else []

    def _list_absent(self) -> None:
        live = self.membership.live
        pupils = live.classroom.pupils.values()
        self.listed = [pupil.id for pupil in pupils if pupil.key not in live.present]
        nobody = Message("Everyone in the class is here already. Type your name above.")
        self.refusal = None if self.listed else nobody

    @property
    def _names(self) -> dict[int, str]:
        roster, offered = self.membership.roster, {*self.listed, *self.membership.free_seats}
        ids = sorted(offered & roster.keys(), key=lambda pupil_id: roster[pupil_id].casefold())
        return {pupil_id: roster[pupil_id] for pupil_id in ids}

    @param.depends("listed", "membership.my_claim", "membership.roster", "membership.free_seats")
    def _words(self) -> str:
        say, claim = self.say, self.membership.my_claim
        if claim is None or not (name := self.membership.roster.get(claim.member)):
            return markup.text(say("Pick your name") * bool(self._names), tag="h2")
        wait = say("{player}, your teacher will let you in. Keep this page open.", player=name)
        return markup.text(request_number(say, claim), tag="h2") + markup.text(wait)

    @param.depends("listed", "membership.my_claim", "membership.roster", "membership.free_seats")
    def _buttons(self) -> list[Choice]:
        say, membership = self.say, self.membership
        if membership.my_claim:
            return [Choice(say("Cancel"), partial(self.attempt, membership.do, learning.withdraw))]

        def pick(pupil_id: int, name: str) -> Choice:
            if pupil_id in membership.free_seats:
                return Choice(name, partial(self._join, name), style="primary", key=str(pupil_id))
            ask = partial(self.attempt, membership.ask_back, pupil_id, self.page.client)
            return Choice(name, ask, key=str(pupil_id))

        names = [pick(*pupil) for pupil in self._names.items()]
        returning = Choice(say("I was in this class before"), self._list_absent)
        return names + [returning] * bool(membership.roster and not self.listed)
