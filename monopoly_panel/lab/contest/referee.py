"""The games of one tournament. The real game stays here, and entrants are only asked for moves."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from hashlib import shake_128
from typing import NamedTuple

from monopoly_panel.analysis.study import MAX_MOVES_IN_A_TURN
from monopoly_panel.bots.bot import Bot, checked_choice
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.coach.standings import standings
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.game import Game
from monopoly_panel.lab.contest.entrants import Entrant, Guest
from monopoly_panel.lab.contest.forfeit import Fault, ForfeitError
from monopoly_panel.lab.contest.process import BotProcess
from monopoly_panel.lab.contest.seating import Table
from monopoly_panel.lab.contest.view import public_position
from monopoly_panel.seats import human_seats

# Another player can force any number of these on a bot, so they do not count as stalling.
_REPLIES = (Verb.ACCEPT, Verb.DECLINE)


class Limits(NamedTuple):
    turns: int
    move_seconds: float
    load_seconds: float


class Forfeit(NamedTuple):
    seat: int
    turn: int
    fault: Fault
    detail: str


class Played(NamedTuple):
    order: list[int]  # the seats, best first
    turns: int
    is_finished: bool
    forfeits: list[Forfeit]

    @property
    def winner(self) -> int | None:
        return None if len(self.forfeits) == len(self.order) else self.order[0]


class _GuestSeat:
    def __init__(self, guest: Guest, process: BotProcess, limits: Limits, seed: int) -> None:
        self._guest, self._process, self._limits, self._seed = guest, process, limits, seed
        self._memory: Memory | None = None  # as its process last heard it
        self._turn = self._moves = 0

    def choose(self, game: Game) -> Action:
        process, limits = self._process, self._limits
        if self._memory is None:
            process.load(limits.load_seconds, self._guest, self._seed)
        news, self._memory = None if game.memory is self._memory else game.memory, game.memory
        position = public_position(game.state)
        choice = process.ask(limits.move_seconds, "choose", position, news)["action"]
        try:
            action = checked_choice(choice, game)
        except IllegalAction as error:
            raise ForfeitError(Fault.ILLEGAL, f"{choice}: {error}") from None
        if self._turn != game.state.turns:
            self._turn, self._moves = game.state.turns, 0
        self._moves += action.do not in _REPLIES
        if self._moves > MAX_MOVES_IN_A_TURN:
            raise ForfeitError(Fault.STALLED, f"It made {MAX_MOVES_IN_A_TURN} moves in one turn.")
        return action


def _trial(game: Game, choosers: Sequence[Bot | _GuestSeat]) -> list[Forfeit]:
    """Ask a bot that won without moving for one move, so that a broken bot cannot win."""
    seat = game.winner
    if seat is not None and all(action.seat != seat for action in game.history):
        opening = game.start.copy()
        opening.turn = opening.waiting_on = seat
        try:
            choosers[seat].choose(Game.from_state(opening))
        except ForfeitError as error:
            return [Forfeit(seat, game.state.turns, error.fault, str(error))]
    return []


@dataclass(frozen=True)
class Referee:
    entrants: Sequence[Entrant]
    names: Sequence[str]
    tables: Sequence[Table]
    board: Board
    settings: Settings
    seed: int
    limits: Limits

    def outcomes(self, numbers: range) -> list[Played]:
        with self._processes() as processes:
            return [self._play(number, processes)[1] for number in numbers]

    def game(self, number: int) -> Game:
        with self._processes() as processes:
            game = self._play(number, processes)[0]
        # An entrant's own code runs only in the referee's processes, so a normal bot stands in.
        game.seats = tuple(
            replace(seat, bot=bot)
            if isinstance(bot := self.entrants[at], Bot)
            else replace(seat, bot=Bot(), stands_in_for=seat.name)
            for seat, at in zip(human_seats(game), self.tables[number], strict=True)
        )
        return game

    @contextmanager
    def _processes(self) -> Iterator[list[BotProcess]]:
        """One process per user bot at a table, so that killing one does not affect the others."""
        with ExitStack() as stack:
            processes = [BotProcess(self.board, self.settings) for _ in self.tables[0]]
            for process in processes:
                stack.callback(process.stop)
            yield processes

    def _seed_of(self, *what: object) -> int:
        """A bot's seed. It is hashed, so that it reveals nothing about the dice."""
        return int.from_bytes(shake_128(repr((self.seed, *what)).encode()).digest(8))

    def _play(self, number: int, processes: list[BotProcess]) -> tuple[Game, Played]:
        table, free = self.tables[number], iter(processes)
        names = [self.names[at][:PLAYER_NAME_LENGTH] for at in table]
        game = Game(names, self.board, self._seed_of(number), self.settings)
        choosers = [
            bot
            if isinstance(bot, Bot)
            else _GuestSeat(bot, next(free), self.limits, self._seed_of(number, seat))
            for seat, bot in enumerate(self.entrants[at] for at in table)
        ]
        state, forfeits = game.state, []
        while (seat := state.waiting_on) is not None and state.turns <= self.limits.turns:
            try:
                action = choosers[seat].choose(game)
            except ForfeitError as error:
                forfeits.append(Forfeit(seat, state.turns, error.fault, str(error)))
                action = Action(seat, Verb.RESIGN)
            game.apply(action)
        forfeits += _trial(game, choosers)
        last = [forfeit.seat for forfeit in reversed(forfeits)]
        order = [seat for seat in standings(game) if seat not in last] + last
        turns = min(state.turns, self.limits.turns)
        return game, Played(order, turns, game.winner is not None, forfeits)
