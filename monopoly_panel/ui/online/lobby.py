"""The Online Room, before its game."""

from functools import partial
from typing import Any

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.models.game_choices import SETTINGS, RoomChoices
from monopoly_panel.models.room import RoomModel
from monopoly_panel.odds.chain import study
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.live import Change
from monopoly_panel.rooms.room import Member, Room
from monopoly_panel.text.names import BOT_NAMES, LEVEL_NAMES, TOKENS
from monopoly_panel.text.settings import STANDS_IN, settings_rows
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.components import Choice, Choices
from monopoly_panel.ui.components.widgets import Select, box, html
from monopoly_panel.ui.home.board_chooser import BoardChooser
from monopoly_panel.ui.home.game_settings import GameSettings
from monopoly_panel.ui.online.chat import mute_buttons, room_chat
from monopoly_panel.ui.online.claims import request_rows
from monopoly_panel.ui.online.invite import Links
from monopoly_panel.ui.online.members import HostPowers
from monopoly_panel.ui.online.room_rows import kept_until
from monopoly_panel.ui.screen import Screen, card
from monopoly_panel.ui.visit import Visit


def _terms(holder: Room | RoomChoices) -> dict[str, Any]:
    return {
        name: getattr(holder, name)
        for name in ("board", "settings", "idle_limit", "speed", "stands_in")
    }


