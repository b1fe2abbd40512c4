"""The teacher's own way back into her class, and her pupils'."""

from functools import partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.classes import teaching
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.section import TeacherSection
from monopoly_panel.ui.components import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.online.claims import request_number
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.screen import card


class TeachersLink(TeacherSection):
    """The link shows only when she asks for it, as her screen may be on the wall."""

    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")
    key = param.String(doc="The link's, while it is shown.")
    is_asking = param.Boolean(doc="Whether replacing the link waits to be confirmed.")

    def __panel__(self) -> Viewable:
        content = (
            html(self._words, "flow"),
            Choices(self._buttons, visible=self.param.key.rx.bool()),
        )
        return box("panel", *content, visible=self._is_open)

    def reveal(self) -> None:
        def make_link() -> None:
            self.key = self.teacher.link(self.visit.device.secret)

        self.screen.attempt(make_link)

    @param.depends("key", "teacher.classroom")
    def _is_open(self) -> bool:
        return bool(self.key) or not self.teacher.classroom.links

    @param.depends("key", "links.address")
    def _words(self) -> str:
        say = self.say
        if not self.key:
            return markup.text(
                say(
                    "Before the projector is on, press Teacher's link and keep that link. It opens"
                    " this class on any other device, even if this browser forgets you."
                ),
                "warning",
            )
        lead = say(
            "Whoever opens this link teaches this class, and sees every mark. Keep it somewhere"
            " safe, or give it to a colleague. Do not show it to pupils."
        )
        return markup.text(lead) + self.links.private(f"class={self.teacher.code}&key={self.key}")

    @param.depends("is_asking")
    def _buttons(self) -> list[Choice]:
        say = self.say
        if not self.is_asking:
            hide = Choice(say("Hide the link"), self.setter(key=""), style="primary")
            return [hide, Choice(say("Replace the link"), self.setter(is_asking=True))]
        keep, remove = (partial(self._replace, others) for others in (False, True))
        return [
            Choice(say("Replace it"), keep, style="noted", note=say("those who have used it stay")),
            Choice(say("Replace it, and remove those who used it"), remove, style="danger"),
            Choice(say("Cancel"), self.setter(is_asking=False)),
        ]

    def _replace(self, removes_others: bool) -> None:
        self.is_asking = False
        if self.action(teaching.replace_links, removes_others)():
            self.reveal()


class Returning(TeacherSection):
    """The pupils who ask to be let back in."""

    def __panel__(self) -> Viewable:
        rows = Choices(self._let_all_in), Choices(self._rows)
        view = card(self.say("Waiting to get back in"), *rows)
        view.visible = self.teacher.param.waiting.rx.bool()
        return view

    @param.depends("teacher.waiting", "teacher.away")
    def _let_all_in(self) -> list[Choice]:
        claims = self.teacher.undisputed()
        # The stamp keeps a press from letting in someone whom she has not seen in the list.
        stamp = " ".join(str(claim.number) for claim in claims)
        label, let_in = self.say("Let them all in"), self.action(teaching.let_in, claims)
        note = self.say("Pupils: {count}", count=len(claims))
        if len(claims) < len(self.teacher.waiting):
            note = self.say("except those marked in red")
        return (
            [Choice(label, let_in, "", "primary noted", stamp=stamp, note=note)] if claims else []
        )

    @param.depends("teacher.waiting", "teacher.away", "teacher.classroom")
    def _rows(self) -> list[Choice]:
        undisputed = self.teacher.undisputed()
        claims = sorted(self.teacher.waiting, key=lambda claim: claim in undisputed)
        return [button for claim in claims for button in self._answers(claim, claim in undisputed)]

    def _answers(self, claim: Claim, is_undisputed: bool) -> list[Choice]:
        say, name = self.say, self.name_of(self.teacher.classroom.pupils[claim.member])
        doubt = say("Another phone has this name too. Ask the pupil for their number.")
        detail = " · ".join([request_number(say, claim), *([] if is_undisputed else [doubt])])
        row = Row(str(claim.number), name, detail, "" if is_undisputed else "var(--warning)")
        answers = {
            say("Let in"): self.action(teaching.let_in, [claim]),
            say("Refuse"): self.action(teaching.turn_away, claim),
        }
        return [
            Choice(label, run, key=f"{label} {claim.number}", full_name=f"{label}: {name}", row=row)
            for label, run in answers.items()
        ]
