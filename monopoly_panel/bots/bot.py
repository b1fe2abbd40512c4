"""The built-in bots, by level."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from monopoly_panel.bots.easy import Easy
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.bots.trade.objections import objection_to
from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event, Objection
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.messages import Message, quoted


def _expert(board: Board, seed: int) -> Normal:
    from monopoly_panel.bots.expert.bot import Expert  # noqa: PLC0415 - NumPy is slow to import

    return Expert(board, seed)


LEVELS: dict[str, Callable[[Board, int], Normal]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "expert": _expert,
}


class Chooser(Protocol):
    """A bot is any object with this method."""

    def choose(self, game: Any) -> Action: ...


BotLike = Chooser | Callable[[Any], Action]


class Bot:
    """A built-in player. The same level, seed and position always give the same choice."""

    @suggesting
    def __init__(self, level: str = "normal", seed: int | None = None, name: str | None = None):
        self.level = Field(level, "level").choice(LEVELS)
        self.seed = seed
        self.name = name
        self._strategy: Normal | None = None

    def __repr__(self) -> str:
        return f"Bot({self.level!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.level, self.seed, self.name)

    def strategy(self, board: Board) -> Normal:
        if self._strategy is None or self._strategy.board is not board:
            self._strategy = LEVELS[self.level](board, self.seed or 0)
        return self._strategy

    def choose(self, game: RememberedMatch) -> Action:
        """An action for the seat that decides next. The game is left as it was."""
        state = game.state
        if state.waiting_on is None:
            raise IllegalAction(Message("The game is over."))
        player = state.players[state.waiting_on]
        return self.strategy(state.board).choose(state, player, game.memory)

    def objection(self, game: RememberedMatch) -> Objection | None:
        """Why this bot declines the pending offer, and what it would accept."""
        offer = game.state.offer
        if offer is None:
            return None
        judge = partial(self.strategy(game.board).judge, game.state, game.players[offer.to])
        return objection_to(game.state, offer, judge)


class FunctionBot:
    def __init__(self, choose: Callable[[Any], Action]) -> None:
        self._choose = choose
        name = getattr(choose, "__name__", "")
        self.name = name[:PLAYER_NAME_LENGTH] if name.isidentifier() else None

    def choose(self, game: Any) -> Action:
        return self._choose(game)


def read_bot(field: Field) -> Chooser:
    """Read an entry of a list of players that is a bot and not a person's name."""
    bot: Any = field.value
    has_method = callable(getattr(bot, "choose", None))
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
    action = choice if isinstance(choice, Action) else Action.from_dict(choice)
    if action.seat != game.waiting_on or action.do in TABLES_OWN:
        raise IllegalAction(Message("That move is not yours to make."))
    if reason := game.why_not(action):
        raise IllegalAction(reason)
    return action
