"""Room Setup and Online Rooms."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

import panel as pn

from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.state import LEAST_PLAYERS, MOST_PLAYERS
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.models.room import RoomList, RoomModel
from monopoly_panel.models.room_table import RoomTable
from monopoly_panel.rooms.door import Door
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.rooms.live import LiveRoom
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.choices import Choice, Choices, Row
from monopoly_panel.ui.parts.widgets import box, button, html, set_html, styled, typed_in
from monopoly_panel.ui.screens.replay import ReplayScreen
from monopoly_panel.ui.screens.room_lobby import RoomLobbyScreen
from monopoly_panel.ui.screens.room_table import RoomTableScreen
from monopoly_panel.ui.screens.screen import Screen, section
from monopoly_panel.ui.visit import Visit


def room_screen(visit: Visit, online: RoomModel) -> Screen:
    if reason := online.why_gone:
        return OnlineScreen(visit, problem=reason)
    return RoomTableScreen(visit, online) if online.room.game else RoomLobbyScreen(visit, online)


def online_screen(visit: Visit, code: str = "", move: int | None = None) -> Screen:
    """An invite link takes a member straight back to their seat, and anyone else to the door.

    With a `move`, it is the replay of the room's finished game.
    """
    if not visit.host.served:
        return NeedsServer(visit)
    if not code:
        return OnlineScreen(visit)
    hub = shared_hub()
    try:
        live = Door(hub, visit.key, visit.host.client).look_up(code)
    except RefusalError as error:
        return OnlineScreen(visit, code, error.reason)
    if not live.room.find(visit.key):
        return OnlineScreen(visit, live.room.code)
    online = RoomModel(hub, live, visit.key)
    if move is None or live.game is None or live.room.is_running:
        return room_screen(visit, online)
    replay = ReplayTable(live.game, RoomTable(online).seats)
    replay.publish(position=move)
    return ReplayScreen(visit, replay, {"room": live.room.code})


class NeedsServer(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        words = self.say(
            "Online rooms need a served game. In a terminal, run: monopoly-panel --address 0.0.0.0"
        )
        heading = self.heading(self.say("Play online"))
        self.layout = box("page narrow", heading, html(markup.text(words, "panel")))


class OnlineScreen(Screen):
    def __init__(self, visit: Visit, code: str = "", problem: Message | None = None) -> None:
        super().__init__(visit)
        say, hub = self.say, shared_hub()
        self._invited_to = code[:20]
        self._rooms, self._problem, self._busy = RoomList(hub), problem, False
        self._waits_for_database = bool(code) and not hub.database.available
        field = partial(styled, pn.widgets.TextInput)
        self._name = field(label=say("Your name"), value=visit.remembered("name"))
        self._code = field(label=say("Room code"), value=self._invited_to)
        self._password = styled(pn.widgets.PasswordInput, label=say("Password, if it has one"))
        self._room_name = field(label=say("Room name"), placeholder=say("optional"))
        self._new_password = styled(
            pn.widgets.PasswordInput,
            label=say("Set a password"),
            placeholder=say("empty for an open room"),
        )
        seats = {say.number(count): count for count in range(LEAST_PLAYERS, MOST_PLAYERS + 1)}
        self._seats = styled(
            pn.widgets.Select, label=say("Seats"), options=seats, value=MOST_PLAYERS
        )
        self._warning, self._list, self._empty = html(classes="pinned"), Choices(), html()
        create = section(
            say("A new room"),
            box("pair", self._room_name, self._seats),
            self._new_password,
            button(say("Create room"), self._create, "" if code else "primary"),
        )
        join = section(
            say("A friend's room"),
            self._code,
            self._password,
            box(
                "pair",
                button(say("Join"), partial(self._join, False), "primary" if code else ""),
                button(say("Watch"), partial(self._join, True)),
            ),
        )
        self.layout = box(
            "page",
            self.heading(say("Room Setup")),
            self._warning,
            box("panel", self._name),
            box("columns", *((join, create) if code else (create, join))),
            section(say("Online Rooms"), self._empty, self._list),
        )
        self.follow(self._rooms, "changed")

    @property
    def address(self) -> dict[str, str]:
        return {"room": self._invited_to} if self._invited_to else {"screen": "online"}

    def open(self) -> None:
        super().open()
        self._rooms.attend(True)

    def close(self) -> None:
        super().close()
        self._rooms.attend(False)

    def refresh(self) -> None:
        say, hub = self.say, self._rooms.hub
        if self._waits_for_database and hub.database.available:
            self.visit.go("online", code=self._invited_to)
            return
        problem = self._problem if hub.database.available else DatabaseAwayError().reason
        set_html(self._warning, markup.text(say.reason(problem), "banner warning"))
        self._list.offer(map(self._listed, hub.listing))
        set_html(
            self._empty, "" if hub.listing else markup.text(say("No room is open now."), "muted")
        )

    def _listed(self, room: dict[str, Any]) -> Choice:
        say = self.say
        watch = room["started"] or room["players"] >= room["capacity"]
        facts = [
            say.known(room["board"]),
            say("{count} of {capacity} seats", count=room["players"], capacity=room["capacity"]),
            say("playing") if room["started"] else say("waiting"),
            *([say("needs a password")] if room["locked"] else []),
        ]
        label = say("Watch") if watch else say("Join")
        return Choice(
            label,
            partial(self._join, watch, room["code"]),
            key=room["code"],
            full_name=f"{label}: {room['name']}",
            row=Row(room["code"], room["name"], " · ".join(facts)),
        )

    @property
    def _door(self) -> Door:
        return Door(self._rooms.hub, self.visit.key, self.visit.host.client)

    async def _create(self) -> None:
        if not self._busy:
            name = typed_in(self._name)
            title = typed_in(self._room_name).strip() or self.say(
                "{player}'s room", player=name.strip()[:200]
            )
            await self._enter(
                self._door.create(name, title, self._seats.value, typed_in(self._new_password))
            )

    async def _join(self, watch: bool, code: str = "") -> None:
        if code:
            self._code.param.update(value=code, value_input=code)
        if not self._busy:
            name, code, password = map(typed_in, (self._name, self._code, self._password))
            await self._enter(self._door.join(name, code, password, watch))

    async def _enter(self, admission: Awaitable[LiveRoom]) -> None:
        self._busy = True
        try:
            live = await admission
        except RefusalError as error:
            self._problem = error.reason
            self.request_refresh()
        else:
            self.visit.host.run(partial(self.visit.remember, "name", typed_in(self._name)))
            self.visit.go("room", online=RoomModel(self._rooms.hub, live, self.visit.key))
        finally:
            self._busy = False
