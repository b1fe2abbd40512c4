"""What every driver does. It is plain Python, so that many pages can share one."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial, wraps
from itertools import count
from typing import Any, TypeVar, cast

from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.legality import RULES, untimely
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.notation import Move, read_move
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import Timeline
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import STALE, IllegalAction
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback
from monopoly_panel.seats import Seat, human_seats
from monopoly_panel.storage.library import Library
from monopoly_panel.text.names import LEVEL_NAMES
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock
from monopoly_panel.timing.game_clocks import Countdown

logger = logging.getLogger(__name__)
Method = TypeVar("Method", bound=Callable[..., Any])
NOT_YOURS = Message("That move is not yours to make.")
OWN_BOT = Message("Own bot")
_SERIALS = count(1)  # shared, so that no two drivers have the same `jump` or `revision`


def command(method: Method) -> Method:
    """For a method that changes a driver. Any thread may call it, and subscribers hear once."""

    @wraps(method)
    def call(driver: "Driver", *arguments: Any, **named: Any) -> Any:
        return driver.clock.call(
            partial(driver.change, partial(method, driver, *arguments, **named))
        )

    return cast(Method, call)


class Driver:
    """This one only shows a game, or a board. `GameModel` copies its attributes."""

    board: Board
    library: Library | None = None  # where it saves its game
    # These two are None for a board with nobody at it.
    game: Game = None  # type: ignore[assignment]
    state: State = None  # type: ignore[assignment]

    def __init__(self, clock: Clock | None = None, speed: str = "normal") -> None:
        self.clock, self.speed = clock or LoopClock(), speed
        self.seats: list[Seat] = []
        self.my_seats = frozenset[int]()
        self.events: list[Event] = []
        self.all_events = Log().events
        self.moving, self.jump, self.revision = False, 0, next(_SERIALS)
        self.timer: Countdown | None = None  # the turn timer
        self.countdown: Countdown | None = None  # that, or the warning before an idle limit
        self.time_limit: Countdown | None = None
        self.problem: Message | None = None  # why the game cannot go on
        self.expected: Action | None = None  # the move that a lesson waits for
        self.agreed = frozenset[int]()  # the seats that would finish a stalemate now
        self.undos: int | None = None
        self._subscribers: dict[Callback, bool] = {}  # each with whether it is a viewer
        self._open_dialogs: set[object] = set()
        self._arrival, self._is_changing = Alarm(self.clock), False

    @staticmethod
    def showing(source: Game | Board) -> "Driver":
        """A game as it is now, or a board, for looking at."""
        driver = Driver()
        if isinstance(source, Game):
            seats = source.seats or human_seats(source)
            driver._show(source.copy(), seats, Timeline(source), has_jumped=True)
        else:
            driver.board = source
        return driver

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        self.clock.run_on(loop)

    def parameters(self) -> dict[str, Any]:
        """The values of the model's parameters that only this kind of table has."""
        return {"speed": self.speed}

    @command
    def configure(self, speed: str | None = None) -> None:
        """Someone has set these parameters of a model."""
        self.speed = speed or self.speed

    @property
    def game_name(self) -> str:
        """What its game is known by after a reload, if by anything."""
        return ""

    def tags(self, seat: int) -> list[Message]:
        sitting = self.seats[seat]
        if sitting.has_own_bot:
            return [OWN_BOT]
        if sitting.level is None:
            return []
        level, own = Message(LEVEL_NAMES[sitting.level]), sitting.stands_in_for
        return [Message("{level}, in place of {name}", level=level, name=own) if own else level]

    @property
    def shows_chances(self) -> bool:
        """Whether the viewer may know who is winning. It would be help against other people."""
        return True

    def is_bot(self, seat: int) -> bool:
        return self.seats[seat].bot is not None

    # Moves

    @property
    def stamp(self) -> str:
        return f"{self.jump}.{self.state.moves}"

    def why_not(self, action: Action) -> Message | None:
        """Why the viewer cannot send this action now."""
        if reason := self._why_wait() or self.game.why_not(action):
            return reason
        return NOT_YOURS if action.seat not in self.my_seats or action.do in TABLES_OWN else None

    def why_not_manage(self, seat: int, verb: Verb = Verb.BUILD) -> Message | None:
        """Why a seat cannot use this verb at this moment, whatever it is used on."""
        return self._why_wait() or untimely(self.state, seat, RULES[verb])

    def _why_wait(self) -> Message | None:
        return Message("Wait for the token to stop.") if self.moving else None

    @command
    def send(self, action: Action, stamp: str) -> None:
        """A viewer's click, made in the state that `stamp` names. Raises RefusalError."""
        if reason := STALE if stamp != self.stamp else self.why_not(action):
            raise IllegalAction(reason)
        self._play(action)

    def send_automatic(self, action: Action, stamp: str) -> None:
        """A move that the viewer has asked the table to make for them."""
        self.send(action, stamp)

    def _play(self, action: Action) -> None:
        raise NotImplementedError

    @command
    def apply(self, action: Move) -> list[Event]:
        """Move as the viewer would, and give the events. Raises IllegalAction."""
        stamp = self.stamp
        self.send(read_move(self.state, action), stamp)
        return [] if self.stamp == stamp else list(self.events)

    def agree_to_finish(self) -> None:
        """In a stalemate. Raises RefusalError."""
        raise IllegalAction(NOT_YOURS)

    def why_not_hurry(self) -> Message | None:
        return NOT_YOURS

    def hurry(self) -> None:
        """Have the bots finish a game that every human is out of. Raises RefusalError."""
        raise IllegalAction(NOT_YOURS)

    def undo(self) -> None:
        raise IllegalAction(NOT_YOURS)

    def rematch(self) -> None:
        raise IllegalAction(NOT_YOURS)

    # Subscribers

    @command
    def subscribe(self, on_change: Callback, is_viewer: bool = False) -> Callback:
        """Bots and clocks run only while a viewer subscribes. Gives the way to unsubscribe."""
        self._subscribers[on_change] = is_viewer
        self._viewers_changed()
        return partial(self._unsubscribe, on_change)

    @command
    def _unsubscribe(self, on_change: Callback) -> None:
        del self._subscribers[on_change]
        self._viewers_changed()

    @property
    def has_viewers(self) -> bool:
        return any(self._subscribers.values())

    @property
    def has_dialog_open(self) -> bool:
        """In any of the viewer's tabs."""
        return bool(self._open_dialogs)

    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        """An open dialog pauses the viewer's turn timer."""
        had_any = bool(self._open_dialogs)
        (self._open_dialogs.add if is_open else self._open_dialogs.discard)(viewer)
        if bool(self._open_dialogs) != had_any:
            self._viewers_changed()

    def _viewers_changed(self) -> None:
        """One has come or gone, or has opened or closed a dialog."""

    def change(self, work: Callable[[], object]) -> object:
        """Do the work, and then tell the subscribers, unless it is part of other work."""
        if self._is_changing:
            return work()
        self._is_changing = True
        try:
            return work()
        finally:
            self._is_changing = False
            self._announce()

    def _announce(self) -> None:
        self._update_status()
        self.revision = next(_SERIALS)
        for on_change in list(self._subscribers):
            try:
                on_change()
            except Exception:
                logger.exception("A watcher of the game failed")

    def _update_status(self) -> None:
        """Work out what depends on more than the game, and set any alarm for what is due."""

    def _show(
        self, game: Game, seats: Sequence[Seat], log: Log | Timeline[Game], has_jumped: bool
    ) -> None:
        """A move is animated if anyone is there to see it. A jump is not."""
        is_new = has_jumped or game.state.moves != self.state.moves
        if is_new or len(log.events) != len(self.all_events):
            self.all_events = log.events
        if not is_new:
            return
        self.game, self.board, self.state = game, game.board, self._unchanging(game.state)
        self.seats, self.events = list(seats), log.latest
        self.jump = next(_SERIALS) if has_jumped else self.jump
        is_animated = self.has_viewers and not has_jumped
        seconds = pace.seconds_to_show(self.events, self.speed) if is_animated else 0
        self.moving = seconds > 0
        if self.moving:
            self._arrival.set(seconds, self._arrive)

    def _unchanging(self, state: State) -> State:
        """A state that the next move will leave alone."""
        return state.copy()

    @command
    def _arrive(self) -> None:
        self.moving = False
