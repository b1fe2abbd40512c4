"""The games of one simulation. Each depends only on its number, so any worker can play any."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from monopoly_panel.analysis.seeding import seeded
from monopoly_panel.arguments import MAX_GAMES
from monopoly_panel.background import giving_way
from monopoly_panel.bots.bot import Bot, Chooser, checked_choice, name_of
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.coach.standings import standings
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Trade
from monopoly_panel.engine.match import play
from monopoly_panel.engine.rules.opening import deal, new_state
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH, Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.game import Game
from monopoly_panel.seats import seats_for

MAX_MOVES_IN_A_TURN = 2000
ORDER_BITS = 3
Observer = Callable[[Game], Mapping[str, Any] | None]


class BotError(RuntimeError):
    """A user's bot raised or moved illegally. The message names the bot, seed and turn.

    >>> try:
    ...     mp.simulate([lambda game: "buy", "normal"], games=1, seed=0)
    ... except mp.BotError as error:
    ...     print(str(error).partition("turn 1: ")[2])
    IllegalAction: Nothing is for sale now.
    """


class Outcome(NamedTuple):
    winner: int  # an entrant, or -1
    turns: int
    built_groups: int  # a bit for each colour group
    winners_groups: int
    order: int  # the entrants, ORDER_BITS to each, with the best in the lowest bits


# A game's outcome, and the observer's columns for it.
Record = tuple[Outcome, dict[str, Any]]


def numbered(names: Sequence[str]) -> list[str]:
    """The names, with a number added to any that occur more than once."""
    apart = [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
    # One may have been called "hard 1" from the start.
    return apart if len(set(apart)) == len(apart) else numbered(apart)


class _Guest:
    """Wraps a user's bot: copies it for each game, hides the dice and checks its moves."""

    def __init__(self, bot: Chooser, game: Game, number: int) -> None:
        self.bot, self._game, self._number = copy.deepcopy(bot), game, number
        self._turn = self._moves = 0

    def choose(self, state: State, player: Player, _memory: Memory) -> Action:
        game = self._game
        self._turn, self._moves = state.turns, self._moves + 1 if self._turn == state.turns else 1
        try:
            if self._moves > MAX_MOVES_IN_A_TURN:
                raise RuntimeError(f"it has made {MAX_MOVES_IN_A_TURN} moves in one turn")
            return checked_choice(self.bot.choose(game.public_copy()), game)
        except Exception as error:
            raise BotError(
                f"The bot {player.name} failed in game {self._number} (seed {state.luck.seed}), on"
                f" turn {state.turns}: {type(error).__name__}: {error}"
            ) from error


@dataclass(frozen=True)
class Study:
    entrants: tuple[Chooser, ...]
    board: Board
    settings: Settings
    seed: int
    max_turns: int
    start: Game | None = None  # without its secrets
    observe: Observer | None = None

    @cached_property
    def names(self) -> list[str]:
        return numbered([name_of(bot)[: PLAYER_NAME_LENGTH - 2] for bot in self.entrants])

    def seed_of(self, number: int) -> int:
        return self.seed * MAX_GAMES + number

    def entrant_at(self, seat: int, number: int) -> int:
        """Seats rotate between games, unless they all go on from one position."""
        return seat if self.start else (seat + number) % len(self.entrants)

    @property
    def turns_before(self) -> int:
        return self.start.state.turns - 1 if self.start else 0

    def _begin(self, number: int, order: list[int]) -> Game:
        if self.start:
            return self.start.public_copy(self.seed_of(number))
        state = new_state(
            [self.names[at] for at in order], self.board, self.settings, self.seed_of(number)
        )
        deal(state)
        return Game.from_state(state)

    def _order(self, number: int) -> list[int]:
        return [self.entrant_at(seat, number) for seat in range(len(self.entrants))]

    def play(self, number: int) -> Game:
        order = self._order(number)
        game = self._begin(number, order)
        state = game.state
        seated = [
            bot.strategy(self.board) if type(bot) is Bot else _Guest(bot, game, number)
            for bot in map(self.entrants.__getitem__, order)
        ]
        choosers = [player.choose for player in seated]
        history, players, max_turns = (
            game.history,
            state.players,
            self.turns_before + self.max_turns,
        )
        guests = [player.bot for player in seated if isinstance(player, _Guest)]
        memory = game.memory
        with seeded(guests, self.seed_of(number)):
            while (seat := state.waiting_on) is not None and state.turns <= max_turns:
                # As `game.apply`, less three calls, each a twentieth of a move.
                events = play(state, history, choosers[seat](state, players[seat], memory))
                if events and type(events[0]) is Trade:
                    memory = game.memory = memory.after(events, state.turns)
        return game

    def with_seats(self, game: Game, number: int) -> Game:
        """The game, knowing which bot had each seat."""
        game.seats = tuple(seats_for([self.entrants[at] for at in self._order(number)], game))
        return game

    def records(self, numbers: range) -> list[Record]:
        return [*map(self._record, giving_way(numbers))]

    def _record(self, number: int) -> Record:
        outcome = self.outcome(game := self.play(number), number)
        if self.observe is None:
            return outcome, {}
        with seeded([self.observe], self.seed_of(number)):
            columns = self.observe(self.with_seats(game, number))
        if not isinstance(columns, Mapping | None):
            raise TypeError(f'observe: it must return a dict, such as {{"rounds": 9}}: {columns!r}')
        return outcome, dict(columns or {})

    def outcome(self, game: Game, number: int) -> Outcome:
        # Read backward, so that the first builder on each group is the one that stays.
        family, build = self.board.family, Verb.BUILD
        builders = {
            family[action.position]: action.seat
            for action in reversed(game.history)
            if action.do == build
        }
        bits = [
            (1 << at, builders[group])
            for at, group in enumerate(self.board.groups)
            if group in builders
        ]
        return Outcome(
            winner=-1 if game.winner is None else self.entrant_at(game.winner, number),
            turns=min(game.state.turns - self.turns_before, self.max_turns),
            built_groups=sum(bit for bit, _ in bits),
            winners_groups=sum(bit for bit, seat in bits if seat == game.winner),
            order=sum(
                self.entrant_at(seat, number) << ORDER_BITS * place
                for place, seat in enumerate(standings(game))
            ),
        )
