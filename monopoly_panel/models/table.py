"""What every table is to its view: offline, online, in a lesson or in a replay."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.opening import opening_events
from monopoly_panel.engine.rules import RULES, untimely
from monopoly_panel.game import Game
from monopoly_panel.models.model import Model
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.models.seat import Seat
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock

logger = logging.getLogger(__name__)
STALE = Message("The game has moved on since then.")
Method = TypeVar("Method", bound=Callable[..., Any])


def on_own_loop(method: Method) -> Method:
    """For what people's own code calls, which may be running on any thread."""

    @wraps(method)
    def call(table: "Table", *arguments: Any, **named: Any) -> Any:
        return table.clock.call(lambda: method(table, *arguments, **named))

    return cast(Method, call)


@dataclass(frozen=True)
class Countdown:
    left: float
    total: float
    running: bool
    idle: bool = False  # the online idle limit, and not the turn timer


class Table(Model):
    """A game with its seats and its log. Subclasses say where an action is sent."""

    moves = param.Integer(constant=True, doc="How many actions have been played.")
    turn = param.Integer(constant=True, doc="The seat whose turn it is.")
    phase = param.String(constant=True)
    waiting_on = param.Integer(None, allow_None=True, constant=True)
    winner = param.Integer(None, allow_None=True, constant=True)
    speed: param.Selector[str] = param.Selector(default="normal", objects=list(pace.SPEEDS))
    changed = param.Event(doc="Fires after anything that a view shows has changed.")

    def __init__(
        self, game: Game, seats: Sequence[Seat], clock: Clock | None = None, **params: Any
    ) -> None:
        super().__init__(**params)
        self.game = game
        self.seats = list(seats)
        self.clock = clock or LoopClock()
        self._players: list[PlayerModel] = []
        self.log: list[Event] = []
        self.latest: list[Event] = []  # the events of the last action
        self.rewinds = 0  # counts the times that the log was replaced
        self.moving = False
        self.problem: Message | None = None
        self._arrival = Alarm(self.clock)
        self._publish()

    @property
    def players(self) -> list[PlayerModel]:
        """Made when first asked for, as a served table seldom has anyone bound to them."""
        if not self._players:
            self._players = [PlayerModel(name=it.name, seat=it.seat) for it in self.game.players]
            self._publish()
        return self._players

    @property
    def held(self) -> frozenset[int]:
        """The seats that the viewer plays."""
        return frozenset(at for at, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def stamp(self) -> str:
        """Names the present state, so that a click made in an earlier one does nothing."""
        return f"{self.rewinds}.{self.game.state.moves}"

    @property
    def countdown(self) -> Countdown | None:
        return None

    def tags(self, seat: int) -> list[Message]:
        """What to say of a seat beside its name."""
        return [] if self.seats[seat].bot is None else [Message("bot")]

    def why_not(self, action: Action) -> Message | None:
        """Why the viewer cannot send this action now."""
        if reason := self._why_wait() or self.game.why_not(action):
            return reason
        if action.seat not in self.held or action.do == "time_up":
            return Message("That move is not yours to make.")
        return None

    def why_not_manage(self, seat: int) -> Message | None:
        """Why this is no time for a seat to build, lift a mortgage or trade."""
        return self._why_wait() or untimely(self.game.state, seat, RULES["offer"])

    def _why_wait(self) -> Message | None:
        return Message("Wait for the token to stop.") if self.moving else None

    def send(self, action: Action, stamp: str) -> None:
        """Pass on the viewer's intention, made in the state `stamp`. Raises RefusalError."""
        raise NotImplementedError

    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        """Hear whether a viewer has a dialog open, which pauses their turn timer."""

    def attend(self, viewer: object, is_present: bool) -> None:
        """Hear that a viewer has come or gone."""

    def _played(self, events: Sequence[Event]) -> None:
        self.log += events
        self._show(events)

    def _show(self, events: Sequence[Event]) -> None:
        self.latest = list(events)
        seconds = pace.seconds_to_show(events, self.speed)
        self.moving = seconds > 0
        if self.moving:
            self._arrival.set(seconds, self._arrived)
        self._announce()

    def _rewound(self, log: list[Event]) -> None:
        self.log, self.latest, self.moving = log, [], False
        self.rewinds += 1
        self._announce()

    def _arrived(self) -> None:
        self.moving = False
        self._announce()

    def _announce(self) -> None:
        self._publish()
        with self._guarded():
            self.param.trigger("changed")

    def _publish(self) -> None:
        state = self.game.state
        for player in self._players:
            with self._guarded():
                player.follow(self.game)
        with self._guarded():
            names = ("moves", "turn", "phase", "waiting_on", "winner")
            self.publish(**{name: getattr(state, name) for name in names})

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A mistake in someone's bound function must not stop the game or its other watchers."""
        try:
            yield
        except Exception:
            logger.exception("A watcher of the table failed")


def log_of(game: Game) -> list[Event]:
    """The events so far; none if today's rules cannot play the history again."""
    log = opening_events(game.start)
    last = game.start
    try:
        for again, events in game.replay():
            log += events
            last = again.state
    except ValueError:
        return []
    return log if last == game.state else []
