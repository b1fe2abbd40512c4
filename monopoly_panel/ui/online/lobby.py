"""The Online Room, before its game."""

from functools import partial
from typing import Any

from monopoly_panel.bots.bot import LEVELS
from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.engine.board import Board
from monopoly_panel.models.lobby import RoomChoices
from monopoly_panel.models.room import RoomModel
from monopoly_panel.odds.chain import study
from monopoly_panel.rooms import intentions, limits, setup
from monopoly_panel.rooms.live import Change
from monopoly_panel.rooms.room import Member, Room
from monopoly_panel.text.names import BOT_NAMES, LEVEL_NAMES, TOKENS
from monopoly_panel.text.settings import settings_rows
from monopoly_panel.timing.pace import SPEED_NAMES
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import bound_select, box, html, select, set_html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.home.choices_form import ChoicesForm
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.online.chat import Chat, mute_buttons
from monopoly_panel.ui.online.invite import invite
from monopoly_panel.ui.screen import Screen, section
from monopoly_panel.ui.visit import Visit


def _terms(holder: Room | RoomChoices) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in RoomChoices.TERMS}


class RoomLobbyScreen(Screen):
    def __init__(self, visit: Visit, online: RoomModel) -> None:
        super().__init__(visit, address={"room": online.room.code})
        say, room = self.say, online.room
        self.online, self.choices = online, RoomChoices(**_terms(room))
        self._studied: Board | None = None
        self._warning, self._members, self._terms = html(classes="pinned"), html(), html()
        self._manage, self._go = Choices(), Choices(css_classes=["start"])
        self._chat, self._mute = self.adopt(Chat(say, online)), Choices()
        tokens = {say(words): token for token, words in TOKENS.items()}
        self._token = select(say("Your token"), tokens, next(iter(TOKENS)), self._choose_token)
        people = section(room.name, self._members, self._token, self._manage)
        chat = section(say("Chat"), self._chat, self._mute)
        settings = (
            self._host_settings()
            if online.is_host
            else [section(say("Game Settings"), self._terms)]
        )
        self.layout = box(
            "page",
            self.heading(say("Online Room"), partial(self._do, intentions.leave), say("Leave")),
            self._warning,
            box(
                "columns",
                box(
                    "", people, section(say("Invite"), html(invite(visit, "room", room.code))), chat
                ),
                box("", *settings),
            ),
            self._go,
        )

    def open(self, host: Host) -> None:
        super().open(host)
        self.online.attend(self, True)

    def close(self) -> None:
        super().close()
        self.online.attend(self, False)

    def _host_settings(self) -> list[Any]:
        say, choices = self.say, self.choices
        form = self.adopt(ChoicesForm(self.visit, choices, "room-code"))
        idle = {say("{count} seconds", count=seconds): seconds for seconds in limits.IDLE_CHOICES}
        speeds = {say(name): speed for speed, name in SPEED_NAMES.items()}
        form.settings_section.insert(
            2,
            box(
                "pair",
                bound_select(say("Idle limit"), idle, choices.param.idle_limit),
                bound_select(say("Speed"), speeds, choices.param.speed),
            ),
        )
        return [form.board_section, form.settings_section]

    def _choose_token(self, token: str) -> None:
        if self.online.me and token != self.online.me.token:
            self._do(setup.choose_token, token)
            self._draw_token()

    def _do(self, change: Change, *arguments: object) -> None:
        with self.showing_refusal():
            self.online.do(change, *arguments)

    @follows("online.why_gone", "online.game_number", "online.is_host", on_init=False)
    def _move_on(self) -> None:
        self.visit.go("room", online=self.online)

    @follows(*(f"choices.{name}" for name in RoomChoices.TERMS), on_init=False)
    def _configure(self) -> None:
        if (terms := _terms(self.choices)) != _terms(self.online.room):
            self._do(setup.configure, *terms.values())
            self._draw_terms()

    @follows("online.room")
    def _draw_terms(self) -> None:
        say, room = self.say, self.online.room
        if self.online.is_host:
            # The host may have changed them in another tab.
            self.choices.choose(**_terms(room))
            return
        rows = [
            *settings_rows(say, room.board, room.settings),
            (say("Idle limit"), say("{count} seconds", count=room.idle_limit)),
            (say("Speed"), say(SPEED_NAMES[room.speed])),
        ]
        terms = markup.render("terms", say, board=room.board, cell=grid_cell, rows=rows)
        set_html(self._terms, terms)

    @follows("online.room")
    def _study_the_board(self) -> None:
        if self.online.is_host and self._studied != (board := self.online.room.board):
            self._studied = board
            self.compute(partial(study, board), lambda _: None)

    @follows("online.problem", "refusal")
    def _draw_warning(self) -> None:
        problem = self.say.reason(self.online.problem or self.refusal)
        set_html(self._warning, markup.text(problem, "banner warning"))

    @follows("online.me")
    def _draw_token(self) -> None:
        token = self.online.me and self.online.me.token
        self._token.param.update(value=token or self._token.value, visible=bool(token))

    @follows("online.room", "online.muted", "choices.code_problem")
    def _draw_members(self) -> None:
        say, online, room = self.say, self.online, self.online.room
        players = [(member, self._tags(member), self._mark(member)) for member in room.players]
        set_html(self._members, markup.render("members", say, players=players, room=room))
        self._manage.offer(self._host_buttons() if online.is_host else [])
        self._go.offer(self._main_buttons(online.me) if online.me else [])
        self._mute.offer(mute_buttons(say, online))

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
        full = say.reason(setup.cannot_add_bot(room, self.online.key))
        return [
            *(
                Choice(
                    f"+ {say(LEVEL_NAMES[level])}",
                    partial(self._do, setup.add_bot, level, [*map(say.taught, BOT_NAMES)]),
                    full,
                    stamp=str(room.members_ever),
                )
                for level in LEVELS
            ),
            *(
                Choice(
                    say("Kick {player}", player=it.name),
                    partial(self._do, setup.kick, it.id),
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
