"""Room Setup and Online Rooms."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.model import shown
from monopoly_panel.models.room import RoomList, RoomModel
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.live import LiveRoom
from monopoly_panel.storage.room_store import Json
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, button, html, set_html, styled, typed_in
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.online.listed import rejoin, room_row
from monopoly_panel.ui.online.lobby import RoomLobbyScreen
from monopoly_panel.ui.online.table import RoomTableScreen
from monopoly_panel.ui.screen import Screen, section
from monopoly_panel.ui.visit import Visit


def room_screen(visit: Visit, online: RoomModel) -> Screen:
    if reason := online.why_gone:
        return OnlineScreen(visit, online.hub, problem=reason)
    return RoomTableScreen(visit, online) if online.room.game else RoomLobbyScreen(visit, online)


def _form(title: str, *parts: Viewable) -> Viewable:
    """Enter in any of its fields presses its first button."""
    form = section(title, *parts)
    form.css_classes = [*form.css_classes, "form"]
    return form


class NeedsServer(Screen):
    def __init__(self, visit: Visit, for_class: bool = False) -> None:
        super().__init__(visit)
        say = self.say
        words = say(
            "Online rooms need a served game. In a terminal, run: monopoly-panel --address 0.0.0.0"
        )
        if for_class:
            words = say(
                "A class needs a served game. In a terminal, run: monopoly-panel --address 0.0.0.0"
            )
        heading = self.heading(say("Teach a class") if for_class else say("Play online"))
        self.layout = box("page narrow", heading, html(markup.text(words, "panel")))


class OnlineScreen(Screen):
    seats: list[Json] = shown("The rooms in which this visitor has a seat.", ())

    def __init__(
        self, visit: Visit, hub: Hub, code: str = "", problem: Message | None = None
    ) -> None:
        address = {"room": code[:20]} if code else {"screen": "online"}
        super().__init__(visit, address=address, refusal=problem)
        say, self._invited_to = self.say, code[:20]
        self.listing, self._busy = RoomList(hub), False
        self._waits_for_database = bool(code and self.listing.problem)
        field = partial(styled, pn.widgets.TextInput)
        self._name = field(label=say("Your name"), value=visit.remembered("name"))
        self._code = field(label=say("Room code"), value=self._invited_to)
        self._password = styled(pn.widgets.PasswordInput, label=say("Password, if it has one"))
        self._warning, self._list, self._empty = html(classes="pinned"), Choices(), html()
        ways_in = box(
            "pair",
            button(say("Join"), partial(self._join, False), "primary" if code else ""),
            button(say("Watch"), partial(self._join, True)),
        )
        heading, fields = self.heading(say("Room Setup")), (self._code, self._password, ways_in)
        # A guest whose link is good has nothing else to choose.
        self._is_invited = bool(code and not problem)
        if self._is_invited:
            form = _form(say("A friend's room"), self._name, *fields)
            self.layout = box("page narrow", heading, self._warning, form)
            return
        self.layout = box(
            "page",
            heading,
            self._warning,
            box("panel", self._name),
            box("columns", self._new_room_form(), _form(say("A friend's room"), *fields)),
            section(say("Online Rooms"), self._empty, self._list),
        )

    def _new_room_form(self) -> Viewable:
        say = self.say
        self._room_name = styled(
            pn.widgets.TextInput, label=say("Room name"), placeholder=say("optional")
        )
        self._new_password = styled(
            pn.widgets.PasswordInput,
            label=say("Set a password"),
            placeholder=say("empty for an open room"),
        )
        seats = {say.number(count): count for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        self._seats = styled(
            pn.widgets.Select, label=say("Seats"), options=seats, value=MAX_PLAYERS
        )
        return _form(
            say("A new room"),
            box("pair", self._room_name, self._seats),
            self._new_password,
            button(say("Create room"), self._create, "" if self._invited_to else "primary"),
        )

    def open(self, host: Host) -> None:
        super().open(host)
        self.listing.attend(True)
        if not self._is_invited:
            host.run(self._find_seats)

    def close(self) -> None:
        super().close()
        self.listing.attend(False)

    async def _find_seats(self) -> None:
        self.publish(seats=await self.listing.hub.seats_of(self.visit.key))

    @follows("listing.problem", on_init=False)
    def _try_the_invite_again(self) -> None:
        if self._waits_for_database and not self.listing.problem:
            self.visit.go_to({"room": self._invited_to})

    @follows("listing.problem", "refusal")
    def _draw_warning(self) -> None:
        problem = self.say.reason(self.listing.problem or self.refusal)
        set_html(self._warning, markup.text(problem, "banner warning"))

    @follows("listing.rooms", "seats")
    def _draw_rooms(self) -> None:
        own = {it["code"] for it in self.seats}
        others = (it for it in self.listing.rooms if it["code"] not in own)
        rooms = [*(rejoin(self.visit, it) for it in self.seats), *map(self._listed, others)]
        self._list.offer(rooms)
        set_html(
            self._empty, "" if rooms else markup.text(self.say("No room is open now."), "muted")
        )

    def _listed(self, room: dict[str, Any]) -> Choice:
        say = self.say
        watch = room["started"] or room["players"] >= room["capacity"]
        label = say("Watch") if watch else say("Join")
        return Choice(
            label,
            partial(self._join, watch, room["code"]),
            key=room["code"],
            full_name=f"{label}: {room['name']}",
            row=room_row(say, room, is_outsider=True),
        )

    @property
    def _admission(self) -> Admission:
        return Admission(self.listing.hub, self.visit.key, self.visit.host.client)

    async def _create(self) -> None:
        if not self._busy:
            name = typed_in(self._name)
            title = typed_in(self._room_name).strip() or self.say(
                "{player}'s room", player=name.strip()[:200]
            )
            await self._enter(
                self._admission.create(name, title, self._seats.value, typed_in(self._new_password))
            )

    async def _join(self, watch: bool, code: str = "") -> None:
        if code:
            self._code.param.update(value=code, value_input=code)
        if not self._busy:
            name, code, password = map(typed_in, (self._name, self._code, self._password))
            await self._enter(self._admission.join(name, code, password, watch))

    async def _enter(self, admission: Awaitable[LiveRoom]) -> None:
        self._busy = True
        try:
            live = await admission
        except RefusalError as error:
            self.publish(refusal=error.reason)
        else:
            self.visit.host.run_in_turn(partial(self._go_in, live))
        finally:
            self._busy = False

    def _go_in(self, live: LiveRoom) -> None:
        self.visit.remember("name", typed_in(self._name))
        self.visit.go("room", online=RoomModel(self.listing.hub, live, self.visit.key))
