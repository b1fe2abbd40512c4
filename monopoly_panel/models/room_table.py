"""The table of an online game. It follows its room, which runs the bots and the clocks."""

from contextlib import suppress

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.model import batch
from monopoly_panel.models.room import RoomModel, database_problem
from monopoly_panel.models.table import Table, on_own_loop
from monopoly_panel.rooms import intentions, limits
from monopoly_panel.rooms.room import Room
from monopoly_panel.seats import Seat
from monopoly_panel.text.names import LEVEL_NAMES
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.timing.game_clocks import Countdown


class RoomTable(Table):
    def __init__(self, online: RoomModel) -> None:
        super().__init__(online.live.clock, speed=online.room.speed)
        self.online, self._game_number = online, online.game_number
        self._warning = Alarm(self.clock)
        self._dialog_reported: tuple[int, bool] | None = None
        with batch():
            self._follow_room()

    def why_not(self, action: Action) -> Message | None:
        online = self.online
        return super().why_not(action) or intentions.forbidden(online.room, online.key, action)

    def _why_wait(self) -> Message | None:
        return database_problem(self.online.hub) or super()._why_wait()

    @on_own_loop
    def send(self, action: Action, stamp: str) -> None:
        """The room judges it, against what the database has."""
        moves = stamp.partition(".")[2]
        self.online.do(intentions.move, action, f"{self._game_number}.{moves}")

    @on_own_loop
    def agree_to_finish(self) -> None:
        self.online.do(intentions.agree_to_finish)

    def is_bot(self, seat: int) -> bool:
        return bool(self.online.room.players[seat].bot)

    @property
    def has_dialog_open(self) -> bool:
        return any(key == self.online.key for key, _ in self.online.live.in_dialog)

    @on_own_loop
    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        live, key = self.online.live, self.online.key
        (live.in_dialog.add if is_open else live.in_dialog.discard)((key, viewer))
        report = self.state.turns, self.has_dialog_open
        is_timed = live.room.turn_is_timed and self.turn in self.held
        # Only a change is reported, so two tabs on different processes do not argue for ever.
        if is_timed and report != self._dialog_reported:
            with suppress(RefusalError):
                if report[1] != live.room.times.dialog_open:
                    self.online.do(intentions.set_dialog_open, report[1])
                self._dialog_reported = report

    def _frozen(self, state: State) -> State:
        return state  # a room makes each move on a copy

    def _follow_viewers(self) -> None:
        followers = self.online.followers
        (followers.add if self._viewers else followers.discard)(self._follow_room)
        self.online.attend(self, bool(self._viewers))
        self._follow_room()

    def _follow_room(self) -> None:
        live, room = self.online.live, self.online.room
        if live.game and self.online.game_number == self._game_number:
            seats = self.seats or seats_in(room)
            self._publish_game(live.game, seats, live.log, has_jumped=not self.seats)
            self._publish_status()

    @on_own_loop
    def _publish_status(self) -> None:
        room, now = self.online.room, self.clock.now()
        if self.online.game_number != self._game_number:
            return
        seat = room.seat_of(self.online.key)
        self.publish(held=frozenset(() if seat is None else [seat]), problem=self.online.problem)
        self.publish(time_limit=room.times.limit(self.state), agreed=frozenset(room.times.agreed))
        self._publish_tags(self._tags)
        timer = warning = None
        self._warning.clear()
        if self.waiting_on is not None and room.is_attended and not (self.moving or self.problem):
            timer = room.times.timer(self.state) if room.turn_is_timed else None
            seconds = min(limits.IDLE_WARNING_SECONDS, room.idle_limit / 2)
            is_sooner = timer and timer.ends is not None and timer.ends <= room.idle_deadline
            if room.players[self.waiting_on].key and not is_sooner:
                if (wait := room.idle_deadline - seconds - now) <= 0:
                    warning = Countdown(seconds, room.idle_deadline, idle=True)
                elif self._viewers:
                    self._warning.set(wait + 0.01, self._publish_status)
        self.publish(countdown=warning or timer)
        self._publish_timer(timer)

    def _tags(self, seat: int) -> list[Message]:
        room = self.online.room
        member = room.players[seat]
        tags = [
            (seat in self.held, Message("you")),
            (member.id == room.host, Message("host")),
            (bool(member.bot), Message(LEVEL_NAMES.get(member.bot, ""))),
            (member.away_since is not None, Message("away")),
            (member.is_overdue(self.clock.now()), Message("a bot stands in")),
        ]
        return [tag for applies, tag in tags if applies]


def seats_in(room: Room) -> list[Seat]:
    return [Seat(it.name, it.token, Bot(it.bot) if it.bot else None) for it in room.players]