class RoomLobbyScreen(Screen):
    online = param.ClassSelector(class_=RoomModel, allow_None=NoNone, doc="This screen's own.")
    choices = param.ClassSelector(class_=RoomChoices, allow_None=NoNone, doc="The host's form.")
    links = param.ClassSelector(class_=Links, allow_None=NoNone, doc="It has the server's address.")
    token: param.Selector[str] = param.Selector(objects=list(TOKENS), doc="The visitor's piece.")

    def __init__(self, visit: Visit, online: RoomModel) -> None:
        choices = RoomChoices(**_terms(online.room))
        super().__init__(visit, online=online, choices=choices, links=Links(visit))
        self.follow(online)
        self._boards = BoardChooser(visit, choices, "room-code") if online.is_host else None

    def __panel__(self) -> Viewable:
        say, online = self.say, self.online
        tokens = {say(words): token for token, words in TOKENS.items()}
        token = Select.from_param(self.param.token, label=say("Your token"), options=tokens)
        token.visible = online.param.me.rx.pipe(lambda me: bool(me and me.token))
        powers = HostPowers(say, online, self._do)
        host_buttons = [Choices(self._bot_buttons), Choices(powers.buttons)] * online.is_host
        share = self.links.share_buttons("room", online.room.code, online.room.name)
        people = [
            card(online.room.name, html(self._members), token, *host_buttons),
            card(say("Invite"), html(self._invitation, "flow"), share, self.links),
            card(say("Chat"), room_chat(say, online), Choices(self._mute_buttons)),
        ]
        terms: list[Any] = (
            [self._boards, GameSettings(self.visit, choices=self.choices)]
            if self._boards
            else [card(say("Game Settings"), html(self._terms_for_guests))]
        )
        return box(
            "page",
            self.heading(say("Online Room"), partial(self._do, intentions.leave), say("Leave")),
            self.banner(online.param.problem, self.param.refusal),
            Choices(self._requests, "panel", visible=online.param.claims.rx.bool()),
            box("columns", box("", *people), box("", *terms)),
            Choices(self._main_buttons, "start"),
        )

    @param.depends()
    def address(self) -> dict[str, str]:
        return {"room": self.online.room.code}

    def arguments(self) -> dict[str, Any]:
        return {"online": self.online}

    @param.depends("links.address")
    def _invitation(self) -> str:
        kept = markup.text(kept_until(self.say, self.online.live.expires), "muted")
        return self.links.invitation("room", self.online.room.code) + kept

    @param.depends("online.claims", "online.room")
    def _requests(self) -> list[Choice]:
        return request_rows(self.say, self.online, self._do)

    def poll(self) -> None:
        self.links.poll()
        if self._boards:
            self._boards.poll()

    def _do(self, change: Change, *arguments: object) -> None:
        self.attempt(self.online.do, change, *arguments)

    @param.depends("online.why_gone", "online.game_number", "online.is_host", watch=True)
    def _move_on(self) -> None:
        self.visit.go("room", online=self.online)

    @param.depends("token", watch=True)
    def _choose_token(self) -> None:
        if self.online.me and self.token != self.online.me.token:
            self._do(setup.choose_token, self.token)
            self._follow_room()

    @param.depends(
        *(f"choices.{name}" for name in ("board", "idle_limit", "speed", "stands_in", *SETTINGS)),
        watch=True,
    )
    def _configure(self) -> None:
        if (terms := _terms(self.choices)) != _terms(self.online.room):
            self._do(setup.configure, *terms.values())
            self._follow_room()

    @param.depends("online.room", watch=True, on_init=True)
    def _follow_room(self) -> None:
        """A change may have been refused, or made in another tab."""
        self.token = (self.online.me and self.online.me.token) or self.token
        self.choices.choose(**_terms(self.online.room))

    @param.depends("choices.board", watch=True, on_init=True)
    def _study_the_board(self) -> None:
        """So that the bots' first moves do not wait for it."""
        if self.online.is_host:
            self.page.compute(partial(study, self.choices.board))

    @param.depends("online.room")
    def _terms_for_guests(self) -> str:
        say, room = self.say, self.online.room
        rows = [
            *settings_rows(say, room.board, room.settings),
            (say("Idle limit"), say("{count} seconds", count=room.idle_limit)),
            (say("Speed"), say(SPEED_NAMES[room.speed])),
            (say(STANDS_IN), say("On") if room.stands_in else say("Off")),
        ]
        return markup.render("terms", say, board=room.board, cell=grid_cell, rows=rows)

    @param.depends("online.room")
    def _members(self) -> str:
        room = self.online.room
        players = [(member, self._tags(member), self._mark(member)) for member in room.players]
        return markup.render("members", self.say, players=players, room=room)

    @param.depends("online.room", "online.muted")
    def _mute_buttons(self) -> list[Choice]:
        return mute_buttons(self.say, self.online)

    def _tags(self, member: Member) -> list[str]:
        say = self.say
        tags = {
            say("you"): member.key == self.online.key,
            say("host"): member.id == self.online.room.host,
            say("away"): member.away_since is not None,
        }
        return [tag for tag, applies in tags.items() if applies]

    def _mark(self, member: Member) -> str:
        if member.bot:
            return self.say(LEVEL_NAMES[member.bot])
        return "✓ " + self.say("is ready") if member.ready else self.say("not ready")

    @param.depends("online.room")
    def _bot_buttons(self) -> list[Choice]:
        say, room = self.say, self.online.room
        full = say.reason(setup.cannot_add_bot(room, self.online.key))
        return [
            Choice(
                f"+ {say(LEVEL_NAMES[level])}",
                partial(self._do, setup.add_bot, level, [*map(say.taught, BOT_NAMES)]),
                full,
                stamp=str(room.members_ever),
            )
            for level in LEVELS
        ]

    @param.depends("online.room", "choices.code_problem")
    def _main_buttons(self) -> list[Choice]:
        say, room, key, me = self.say, self.online.room, self.online.key, self.online.me
        if me is None:
            return []
        if me not in room.players:
            sit = partial(self._do, setup.take_seat)
            return [Choice(say("Take a seat"), sit, say.reason(setup.no_seat(room)), "primary")]
        ready = Choice(
            say("Not ready") if me.ready else say("Ready"),
            partial(self._do, setup.set_ready, not me.ready, room.stamp),
            style="" if me.ready else "primary",
            key="ready",
            stamp=f"{room.stamp} {me.ready}",
        )
        launch = partial(self._do, setup.launch, room.stamp)
        why_not = say.reason(setup.cannot_launch(room, key) or self.choices.code_problem)
        return [ready, Choice(say("Start game"), launch, why_not, "primary", stamp=room.stamp)]
