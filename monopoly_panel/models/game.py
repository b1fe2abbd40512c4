"""The one model of a game, whether it is played offline, in a room, in a lesson or in a replay."""

import math
from typing import Any

import param
from param.parameterized import discard_events
from param.parameters import NoNone

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.log import Events
from monopoly_panel.engine.notation import Move
from monopoly_panel.engine.read_only import Positions
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.snapshot import snapshot
from monopoly_panel.engine.state import State
from monopoly_panel.game import Game
from monopoly_panel.models.base import Callback, MirrorModel
from monopoly_panel.models.cache import cached_by_identity
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.odds.time_limit import with_expected_end
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm
from monopoly_panel.timing.game_clocks import Countdown

SETTABLE = ("speed", "paused", "coach", "move", "playing", "step")
_OF_DRIVER = (
    *("game", "board", "state", "seats", "my_seats", "events", "all_events"),
    *("moving", "jump", "countdown", "time_limit"),
)
_OF_STATE = ("moves", "round", "turn", "waiting_on", "winner", "dice", "jackpot")
_OF_SNAPSHOT = ("phase", "auction", "debt", "offer")


class OnDemand(param.List[Any]):
    """A parameter that costs nothing until it is read or watched."""

    def __get__(self, model: Any, owner: Any = None) -> Any:
        if model is not None:
            model.catch_up()
        return super().__get__(model, owner)


