"""The driver of an online game, for one page. The room runs the bots and the clocks."""

from contextlib import suppress

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.driver import Driver, command
from monopoly_panel.models.room import RoomModel, database_problem
from monopoly_panel.rooms import absence, intentions, limits
from monopoly_panel.rooms.room import Room
from monopoly_panel.seats import Seat
from monopoly_panel.text.names import LEVEL_NAMES
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.timing.game_clocks import Countdown


class RoomDriver(Driver):
    """It shows one of a room's games, and watches the page's model of that room."""

    def __init__(self, online: RoomModel) -> None:
        super().__init__(online.live.clock, online.room.speed)
        self.online, self._game_number = online, online.game_number
        self._room, self._warning = online.room, Alarm(self.clock)
        self._dialog_reported: tuple[int, bool] | None = None
        online.param.watch(self._follow_room, ["room", "problem", "muted"])
        self._follow_room()

    @property
    def game_name(self) -> str:
        return f"{self._room.code} {self._game_number}"

    @property
    def shows_chances(self) -> bool:
        return self.state.winner is not None

    def tags(self, seat: int) -> list[Message]:
        member = self._room.players[seat]
        tags = [
            (seat in self.my_seats, Message("you")),
            (member.id == self._room.host, Message("host")),
            (bool(member.bot), Message(LEVEL_NAMES.get(member.bot, ""))),
            (member.away_since is not None, Message("away")),
            (self._room.is_stood_in_for(member, self.clock.now()), Message("a bot stands in")),
        ]
        return [tag for applies, tag in tags if applies]

    def is_bot(self, seat: int) -> bool:
        return bool(self._room.players[seat].bot)

    def why_not(self, action: Action) -> Message | None:
        return super().why_not(action) or intentions.forbidden(self._room, self.online.key, action)

    def _why_wait(self) -> Message | None:
        paused = Message("The game is paused.") if self._room.is_paused else None
        return database_problem(self.online.hub) or paused or super()._why_wait()

    def send(self, action: Action, stamp: str, is_automatic: bool = False) -> None:
        """The room judges it, against what the database has."""
        moves = stamp.partition(".")[2]
        self.online.do(intentions.move, action, f"{self._game_number}.{moves}", is_automatic)

    def send_automatic(self, action: Action, stamp: str) -> None:
        self.send(action, stamp, is_automatic=True)

    def why_not_hurry(self) -> Message | None:
        return intentions.cannot_hurry(self._room, self.online.key)

    def hurry(self) -> None:
        self.online.do(intentions.hurry)

    def agree_to_finish(self) -> None:
        self.online.do(intentions.agree_to_finish)

    @property
    def has_dialog_open(self) -> bool:
        return any(key == self.online.key for key, _ in self.online.live.in_dialog)

    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        live, key = self.online.live, self.online.key
        (live.in_dialog.add if is_open else live.in_dialog.discard)((key, viewer))
        report = self.state.turns, self.has_dialog_open
        is_timed = live.room.turn_is_timed and self.state.turn in self.my_seats
        # Only a change is reported, so two tabs on different processes do not argue for ever.
        if is_timed and report != self._dialog_reported:
            with suppress(RefusalError):
                if report[1] != live.room.times.dialog_open:
                    self.online.do(intentions.set_dialog_open, report[1])
                self._dialog_reported = report

    def _unchanging(self, state: State) -> State:
        return state  # a room makes each move on a copy

    @command
    def _follow_room(self, *_: object) -> None:
        online, live = self.online, self.online.live
        if live.game and live.room.games == self._game_number:
            self._room, seat = live.room, live.room.seat_of(online.key)
            self.my_seats = frozenset(() if seat is None else [seat])
            # A teacher may rename or remove a pupil, and then the whole table is drawn again.
            is_new = [one.name for one in self.seats] != [one.name for one in live.room.players]
            seats, self.speed = seats_in(live.room) if is_new else self.seats, live.room.pace
            self._show(live.game, seats, live.log, has_jumped=is_new)

    def _update_status(self) -> None:
        room, waiting_on = self._room, self.state.waiting_on
        self.problem, self.agreed = self.online.problem, frozenset(room.times.agreed)
        self.time_limit = room.times.limit(self.state)
        self.timer = self.countdown = None
        self._warning.clear()
        if room.awaited and self.has_viewers:
            wait = absence.stand_in_allowed_at(room, room.awaited) - self.clock.now()
            if wait > 0:
                self._warning.set(wait + 0.01, self._announce)
        if waiting_on is None or not room.is_live or self.moving or self.problem:
            return
        timer = room.times.timer(self.state) if room.turn_is_timed else None
        self.timer = self.countdown = timer
        is_sooner = timer and timer.ends is not None and timer.ends <= room.idle_deadline
        if room.players[waiting_on].is_here and not is_sooner:
            seconds = min(limits.IDLE_WARNING_SECONDS, room.idle_limit / 2)
            if (wait := room.idle_deadline - seconds - self.clock.now()) <= 0:
                self.countdown = Countdown(seconds, room.idle_deadline, idle=True)
            elif self.has_viewers:
                self._warning.set(wait + 0.01, self._announce)


def seats_in(room: Room) -> list[Seat]:
    return [
        Seat(member.name, member.token, Bot(member.bot) if member.bot else None)
        for member in room.players
    ]
