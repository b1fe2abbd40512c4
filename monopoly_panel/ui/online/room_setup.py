"""Room Setup and Online Rooms."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.messages import Message
from monopoly_panel.models.room import RoomList, RoomModel
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.hub import Hub, shared_hub
from monopoly_panel.rooms.identity import code_in
from monopoly_panel.rooms.live import LiveRoom
from monopoly_panel.rooms.room import Room
from monopoly_panel.rooms.seats import seat_called
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Checkbox, Choice, Choices
from monopoly_panel.ui.components.widgets import (
    PasswordInput,
    Select,
    box,
    button,
    html,
    text_field,
)
from monopoly_panel.ui.online.room_rows import rejoin, room_row
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import Screen, card
from monopoly_panel.ui.visit import Visit

MAX_CODE_LENGTH = 20


async def load_setup(visit: Visit, address: Address, progress: Progress) -> Place:
    return Place("online", {"hub": await shared_hub()})


class RoomSetupScreen(Screen):
    player_name = param.String(doc="The visitor's, as typed.")
    code = param.String(doc="Of a friend's room.")
    password = param.String(doc="Of a friend's room.")
    room_name = param.String(doc="Of a new room.")
    new_password = param.String(doc="Of a new room; empty for none.")
    seats = param.Integer(MAX_PLAYERS, doc="Of a new room.")
    is_listed = param.Boolean(doc="Whether every visitor may see the new room.")
    room = param.ClassSelector(class_=Room, doc="The friend's room, once it has been looked up.")
    listing = param.ClassSelector(
        class_=RoomList, allow_None=NoNone, doc="The rooms that anyone can see."
    )
    my_rooms = param.List(item_type=dict, doc="Those in which this visitor has a seat.")

    def __init__(
        self,
        visit: Visit,
        hub: Hub,
        code: str = "",
        problem: Message | None = None,
        room: Room | None = None,
    ) -> None:
        self._invited_to, listing = code[:MAX_CODE_LENGTH], RoomList(hub)
        self._admission = Admission(hub, visit.key, visit.page.client)
        self._waits_for_database, self._is_entering = bool(code and listing.problem), False
        # A guest whose link is good has nothing else to choose.
        self._is_invited = room is not None
        typed = {"player_name": visit.recalled("name"), "code": self._invited_to}
        super().__init__(visit, listing=listing, refusal=problem, room=room, **typed)
        self.follow(listing)
        if not self._is_invited:
            find = partial(hub.seats_of, visit.key)
            self.page.compute(find, lambda rooms: self.publish(my_rooms=rooms))

    def __panel__(self) -> Viewable:
        say, fields = self.say, self.param
        top = (
            self.heading(say("Room Setup")),
            self.banner(self.listing.param.problem, fields.refusal),
        )
        name = text_field(fields.player_name, label=say("Your name"))
        # Enter in any field of a "form" presses its first button.
        friends_room = card(
            self.room.name if self.room else say("A friend's room"),
            *([html(self._host_line()), name] if self._is_invited else []),
            text_field(fields.code, label=say("Room code")),
            text_field(fields.password, PasswordInput, label=say("Password, if it has one")),
            Choices(self._claim_button, visible=self._may_be_seated),
            box(
                "pair",
                button(say("Join"), partial(self._join, False), "primary" if self.code else ""),
                button(say("Watch"), partial(self._join, True)),
            ),
            classes="form",
        )
        if self._is_invited:
            return box("page narrow", *top, friends_room)
        rooms = card(say("Online Rooms"), html(self._if_no_rooms), Choices(self._room_buttons))
        forms = box("columns", self._new_room_form(), friends_room)
        mine = Choices(self._my_buttons, "panel", visible=fields.my_rooms.rx.bool())
        return box("page", *top, mine, box("panel", name), forms, rooms)

    def _host_line(self) -> str:
        host = self.room and self.room.host_member
        return markup.text(self.say("{player} invites you.", player=host.name) if host else "")

    def _new_room_form(self) -> Viewable:
        say, fields = self.say, self.param
        seats = {say.number(count): count for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        password = {"label": say("Set a password"), "placeholder": say("optional")}
        return card(
            say("A new room"),
            box(
                "pair",
                text_field(fields.room_name, label=say("Room name"), placeholder=say("optional")),
                Select.from_param(fields.seats, label=say("Seats"), options=seats),
            ),
            text_field(fields.new_password, PasswordInput, **password),
            Checkbox.from_param(fields.is_listed, label=say("List this room")),
            html(markup.text(say("Everyone on this server can see a listed room."), "muted")),
            button(say("Create room"), self._create, "" if self._invited_to else "primary"),
            classes="form",
        )

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"room": self._invited_to} if self._invited_to else {"screen": "online"}

    @param.depends("listing.problem", watch=True)
    def _try_the_invite_again(self) -> None:
        if self._waits_for_database and not self.listing.problem:
            self.visit.go_to_address({"room": self._invited_to})

    @param.depends("listing.rooms", "my_rooms")
    def _if_no_rooms(self) -> str:
        words = (
            self.say("No other room is open now.")
            if self.my_rooms
            else self.say("No room is open now.")
        )
        return "" if self._room_buttons() else markup.text(words, "muted")

    @param.depends("my_rooms")
    def _my_buttons(self) -> list[Choice]:
        return [rejoin(self.visit, room) for room in self.my_rooms]

    @param.depends("listing.rooms", "my_rooms")
    def _room_buttons(self) -> list[Choice]:
        mine = {room["code"] for room in self.my_rooms}
        return [self._join_button(room) for room in self.listing.rooms if room["code"] not in mine]

    def _join_button(self, room: dict[str, Any]) -> Choice:
        watch = room["started"] or room["players"] >= room["capacity"]
        label = self.say("Watch") if watch else self.say("Join")
        return Choice(
            label,
            partial(self._join_listed, watch, room),
            key=room["code"],
            full_name=f"{label}: {room['name']}",
            row=room_row(self.say, room, is_outsider=True),
        )

    def _join_listed(self, watch: bool, room: dict[str, Any]) -> None:
        """If it needs a password or a name, its own page asks for those."""
        if self.player_name.strip() and (self.password or not room["locked"]):
            self._join(watch, room["code"])
        else:
            self.visit.remember("name", self.player_name)
            self.visit.go_to_address({"room": room["code"]})

    def _create(self) -> None:
        name = self.player_name
        title = self.room_name.strip() or self.say("{player}'s room", player=name.strip()[:200])
        terms = self.seats, self.new_password, self.is_listed
        self._enter(partial(self._admission.create, name, title, *terms))

    @param.depends("code", watch=True)
    def _look_up_code(self) -> None:
        """So that a player who types the code and their name is offered their seat."""
        if (code := code_in(self.code)) != (self.room and self.room.code):
            self.room = None
            if code:
                look_up = partial(self._admission.look_up, code)
                self.page.compute(look_up, self._found, lambda _: None)

    def _found(self, live: LiveRoom) -> None:
        if live.code == code_in(self.code):
            self.room = live.room

    @param.depends("room", "player_name")
    def _may_be_seated(self) -> bool:
        return bool(self.room and (self.room.game or seat_called(self.room, self.player_name)))

    @param.depends("room", "player_name")
    def _claim_button(self) -> list[Choice]:
        style, note = "noted", self.say("Playing already? Type the name that you play under.")
        if self.room and seat_called(self.room, self.player_name):
            style, note = "primary noted", self.say("A player of this name is in the room.")
        claim = Choice(self.say("This is my seat"), self._ask_for_seat, style=style, note=note)
        return [claim] if self._may_be_seated() else []

    def _ask_for_seat(self) -> None:
        self._enter(
            partial(self._admission.ask_for_seat, self.player_name, self.code, self.password)
        )

    def _join(self, watch: bool, code: str = "") -> None:
        self.code = code or self.code
        self._enter(
            partial(self._admission.join, self.player_name, self.code, self.password, watch)
        )

    def _enter(self, admit: Callable[[], Awaitable[LiveRoom]]) -> None:
        """A second click, while the first is on its way, does nothing."""

        async def enter() -> LiveRoom:
            try:
                return await admit()
            except Exception:
                self._is_entering = False
                raise

        if not self._is_entering:
            self._is_entering = True
            self.page.compute(enter, self._go_in, self.refuse)

    def _go_in(self, live: LiveRoom) -> None:
        self.visit.remember("name", self.player_name)
        self.visit.go("room", online=RoomModel(self.listing.hub, live, self.visit.key))