class GameModel(MirrorModel):
    """A game as parameters. A move changes them, and the players' too, in one batch.

    Its `driver` runs the game. Setting `speed`, `move` and the like tells the driver.
    """

    game: Game = param.ClassSelector(  # type: ignore[assignment]
        class_=Game, constant=True, doc="The Game. It is another after Continue or Rematch."
    )
    board = param.ClassSelector(class_=Board, allow_None=NoNone, constant=True, doc="The Board.")
    players = param.List(
        item_type=PlayerModel, constant=True, doc="A model of each player. It stays with its seat."
    )
    moves = param.Integer(constant=True, doc="How many actions have been played.")
    round = param.Integer(constant=True, doc="The round of play, counted from 1.")
    turn = param.Integer(constant=True, doc="The seat whose turn it is.")
    phase = param.String(constant=True, doc="roll, buy, auction, debt, trade, end or over.")
    waiting_on = param.Integer(None, constant=True, doc="The seat that decides next, or None.")
    winner = param.Integer(None, constant=True, doc="A seat, or None until the game is over.")
    dice = param.Tuple(None, length=2, constant=True, doc="The last roll, or None.")
    holdings = param.Dict({}, constant=True, doc='The owned spaces, as "assets" in a snapshot.')
    auction = param.Dict(constant=True, doc="The open auction, as in a snapshot, or None.")
    debt = param.Dict(constant=True, doc="The open debt, as in a snapshot, or None.")
    offer = param.Dict(constant=True, doc="The pending offer, as in a snapshot, or None.")
    jackpot = param.Integer(constant=True, doc="The money on Free Parking.")
    chances = OnDemand(
        None,
        item_type=float,
        constant=True,
        doc="Each seat's chance of winning. None in a running room, or in a class.",
    )
    events = param.List(constant=True, doc="The events of the last action.")
    all_events = param.ClassSelector(
        class_=Events,
        allow_None=NoNone,
        constant=True,
        doc="All of the game's events so far, as a sequence.",
    )
    moving = param.Boolean(constant=True, doc="Whether the last move is still being animated.")
    seconds_left = param.Integer(None, constant=True, doc="Of the turn timer, or None.")
    speed: param.Selector[str] = param.Selector(
        default="normal",
        objects=list(pace.SPEEDS),
        allow_refs=True,
        doc="The pace of animations and of bots.",
    )

    paused = param.Boolean(allow_refs=True, doc="Offline: stops the bots and the clocks.")
    coach = param.Boolean(allow_refs=True, doc="Offline: whether advice is on offer.")

    move = param.Integer(bounds=(0, 0), allow_refs=True, doc="Replay: the actions shown so far.")
    length = param.Integer(constant=True, doc="Replay: how many actions the whole game has.")
    playing = param.Boolean(allow_refs=True, doc="Replay: whether it goes on by itself.")

    step = param.Integer(bounds=(0, 0), allow_refs=True, doc="Lesson: the open step, from 0.")
    steps = param.Integer(constant=True, doc="Lesson: how many steps it has.")
    step_done = param.Boolean(constant=True, doc="Lesson: whether the step has nothing left to do.")
    done = param.Boolean(constant=True, doc="Lesson: whether its last step is done.")

    # The rest are for the package's own views.
    state: State = param.ClassSelector(  # type: ignore[assignment]
        class_=State, constant=True, doc="A copy of the engine's whole State."
    )
    seats = param.List(constant=True, doc="Each player's Seat: a name, a token and any bot.")
    my_seats = param.ClassSelector(
        default=frozenset[int](), class_=frozenset, constant=True, doc="Those the viewer plays."
    )
    jump = param.Integer(constant=True, doc="It changes with an undo, a seek or another game.")
    countdown = param.ClassSelector(
        class_=Countdown, constant=True, doc="The clock that the board shows, or None."
    )
    time_limit = param.ClassSelector(
        class_=Countdown, constant=True, doc="What is left of the time limit, or None."
    )
    revision = param.Integer(constant=True, doc="It changes whenever anything of the driver's has.")

    def __init__(self, driver: Driver) -> None:
        self._has_old_chances = False
        super().__init__()
        self.driver, self._next_second = driver, Alarm(driver.clock)
        self._seated: list[PlayerModel] = []
        self._copied: dict[str, object] = {}  # the driver's own values, as they were last seen
        self.refresh()

    def __repr__(self) -> str:
        return f"<GameModel of {repr(self.game) if self.seats else self.board.name}>"

    @property
    def stamp(self) -> str:
        """Names the state that is shown, so that the driver can refuse a stale click."""
        return f"{self.jump}.{self.moves}"

    def apply(self, action: Move) -> list[Event]:
        """Make a move, and give its events. Raises IllegalAction."""
        return self.driver.apply(action)

    def player(self, who: int | str) -> PlayerModel:
        """The model of the player with this name or seat."""
        player: PlayerModel = self.players[self.game.player(who).seat]
        return player

    def undo(self) -> None:
        """Offline: take back the last human move, and the bots' moves since."""
        self.driver.undo()

    def rematch(self) -> None:
        """Offline: start a new game with the same players, board and rules."""
        self.driver.rematch()

    def use(self, driver: Driver) -> None:
        """Show another driver's table. Unsubscribe first."""
        self.driver, self._copied = driver, {}
        self.refresh()

    @param.depends(*SETTABLE, watch=True)
    def _tell_driver(self) -> None:
        names = (name for name in SETTABLE if name in self._copied)
        changed = {
            name: value for name in names if (value := getattr(self, name)) != self._copied[name]
        }
        if changed:
            self._copied |= changed
            self.driver.configure(**changed)

    def listen(self, on_change: Callback) -> Callback:
        return self.driver.subscribe(on_change, is_viewer=True)

    def refresh(self) -> None:
        driver, own = self.driver, self.driver.parameters()
        # A value that was just set may not have reached the driver yet, and is left alone.
        values = {name: new for name, new in own.items() if self._copied.get(name) != new}
        self._copied = own
        if "length" in values:
            self.param.move.bounds = (0, values["length"])
        if "steps" in values:
            self.param.step.bounds = (0, own["steps"] - 1)
        values |= {name: getattr(driver, name) for name in _OF_DRIVER}
        facts, rows = _facts_of(driver.state) if driver.seats else ({}, [])
        self._seated += [PlayerModel(seat=seat) for seat in range(len(self._seated), len(rows))]
        self._has_old_chances = not self.param.watchers.get("chances", {}).get("value")
        if not self._has_old_chances:
            values["chances"] = self.chances_now()
        with param.batch():
            players = self._seated[: len(rows)]
            self.publish(**values, **facts, players=players, revision=driver.revision)
            for player, seat, row in zip(self.players, driver.seats, rows, strict=True):
                player.publish(**row, token=seat.token, tags=driver.tags(player.seat))
            self._count_down()

    def chances_now(self) -> list[float] | None:
        """Those of the driver's position, which a model that nobody shows may not have yet."""
        driver = self.driver
        if not (driver.seats and driver.shows_chances):
            return None
        return [*_chances_in(with_expected_end(driver.state, driver.game.seconds_played))]

    def catch_up(self) -> None:
        """Nothing watched `chances` at the last move, so nothing has to hear of this."""
        if self._has_old_chances:
            self._has_old_chances = False
            with discard_events(self):
                self.publish(chances=self.chances_now())

    def _count_down(self) -> None:
        driver, timer = self.driver, self.driver.timer
        left = timer.left(driver.clock.now()) if timer else 0
        # The allowance keeps an alarm that rings a hair early from showing the same second again.
        seconds = math.ceil(left - 0.005)
        self._next_second.clear()
        if timer and timer.ends is not None and seconds and driver.has_viewers:
            self._next_second.set(left - seconds + 1, self._count_down)
        with param.batch():  # in which a watcher that raises stops no other
            self.publish(seconds_left=seconds if timer else None)


@cached_by_identity
def _facts_of(state: State) -> tuple[dict[str, object], list[dict[str, object]]]:
    """The parameters that follow from a state: the game's, and each player's."""
    seen = snapshot(state)
    facts = {name: getattr(state, name) for name in _OF_STATE}
    facts |= {name: seen[name] for name in _OF_SNAPSHOT} | {"holdings": seen["assets"]}
    rows = [
        row
        | {
            "net_worth": net_worth(state, player),
            "assets": Positions(player.assets, state.board),
            "mortgaged": Positions(player.assets & state.mortgaged, state.board),
        }
        for row, player in zip(seen["players"], state.players, strict=True)
    ]
    return facts, rows


@cached_by_identity
def _chances_in(state: State) -> list[float]:
    from monopoly_panel.bots.winning import chances_in  # noqa: PLC0415 - loads the network

    return [*map(float, chances_in([state])[0])]
