"""What every table is to its views: offline, online, in a lesson or in a replay."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import param

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.legality import RULES, untimely
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.snapshot import snapshot
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import Timeline
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import STALE, IllegalAction
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.models.player import PlayerModel, wealth_of
from monopoly_panel.models.sharing import shared
from monopoly_panel.seats import Seat, human_seats
from monopoly_panel.text.names import LEVEL_NAMES
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock
from monopoly_panel.timing.game_clocks import Countdown

Method = TypeVar("Method", bound=Callable[..., Any])
_OF_STATE = ("board", "moves", "round", "turn", "waiting_on", "winner", "dice", "jackpot")
_OF_SNAPSHOT = ("phase", "auction", "debt", "offer")


def on_own_loop(method: Method) -> Method:
    """For what people's own code calls, which may be running on any thread. It is one batch."""

    @wraps(method)
    def call(table: "Table", *arguments: Any, **named: Any) -> Any:
        def work() -> Any:
            with batch():
                return method(table, *arguments, **named)

        return table.clock.call(work)

    return cast(Method, call)


class Table(Model):
    """A game as parameters, which all change in one batch with each move.

    This one only shows its game. Subclasses say who may move, and where a move is sent.
    """

    game: Game = shown("The Game. It is another after Continue or Rematch.")
    board: Board = shown("The Board.")
    seats: tuple[Seat, ...] = shown("Each player's name, token and bot.", ())
    players: list[PlayerModel] = shown("A model of each player. Each stays with its seat.", ())
    held: frozenset[int] = shown("The seats that the viewer plays.", frozenset())

    moves = param.Integer(constant=True, doc="How many actions have been played.")
    round = param.Integer(constant=True, doc="Counted from 1.")
    turn = param.Integer(constant=True, doc="The seat whose turn it is.")
    phase = param.String(constant=True, doc="roll, buy, auction, debt, trade, end or over.")
    waiting_on = param.Integer(None, constant=True, doc="The seat that decides next, or None.")
    winner = param.Integer(None, constant=True, doc="A seat, or None until the game is over.")
    dice = param.Tuple(None, length=2, constant=True, doc="The last roll, or None.")
    holdings = param.Dict({}, constant=True, doc='As "assets" in a snapshot.')
    auction = param.Dict(constant=True, doc="As in a snapshot, or None.")
    debt = param.Dict(constant=True, doc="As in a snapshot, or None.")
    offer = param.Dict(constant=True, doc="As in a snapshot, or None.")
    jackpot = param.Integer(constant=True, doc="What lies on Free Parking.")
    events = param.List(constant=True, doc="Those of the last action.")
    all_events: Sequence[Event] = shown("All of the game's events so far.", ())
    state: State = shown("A copy of the engine's whole State.")
    rewinds = param.Integer(constant=True, doc="Counts undos, seeks and changes of game.")
    stamp = param.String(constant=True, doc="Names the state, so that a stale click does nothing.")

    expected: Action | None = shown("The move that a lesson waits for, or None.")
    moving = param.Boolean(constant=True, doc="Whether the last move is still being animated.")
    seconds_left = param.Integer(None, constant=True, doc="Of the turn timer, or None.")
    countdown: Countdown | None = shown("The clock that the board shows, or None.")
    time_limit: Countdown | None = shown("What is left of the time limit, or None.")
    agreed: frozenset[int] = shown("The seats that would finish a stalemate now.", frozenset())
    undos = param.Integer(None, constant=True, doc="How many moves were taken back; None online.")
    problem: Message | None = shown("Why the game cannot go on, or None.")
    speed: param.Selector[str] = param.Selector(
        default="normal", objects=list(pace.SPEEDS), doc="The pace of animations and of bots."
    )

    def __init__(self, clock: Clock | None = None, **params: Any) -> None:
        super().__init__(**params)
        self.clock = clock or LoopClock()
        self._seated: list[PlayerModel] = []
        self._viewers: set[object] = set()
        self._in_dialog: set[object] = set()
        self._arrival, self._next_second = Alarm(self.clock), Alarm(self.clock)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {repr(self.game) if self.seats else self.board.name}>"

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        self.clock.run_on(loop)

    @on_own_loop
    def set(self, name: str, value: object) -> None:
        super().set(name, value)

    # Moves

    def why_not(self, action: Action) -> Message | None:
        """Why the viewer cannot send this action now."""
        if reason := self._why_wait() or self.game.why_not(action):
            return reason
        if action.seat not in self.held or action.do in TABLES_OWN:
            return Message("That move is not yours to make.")
        return None

    def why_not_manage(self, seat: int, verb: Verb = Verb.BUILD) -> Message | None:
        """Why this is no time for a seat to build and lift mortgages, or else to use that verb."""
        return self._why_wait() or untimely(self.state, seat, RULES[verb])

    def _why_wait(self) -> Message | None:
        return Message("Wait for the token to stop.") if self.moving else None

    @on_own_loop
    def send(self, action: Action, stamp: str) -> None:
        """Pass on the viewer's intention, made in the state `stamp`. Raises RefusalError."""
        if reason := STALE if stamp != self.stamp else self.why_not(action):
            raise IllegalAction(reason)
        self._play(action)

    def _play(self, action: Action) -> None:
        raise NotImplementedError

    @on_own_loop
    def apply(self, action: Action | Mapping[str, Any]) -> list[Event]:
        """Move as the viewer would, and give the events. Raises IllegalAction."""
        stamp = self.stamp
        self.send(action if isinstance(action, Action) else Action.from_dict(action), stamp)
        return [] if self.stamp == stamp else list(self.events)

    def agree_to_finish(self) -> None:
        """In a stalemate. Raises RefusalError."""
        raise IllegalAction(Message("That move is not yours to make."))

    def is_bot(self, seat: int) -> bool:
        return self.seats[seat].bot is not None

    # Viewers

    @property
    def has_dialog_open(self) -> bool:
        """In any of the viewer's tabs."""
        return bool(self._in_dialog)

    @on_own_loop
    def attend(self, viewer: object, is_present: bool) -> None:
        """Bots and clocks run only while a viewer is present."""
        self._note(self._viewers, viewer, is_present)
        if not is_present:
            self.set_dialog_open(viewer, False)

    @on_own_loop
    def set_dialog_open(self, viewer: object, is_open: bool) -> None:
        """An open dialog pauses the viewer's turn timer."""
        self._note(self._in_dialog, viewer, is_open)

    def _note(self, viewers: "Viewers", viewer: object, belongs: bool) -> None:
        had_any = bool(viewers)
        (viewers.add if belongs else viewers.discard)(viewer)
        if bool(viewers) != had_any:
            self._follow_viewers()

    def _follow_viewers(self) -> None:
        """The first has come or opened a dialog, or the last has gone or closed one."""

    # Publishing. Each of these is called inside a batch.

    def _publish_game(
        self, game: Game, seats: Sequence[Seat], log: Log | Timeline[Game], has_jumped: bool
    ) -> None:
        """A move is animated if anyone is there to see it, and a jump is not."""
        state, events = game.state, log.events
        if not has_jumped and state.moves == self.moves:
            if len(events) != len(self.all_events):
                self.publish(all_events=events)
            return
        rewinds, (facts, players) = self.rewinds + has_jumped, _facts_of(self._frozen(state))
        self._seated += [PlayerModel(seat=at) for at in range(len(self._seated), len(seats))]
        self.publish(
            game=game,
            seats=tuple(seats),
            players=self._seated[: len(seats)],
            events=log.latest,
            all_events=events,
            rewinds=rewinds,
            stamp=f"{rewinds}.{state.moves}",
            **facts,
        )
        for player, seat, own in zip(self.players, seats, players, strict=True):
            player.publish(token=seat.token, **own)
        is_animated = self._viewers and not has_jumped
        seconds = pace.seconds_to_show(log.latest, self.speed) if is_animated else 0
        self.publish(moving=seconds > 0)
        if seconds:
            self._arrival.set(seconds, self._arrive)

    def _frozen(self, state: State) -> State:
        """A state that the next move will leave alone."""
        return state.copy()

    @on_own_loop
    def _arrive(self) -> None:
        self.publish(moving=False)
        self._publish_status()

    def _publish_status(self) -> None:
        """Publish what depends on more than the game: who plays, the clocks, and any problem."""

    def _publish_tags(self, tags_of: Callable[[int], list[Message]]) -> None:
        for player in self.players:
            player.publish(tags=tags_of(player.seat))

    @on_own_loop
    def _publish_timer(self, timer: Countdown | None) -> None:
        self._next_second.clear()
        left = timer.left(self.clock.now()) if timer else None
        # The allowance keeps an alarm that rings a hair early from showing the same second again.
        seconds = None if left is None else math.ceil(left - 0.005)
        self.publish(seconds_left=seconds)
        if timer and timer.ends is not None and left and seconds and self._viewers:
            self._next_second.set(left - seconds + 1, lambda: self._publish_timer(timer))


Viewers = set[object]


@shared
def _facts_of(state: State) -> tuple[dict[str, object], list[dict[str, object]]]:
    """The table's parameters that follow from a state, and each player's."""
    seen = snapshot(state)
    facts = {name: getattr(state, name) for name in _OF_STATE} | {
        name: seen[name] for name in _OF_SNAPSHOT
    }
    players = [
        row | wealth_of(state, it) for row, it in zip(seen["players"], state.players, strict=True)
    ]
    return facts | {"state": state, "holdings": seen["assets"]}, players


def bot_tags(seat: Seat) -> list[Message]:
    if seat.bot is None:
        return []
    return [Message(LEVEL_NAMES[seat.bot.level]) if isinstance(seat.bot, Bot) else Message("bot")]


def still_table(game: Game) -> Table:
    """A game as it is now, for looking at."""
    table = Table()
    with batch():
        table._publish_game(game.copy(), human_seats(game), Timeline(game), has_jumped=True)
    return table


def bare_table(board: Board) -> Table:
    """A board with nobody at it."""
    return Table(board=board)
