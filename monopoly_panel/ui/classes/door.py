"""What a pupil sees outside a lesson or a game."""

from functools import partial

from monopoly_panel.classes import learning
from monopoly_panel.messages import Message
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.ui import markup
from monopoly_panel.ui.classes.ways import Attendance
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.prompt import Prompt
from monopoly_panel.ui.components.widgets import box, html, set_html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit

TYPED = 200  # the class itself refuses what is too long, and says why


class ClosedDoor(Screen):
    def __init__(self, visit: Visit, code: str, problem: Message | None) -> None:
        super().__init__(visit, address={"class": code})
        say = self.say
        again = Prompt(say("Class code"), say("Try again"), TYPED, self._try)
        again.ask("", code)
        self.layout = box(
            "page narrow",
            self.heading(say("Join a class")),
            html(markup.text(say.reason(problem), "banner warning")),
            box("panel", again),
        )

    def _try(self, code: str) -> None:
        self.visit.go_to({"class": code})


class ClassPage(Screen):
    """A screen of a class that is no table."""

    def __init__(self, visit: Visit, membership: ClassModel, view: str = "") -> None:
        super().__init__(visit)
        self.membership, self.warning = membership, html(classes="pinned")
        self.publish(address=self.adopt(Attendance(visit, membership, view)).address)

    @follows("membership.problem", "membership.why_out", "refusal")
    def _draw_warning(self) -> None:
        reason = self.membership.problem or self.refusal or self.membership.why_out
        set_html(self.warning, markup.text(self.say.reason(reason), "banner warning"))


class JoinScreen(ClassPage):
    def __init__(self, visit: Visit, membership: ClassModel) -> None:
        super().__init__(visit, membership)
        say = self.say
        name = Prompt(say("Your name"), say("Join"), TYPED, self._join)
        name.ask("", visit.remembered("name"))
        lead = say("Type the name that your teacher knows you by. Your teacher sees your answers.")
        self.layout = box(
            "page narrow",
            self.heading(membership.title),
            self.warning,
            box("panel", html(markup.text(lead)), name),
        )

    def _join(self, typed: str) -> None:
        with self.showing_refusal():
            self.membership.do(learning.join, typed)
            self.visit.remember("name", self.membership.pupil_name)
            self.visit.remember("class", self.membership.code)


class WaitingScreen(ClassPage):
    """After the last step, or at a table that is gone."""

    def __init__(self, visit: Visit, membership: ClassModel) -> None:
        super().__init__(visit, membership)
        self._words, self._ways = html(classes="flow"), Choices()
        self.layout = box(
            "page narrow",
            self.heading(membership.title),
            self.warning,
            box("panel", self._words, self._ways),
        )

    @follows("membership.pupil_name", "membership.at")
    def _draw_progress(self) -> None:
        say, membership = self.say, self.membership
        if not (me := membership.live.classroom.find(membership.key)):
            return
        steps = range(len(membership.syllabus.places))
        left = [at for at in steps if not me.mark(at).solved]
        done = say(
            "{player}, you have done {count} of {total} steps.",
            player=me.name,
            count=len(steps) - len(left),
            total=len(steps),
        )
        wait = say("Keep this page open. Your teacher says what comes next.")
        set_html(self._words, markup.text(done, tag="h2") + markup.text(wait))
        ways = [Choice(say("Look at the steps again"), partial(self._go_to, 0))]
        if left:
            ways.insert(
                0, Choice(say("Do a skipped step"), partial(self._go_to, left[0]), style="primary")
            )
        self._ways.offer(ways * (membership.role == "finished"))

    def _go_to(self, at: int) -> None:
        with self.showing_refusal():
            self.membership.do(learning.move_to, at)
