"""Asking for one's seat on a new device, and answering such a request."""

from collections.abc import Callable
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import seats
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices, Row
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.visit import Visit


def request_number(say: Language, claim: Claim) -> str:
    return say("Request {number}", number=claim.number)


def request_words(say: Language, online: RoomModel, claim: Claim) -> tuple[str, str]:
    """What is asked, and what to check before agreeing."""
    owner = seats.owner_of(online.room, claim)
    title = say("Someone on another device asks for {player}'s seat.", player=owner.name)
    if watcher := online.room.find(claim.key):
        names = {"watcher": watcher.name, "player": owner.name}
        title = say("{watcher}, who is watching, asks for {player}'s seat.", **names)
    check = say("Agree only if {player} sees this number:", player=owner.name)
    if owner.key == online.key:
        check = say("If that is not you, refuse it. Its number is:")
    elif owner.is_here:
        check = say("{player} is still connected.", player=owner.name) + " " + check
    return title, check


def answer_buttons(
    say: Language, online: RoomModel, claim: Claim, do: Callable[..., object], **look: Any
) -> list[Choice]:
    give, refuse = (partial(do, change, claim) for change in (seats.give, seats.refuse))
    buttons = [Choice(say("Refuse"), refuse, key=f"refuse {claim.number}", **look)]
    if seats.may_give(online.room, online.key, claim):
        key = f"give {claim.number}"
        buttons.insert(0, Choice(say("Give the seat"), give, style="primary", key=key, **look))
    return buttons


def request_rows(say: Language, online: RoomModel, do: Callable[..., object]) -> list[Choice]:
    def row(claim: Claim) -> Row:
        asked, check = request_words(say, online, claim)
        title = f"{check} {say.number(claim.number)}"
        return Row(str(claim.number), title, asked, "var(--gold)")

    return [
        button
        for claim in online.claims
        for button in answer_buttons(say, online, claim, do, row=row(claim))
    ]


class WaitingForSeatScreen(Screen):
    online = param.ClassSelector(class_=RoomModel, allow_None=NoNone, doc="This screen's own.")

    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit, online=online)
        self.follow(online)

    def __panel__(self) -> Viewable:
        cancel = Choice(self.say("Cancel"), self._withdraw)
        return box(
            "page narrow",
            self.heading(self.online.room.name),
            self.banner(self.online.param.problem, self.param.refusal),
            box("panel", html(self._words, "flow"), Choices([cancel])),
        )

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"room": self.online.room.code}

    def arguments(self) -> dict[str, Any]:
        return {"online": self.online}

    @param.depends("online.room")
    def _words(self) -> str:
        say, room, claim = self.say, self.online.room, self.online.my_claim
        if claim is None:
            return ""
        others = [member for member in room.players if seats.may_give(room, member.key, claim)]
        words = say(
            "Waiting for {names} to give you {player}'s seat. Tell them this number.",
            names=[member.name for member in others],
            player=seats.owner_of(room, claim).name,
        )
        nobody = say(
            "Nobody who can agree has the room open now. Ask them to open it, or ask whoever runs"
            " the game for your link."
        )
        return (
            markup.text(request_number(say, claim), tag="h2")
            + markup.text(words if others else "")
            + markup.text("" if any(member.is_here for member in others) else nobody, "muted")
        )

    @param.depends("online.my_claim", "online.why_gone", watch=True)
    def _move_on(self) -> None:
        if self.online.me:
            self.visit.remember("name", self.online.me.name)
        if self.online.me or self.online.why_gone:
            self.visit.go("room", online=self.online)

    def _withdraw(self) -> None:
        if self.attempt(self.online.do, seats.withdraw):
            self.visit.go_to_address({"room": self.online.room.code})
