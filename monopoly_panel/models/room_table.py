"""The table of an online game. It follows its room, which runs the bots and the clocks."""

from contextlib import suppress
from typing import Any

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.engine.messages import Message
from monopoly_panel.models.room import RoomModel
from monopoly_panel.models.seat import Seat
from monopoly_panel.models.table import Countdown, Table
from monopoly_panel.rooms import limits, play, schedule
from monopoly_panel.timing.clock import Alarm


class RoomTable(Table):
    def __init__(self, online: RoomModel) -> None:
        live, room = online.live, online.room
        assert live.game
        seats = [Seat(it.name, it.token, Bot(it.bot) if it.bot else None) for it in room.players]
        super().__init__(live.game, seats, live.clock, speed=room.speed)
        self.online, self.log = online, live.log
        self._game_number, self._moves_seen = room.games, live.game.state.moves
        self._watcher: Any = None
        self._reminder = Alarm(self.clock)
        self._dialog_reported: tuple[int, bool] | None = None

    @property
    def is_current(self) -> bool:
        """False once the room has gone back to its lobby, or on to another game."""
        return self.online.room.game is not None and self.online.room.games == self._game_number

    @property
    def held(self) -> frozenset[int]:
        seat = self.online.room.seat_of(self.online.key)
        return frozenset(() if seat is None else (seat,))

    @property
    def stamp(self) -> str:
        return self.online.room.stamp

    @property
    def countdown(self) -> Countdown | None:
        room, now = self.online.room, self.clock.now()
        times, seat = room.times, self.game.waiting_on
        if seat is None or self.moving or self.problem or not room.is_attended:
            return None
        idle_left = room.idle_deadline - now
        timer = None
        if schedule.turn_is_timed(room):
            seconds, running = room.settings.turn_timer, times.timer_since is not None
            since = min(now, times.timer_since or now)
            timer = Countdown(seconds - times.timer_used - (now - since), seconds, running)
        sooner = timer and timer.running and timer.left <= idle_left
        if room.players[seat].key and idle_left <= self._warning_seconds and not sooner:
            return Countdown(idle_left, self._warning_seconds, running=True, idle=True)
        return timer

    @property
    def _warning_seconds(self) -> float:
        return min(limits.IDLE_WARNING_SECONDS, self.online.room.idle_limit / 2)

    def tags(self, seat: int) -> list[Message]:
        room = self.online.room
        member = room.players[seat]
        tags = [
            (seat in self.held, Message("you")),
            (member.id == room.host, Message("host")),
            (bool(member.bot), Message("bot")),
            (member.away_since is not None, Message("away")),
            (member.is_overdue(self.clock.now()), Message("a bot stands in")),
        ]
        return [tag for applies, tag in tags if applies]

    def why_not(self, action: Action) -> Message | None:
        return super().why_not(action) or play.forbidden(self.online.room, self.online.key, action)

    def _why_wait(self) -> Message | None:
        away = not self.online.hub.database.available
        return self.online.problem if away else super()._why_wait()

    def send(self, action: Action, stamp: str) -> None:
        self.online.do(play.move, action, stamp)

    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        live, state = self.online.live, self.game.state
        (live.in_dialog.add if is_open else live.in_dialog.discard)((self.online.key, viewer))
        report = state.turns, any(key == self.online.key for key, _ in live.in_dialog)
        timed = schedule.turn_is_timed(live.room) and state.turn in self.held
        # Only a change is reported, so two tabs on different processes do not argue for ever.
        if timed and report != self._dialog_reported:
            with suppress(RefusalError):
                self.online.do(play.set_dialog_open, report[1])
                self._dialog_reported = report

    def attend(self, viewer: object, is_present: bool) -> None:
        if self._watcher:
            self.online.param.unwatch(self._watcher)
        self._watcher = self.online.param.watch(self._follow, "changed") if is_present else None
        if not is_present:
            self.set_dialog_open(viewer, False)
        self.online.attend(viewer, is_present)
        if is_present:
            self._follow()
        else:
            self._reminder.clear()
            self._arrival.clear()

    def _follow(self, *_: object) -> None:
        live, room = self.online.live, self.online.room
        self.problem = self.online.problem
        if self.is_current and live.game:
            self.game, self.log = live.game, live.log
            until_warning = room.idle_deadline - self._warning_seconds - self.clock.now()
            if until_warning > 0 and room.is_running:
                self._reminder.set(until_warning + 0.01, self._follow)
        if self._moves_seen == self.game.state.moves:
            self._announce()
        else:
            self._moves_seen = self.game.state.moves
            self._show(live.latest)
