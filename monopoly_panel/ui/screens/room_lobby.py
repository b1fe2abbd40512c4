"""The Online Room, before its game."""

from functools import cached_property, partial
from typing import Any
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.models.lobby import RoomChoices
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits, lobby, play
from monopoly_panel.rooms.live import Change
from monopoly_panel.rooms.room import Member
from monopoly_panel.text.palette import LEVEL_NAMES, TOKENS, grid_cell
from monopoly_panel.text.settings import settings_rows
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.chat import Chat
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.widgets import bound_select, box, html, select, set_html
from monopoly_panel.ui.screens.choices_form import ChoicesForm
from monopoly_panel.ui.screens.screen import Screen, section
from monopoly_panel.ui.visit import LOOPBACK, Visit


class RoomLobbyScreen(Screen):
    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit)
        say, room = self.say, online.room
        self.online, self._refusal = online, ""
        self._was_host = online.is_host
        self._warning, self._members, self._terms = html(classes="pinned"), html(), html()
        self._manage, self._go = Choices(), Choices(css_classes=["start"])
        self._chat, self._mute = Chat(say, online, self.request_refresh), Choices()
        tokens = {say(words): token for token, words in TOKENS.items()}
        self._token = select(say("Your token"), tokens, next(iter(TOKENS)), self._choose_token)
        self._showing_token = False
        people = section(room.name, self._members, self._token, self._manage)
        chat = section(say("Chat"), self._chat.layout, self._mute)
        settings = (
            self._host_settings()
            if self._was_host
            else [section(say("Game Settings"), self._terms)]
        )
        self.layout = box(
            "page",
            self.heading(say("Online Room"), partial(self._do, play.leave), say("Leave")),
            self._warning,
            box(
                "columns",
                box("", people, section(say("Invite"), html(self._invite())), chat),
                box("", *settings),
            ),
            self._go,
        )
        self.follow(online, "changed")

    @property
    def address(self) -> dict[str, str]:
        return {"room": self.online.room.code}

    def open(self) -> None:
        super().open()
        self.online.attend(self, True)

    def close(self) -> None:
        super().close()
        self.online.attend(self, False)

    def _invite(self) -> str:
        link = f"{self.visit.address}?room={self.online.room.code}"
        qr = Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
        only_here = urlsplit(link).hostname in LOOPBACK
        return markup.render(
            "invite", self.say, link=link, qr=qr, code=self.online.room.code, only_here=only_here
        )

    @cached_property
    def _choices(self) -> RoomChoices:
        return RoomChoices(**{name: getattr(self.online.room, name) for name in RoomChoices.TERMS})

    @cached_property
    def _form(self) -> ChoicesForm:
        return ChoicesForm(self.say, self._choices)

    def _host_settings(self) -> list[Any]:
        say, choices = self.say, self._choices
        idle = {say("{count} seconds", count=seconds): seconds for seconds in limits.IDLE_CHOICES}
        speeds = {say(name): speed for speed, name in SPEED_NAMES.items()}
        self._form.settings_section.insert(
            2,
            box(
                "pair",
                bound_select(say("Idle limit"), idle, choices.param.idle_limit),
                bound_select(say("Speed"), speeds, choices.param.speed),
            ),
        )
        choices.param.watch(self._configure, list(RoomChoices.TERMS))
        self.follow(choices, "money_typed")
        return [self._form.board_section, self._form.settings_section]

    def _configure(self, *_: object) -> None:
        self._do(lobby.configure, *(getattr(self._choices, name) for name in RoomChoices.TERMS))

    def _choose_token(self, token: str) -> None:
        if not self._showing_token:
            self._do(lobby.choose_token, token)

    def _do(self, change: Change, *arguments: object) -> None:
        self._refusal = ""
        try:
            self.online.do(change, *arguments)
        except RefusalError as error:
            self._refusal = self.say.error(error)
        self.request_refresh()

    def refresh(self) -> None:
        say, online, room = self.say, self.online, self.online.room
        if online.why_gone or room.game or online.is_host != self._was_host:
            self.visit.go("room", online=online)
            return
        me = room.member(online.key)
        set_html(
            self._warning,
            markup.text(say.reason(online.problem) or self._refusal, "banner warning"),
        )
        players = [(member, self._tags(member), self._mark(member)) for member in room.players]
        set_html(self._members, markup.render("members", say, players=players, room=room))
        self._showing_token = True
        self._token.param.update(value=me.token or self._token.value, visible=me in room.players)
        self._showing_token = False
        self._manage.offer(self._host_buttons() if online.is_host else [])
        self._go.offer(self._main_buttons(me))
        self._chat.refresh()
        self._mute.offer(self._chat.mute_buttons())
        if online.is_host:
            # The host may have changed them in another tab.
            self._choices.publish(**{name: getattr(room, name) for name in RoomChoices.TERMS})
            self._form.refresh()
        else:
            rows = settings_rows(say, room.board, room.settings)
            rows += [
                (say("Idle limit"), say("{count} seconds", count=room.idle_limit)),
                (say("Speed"), say(SPEED_NAMES[room.speed])),
            ]
            set_html(
                self._terms,
                markup.render("terms", say, board=room.board, cell=grid_cell, rows=rows),
            )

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

    def _host_buttons(self) -> list[Choice]:
        say, room = self.say, self.online.room
        full = say.reason(lobby.cannot_add_bot(room, self.online.key))
        return [
            *(
                Choice(
                    f"+ {say(LEVEL_NAMES[level])}",
                    partial(self._do, lobby.add_bot, level),
                    full,
                    stamp=str(room.members_ever),
                )
                for level in LEVELS
            ),
            *(
                Choice(
                    say("Kick {player}", player=it.name),
                    partial(self._do, lobby.kick, it.id),
                    style="danger",
                    key=f"kick {it.id}",
                )
                for it in room.members
                if it.id != room.host
            ),
        ]

    def _main_buttons(self, me: Member) -> list[Choice]:
        say, room, key = self.say, self.online.room, self.online.key
        if me not in room.players:
            sit = partial(self._do, lobby.take_seat)
            return [Choice(say("Take a seat"), sit, say.reason(lobby.no_seat(room)), "primary")]
        ready = Choice(
            say("Not ready") if me.ready else say("Ready"),
            partial(self._do, lobby.set_ready, not me.ready, room.stamp),
            style="" if me.ready else "primary",
            key="ready",
            stamp=f"{room.stamp} {me.ready}",
        )
        launch = partial(self._do, lobby.launch, room.stamp)
        why_not = say.reason(lobby.cannot_launch(room, key))
        return [ready, Choice(say("Start game"), launch, why_not, "primary", stamp=room.stamp)]
