"""Use another device: a link that makes another browser the same person."""

from functools import partial

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Prompt
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.routes import Address, Place, address_in
from monopoly_panel.ui.screen import Screen, card
from monopoly_panel.ui.visit import Visit

LINKED = Message("This device now has the same games, rooms and classes as your other one.")
REPLACED = Message("The old link no longer works. This is your new one.")
OTHERS_SIGNED_OUT = Message(
    "Your other devices are signed out. Open this new link on those that you still use."
)


async def load_link(visit: Visit, address: Address, progress: Progress) -> Place:
    """A browser with nothing of its own is asked nothing."""
    try:
        if visit.device.person_behind(link := address["key"]) == visit.key:
            return Place("home")
        if await visit.device.has_things():
            return Place("link", {"link": link})
        return await _follow(visit, link, progress)
    except RefusalError as error:
        return Place("devices", {"refusal": error.reason, "typed": address["key"]})


async def _follow(visit: Visit, link: str, _progress: Progress) -> Place:
    await visit.device.follow(link)
    visit.recognise()
    visit.page.run(partial(visit.tell, LINKED))
    return Place("home")


class JoinDevicesScreen(Screen):
    def __init__(self, visit: Visit, link: str) -> None:
        super().__init__(visit)
        self._link = link

    def __panel__(self) -> Viewable:
        say, visit = self.say, self.visit
        question = say(
            "This browser has games, rooms or classes of its own. Join them to those of the link?"
            " Nothing is lost, and both devices will have all of them."
        )
        caution = say("Do this only if the link is yours. It cannot be undone.")
        join = partial(visit.go_to, partial(_follow, visit, self._link))
        buttons = [
            Choice(say("Join them"), join, style="primary"),
            Choice(say("Cancel"), self.link("home")),
        ]
        words = html(markup.text(question) + markup.text(caution, "muted"), "flow")
        heading = self.heading(say("Use another device"))
        return box("page narrow", heading, box("panel", words, Choices(buttons)))

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"screen": "devices"}


class DevicesScreen(Screen):
    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")
    key = param.String(doc="That of this person's link.")
    typed = param.String(doc="A code from another device that did not work.")
    is_asking = param.Boolean(doc="Whether replacing the link waits to be confirmed.")

    def __init__(self, visit: Visit, refusal: Message | None = None, typed: str = "") -> None:
        super().__init__(visit, links=Links(visit), typed=typed[:200])
        self.attempt(self._make_link)
        self.refusal = refusal or self.refusal

    def __panel__(self) -> Viewable:
        say = self.say
        lead = say(
            "There are no accounts. This link makes another browser you, with all your games,"
            " boards, rooms and classes. Keep it somewhere safe, and show it to nobody else."
        )
        code = Prompt(self._follow, label=say("Your code"), action=say("Use it"), value=self.typed)
        mine = html(markup.text(lead)), html(self._link), self.links, Choices(self._buttons)
        cards = card(say("Have a code already?"), code), card(say("Your link"), *mine)
        top = self.heading(say("Use another device")), self.banner(self.param.refusal)
        return box("page narrow", *top, *cards)

    def poll(self) -> None:
        self.links.poll()
        if self.key and self.key != self.visit.device.link():  # replaced on another device
            self._make_link()

    def _make_link(self) -> None:
        self.key = self.visit.device.link()

    @param.depends("key", "links.address")
    def _link(self) -> str:
        return self.key and self.links.private(f"key={self.key}", typed=self.key)

    @param.depends("is_asking")
    def _buttons(self) -> list[Choice]:
        say, ask = self.say, partial(setattr, self, "is_asking")
        if not self.is_asking:
            return [Choice(say("Replace the link"), partial(ask, True))]
        keep, sign_out = (partial(self.attempt, self._replace, out) for out in (False, True))
        return [
            Choice(say("Replace it"), keep, style="noted", note=say("my other devices stay")),
            Choice(say("Replace it, and sign out my other devices"), sign_out, style="danger"),
            Choice(say("Cancel"), partial(ask, False)),
        ]

    def _replace(self, signs_out_others: bool) -> None:
        self.is_asking = False
        self.visit.device.replace_link(signs_out_others)
        self._make_link()
        self.visit.tell(OTHERS_SIGNED_OUT if signs_out_others else REPLACED)

    def _follow(self, typed: str) -> None:
        """It may be a whole link, even a teacher's."""
        address = address_in(typed.strip().partition("?")[2])
        self.visit.go_to_address(address if "key" in address else {"key": typed or "?"})
