"""A table on one screen. It runs its own bots and timer, while anyone is there to watch."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

import param

from monopoly_panel.bots.bot import decide
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.errors import IllegalAction
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.messages import Message
from monopoly_panel.game import Game
from monopoly_panel.models.seat import Seat
from monopoly_panel.models.table import STALE, Countdown, Table, log_of, on_own_loop
from monopoly_panel.models.timer import TurnTimer
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock, Stopwatch

logger = logging.getLogger(__name__)


class Keeping(Protocol):
    game_id: str  # empty until the game has been saved

    def save(self) -> Message | None: ...


class LocalTable(Table):
    paused = param.Boolean(False, doc="Stops the bots and the clocks.")
    coach = param.Boolean(False, doc="Whether advice is on offer.")

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        clock: Clock | None = None,
        seconds_played: float = 0,
        **params: Any,
    ) -> None:
        super().__init__(game, seats, clock, **params)
        self.log = log_of(game)
        # It may not, if a rule has been corrected since the game was saved.
        self._history_replays = bool(self.log) or not game.history
        self.timer = TurnTimer(self.clock, game.settings.turn_timer, self._time_out)
        self.play_time = Stopwatch(self.clock, seconds_played)
        self._timed_turn = (self.rewinds, game.state.turns)
        self._next_move = Alarm(self.clock)
        self.keeper: Keeping | None = None
        self.unsaved: Message | None = None
        self._viewers: set[object] = set()
        self._in_dialog: set[object] = set()

    @property
    def countdown(self) -> Countdown | None:
        if not self._turn_is_timed:
            return None
        return Countdown(self.timer.left, self.timer.seconds, self.timer.running)

    @property
    def _turn_is_timed(self) -> bool:
        at_end = self.game.phase == "end" and self.game.waiting_on in self.held
        return at_end and self.timer.seconds > 0 and not self.moving

    @on_own_loop
    def apply(
        self, action: Action | Mapping[str, Any], remarks: Sequence[Event] = ()
    ) -> list[Event]:
        """Play any legal action, for any seat. Every view follows."""
        events = self.game.apply(action)
        self.problem = None
        self._played([*events, *remarks])
        return events

    @on_own_loop
    def send(self, action: Action, stamp: str) -> None:
        if reason := STALE if stamp != self.stamp else self.why_not(action):
            self._announce()
            raise IllegalAction(reason)
        self.apply(action)

    def _why_wait(self) -> Message | None:
        return Message("The game is paused.") if self.paused else super()._why_wait()

    @on_own_loop
    def attend(self, viewer: object, is_present: bool) -> None:
        if is_present:
            self._viewers.add(viewer)
        else:
            self._viewers.discard(viewer)
            self._in_dialog.discard(viewer)
        self._announce()

    @on_own_loop
    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        if is_open != (viewer in self._in_dialog):
            self._in_dialog ^= {viewer}
            self._schedule()

    def _last_own_move(self) -> int | None:
        history, held = self.game.history, self.held
        moves = (at for at in reversed(range(len(history))) if history[at].do != "time_up")
        return next((at for at in moves if history[at].seat in held), None)

    def why_not_undo(self) -> Message | None:
        can = self._last_own_move() is not None and self._history_replays
        return None if can else Message("There is no move to take back.")

    @on_own_loop
    def undo(self) -> None:
        """Take back the last human move, and the bots' moves since. The dice stay the same."""
        if reason := self.why_not_undo():
            raise IllegalAction(reason)
        earlier = self.game.rewound(self._last_own_move() or 0)
        self.game.state, self.game.history, self.problem = earlier.state, earlier.history, None
        self._rewound(log_of(self.game))

    def rematch(self) -> "LocalTable":
        game = Game(
            [seat.name for seat in self.seats], self.game.board, settings=self.game.settings
        )
        return LocalTable(game, self.seats, self.clock, speed=self.speed)

    def take_over(self, other: "LocalTable") -> None:
        """Go on from where another table of the same players is, with this one's own bots."""
        self.game.state, self.game.start = other.game.state, other.game.start
        self.game.history, self._history_replays = other.game.history, other._history_replays
        self.play_time, self.speed = Stopwatch(self.clock, other.play_time.elapsed), other.speed
        self._rewound(other.log)

    @on_own_loop
    def try_again(self) -> None:
        """After a bot or the timer failed."""
        self.problem = None
        self._announce()

    @param.depends("paused", "speed", watch=True)
    @on_own_loop
    def _announce(self) -> None:
        self._schedule()
        self.unsaved = self.keeper.save() if self.keeper else None
        super()._announce()

    def _schedule(self) -> None:
        state = self.game.state
        live = bool(self._viewers) and not (self.paused or self.problem or state.waiting_on is None)
        self.play_time.run(live)
        if self._timed_turn != (self.rewinds, state.turns):
            self._timed_turn = (self.rewinds, state.turns)
            self.timer.reset()
        self.timer.running = live and self._turn_is_timed and not self._in_dialog
        self._next_move.clear()
        if not live or self.moving or state.waiting_on is None:
            return
        if self._out_of_time():
            self._next_move.set(0, partial(self._attempt, self._call_time))
        elif self._bots_may_move():
            delay = pace.seconds_to_think(state, self.speed)
            self._next_move.set(delay, partial(self._attempt, self._move_bot))

    def _bots_may_move(self) -> bool:
        seat = self.game.waiting_on
        return seat is not None and self.seats[seat].bot is not None

    def _out_of_time(self) -> bool:
        limit = 60 * self.game.settings.time_limit
        due = 0 < limit <= self.play_time.elapsed and self.game.phase == "roll"
        return due and self.game.why_not(Action(self.game.state.turn, "time_up")) is None

    def _call_time(self) -> None:
        self.apply(Action(self.game.state.turn, "time_up"))

    def _move_bot(self) -> None:
        seat = self.game.waiting_on
        if seat is not None and (bot := self.seats[seat].bot) is not None:
            self.apply(*decide(bot, self.game))

    def _time_out(self) -> None:
        self._attempt(self._end_turn)

    def _end_turn(self) -> None:
        if self._turn_is_timed:
            self.apply(Action(self.game.state.turn, "end_turn"))

    def _attempt(self, move: Callable[[], None]) -> None:
        """A move that nobody clicked for. If it fails, the table says so and waits."""
        state = self.game.state
        try:
            move()
        except Exception as error:
            name = state.players[state.waiting_on or 0].name
            logger.exception("%s failed on turn %d, seed %d", name, state.turns, state.luck.seed)
            self.problem = Message(
                "{player} could not move on turn {turn}: {cause}",
                player=name,
                turn=state.turns,
                cause=f"{type(error).__name__}: {error}"[:300],
            )
            self._announce()
