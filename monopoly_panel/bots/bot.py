"""The built-in bots, by level."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from monopoly_panel.bots.at_random import AtRandom
from monopoly_panel.bots.easy import Easy
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import Memory, RememberedMatch
from monopoly_panel.bots.trade.objections import objection_to
from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event, Objection
from monopoly_panel.engine.notation import Move, read_move
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH, Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.messages import Message, quoted


class Strategy(Protocol):
    """What decides for one level, on one board."""

    board: Board

    def choose(self, state: State, player: Player, memory: Memory) -> Action: ...
    def judge(self, state: State, player: Player, offer: Action) -> Objection | None: ...


def _expert(board: Board, seed: int) -> Strategy:
    from monopoly_panel.bots.expert.bot import Expert  # noqa: PLC0415 - NumPy is slow to import

    return Expert(board, seed, is_playing=True)


LEVELS: dict[str, Callable[[Board, int], Strategy]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "expert": _expert,
}
# The lobbies offer only those. This one is a baseline for experiments.
ALL_LEVELS = LEVELS | {"random": AtRandom}


class Chooser(Protocol):
    """A bot is any object with this method."""

    def choose(self, game: Any) -> Move: ...


BotLike = Chooser | Callable[[Any], Move]


class Bot:
    """A built-in player. The same level, seed and position always give the same choice.

    The levels are "easy", "normal", "hard" and "expert", and "random" is a baseline.

    >>> mp.Bot("hard").choose(mp.Game(["Asha", "Rafi"]))
    Action(seat=0, do='roll')
    """

    @suggesting
    def __init__(self, level: str = "normal", seed: int | None = None, name: str | None = None):
        self.level = Field(level, "level").choice(ALL_LEVELS)
        self.seed = None if seed is None else Field(seed, "seed").whole(-(2**256), 2**256)
        self.name = name
        self._strategy: Strategy | None = None

    def __repr__(self) -> str:
        return f"Bot({self.level!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.level, self.seed, self.name)

    def strategy(self, board: Board) -> Strategy:
        """For the package's own use: what decides for this level on this board."""
        if self._strategy is None or self._strategy.board is not board:
            self._strategy = ALL_LEVELS[self.level](board, self.seed or 0)
        return self._strategy

    def choose(self, game: RememberedMatch) -> Action:
        """An action for the seat that decides next. The game is left as it was."""
        state = game.paced if self.level == "expert" else game.state
        if state.waiting_on is None:
            raise IllegalAction(Message("The game is over."))
        player = state.players[state.waiting_on]
        return self.strategy(state.board).choose(state, player, game.memory)

    def objection(self, game: RememberedMatch) -> Objection | None:
        """Why this bot declines the pending offer, and what it would accept."""
        offer = game.state.offer
        if offer is None or self.level not in LEVELS:
            return None
        state = game.paced
        judge = partial(self.strategy(game.board).judge, state, state.players[offer.to])
        return objection_to(state, offer, judge)


class FunctionBot:
    def __init__(self, choose: Callable[[Any], Move]) -> None:
        self.function = choose
        name = getattr(choose, "__name__", "")
        self.name = name[:PLAYER_NAME_LENGTH] if name.isidentifier() else None

    def choose(self, game: Any) -> Move:
        return self.function(game)


def name_of(bot: object) -> str:
    """A bot's name, or else its level or its class name."""
    usual = bot.level if isinstance(bot, Bot) else type(bot).__name__
    return str(getattr(bot, "name", None) or usual)


def read_bot(field: Field) -> Chooser:
    """Read an entry of a list of players that is a bot and not a person's name."""
    bot: Any = field.value
    has_method = callable(getattr(bot, "choose", None))
    if isinstance(bot, type) and has_method:
        field.fail(Message("{name} is a class. For a bot, write {name}().", name=bot.__name__))
    if isinstance(bot, type) or not (has_method or callable(bot)):
        field.fail(Message("{value} is neither a name nor a bot.", value=quoted(bot)))
    chooser: Chooser = bot if has_method else FunctionBot(bot)
    return chooser


def view_for(bot: Chooser, game: RememberedMatch) -> RememberedMatch:
    """The game to give a bot. A user's bot gets a copy without the future dice and cards."""
    return game if type(bot) is Bot else game.public_copy()


def decide(bot: Chooser, game: RememberedMatch) -> tuple[Action, list[Event]]:
    """A bot's action at a table, with any objection that it has for the log."""
    action = checked_choice(bot.choose(view_for(bot, game)), game)
    objection = action.do == Verb.DECLINE and isinstance(bot, Bot) and bot.objection(game)
    return action, [objection] if objection else []


def checked_choice(choice: Any, game: RememberedMatch) -> Action:
    """Check a bot's choice: it must be legal, for its own seat, and not the whole table's."""
    action = read_move(game.state, choice)
    if action.seat != game.waiting_on or action.do in TABLES_OWN:
        raise IllegalAction(Message("That move is not yours to make."))
    if reason := game.why_not(action):
        raise IllegalAction(reason)
    return action
