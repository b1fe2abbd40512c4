"""The built-in bots, by level."""

from functools import partial
from typing import Any, Protocol

from monopoly_panel.bots.easy import Easy
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import Normal
from monopoly_panel.bots.terms import objection_to
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.errors import IllegalAction
from monopoly_panel.engine.events import Event, Objection
from monopoly_panel.engine.fields import Field
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.messages import Message, quoted

LEVELS: dict[str, type[Normal]] = {"easy": Easy, "normal": Normal, "hard": Hard}


class Chooser(Protocol):
    """A bot is any object with this method."""

    def choose(self, game: Any) -> Action: ...


class Bot:
    """A built-in player. The same level, seed and position always give the same choice."""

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

    def choose(self, game: Match) -> Action:
        """An action for the seat that decides next. The game is left as it was."""
        state = game.state
        if state.waiting_on is None:
            raise IllegalAction(Message("The game is over."))
        decision = self.strategy(state.board).decisions[state.phase]
        return decision(state, state.players[state.waiting_on])

    def objection(self, game: Match) -> Objection | None:
        """Why this bot declines the pending offer, and what it would accept."""
        offer = game.state.offer
        if offer is None:
            return None
        judge = partial(self.strategy(game.board).judge, game.state, game.players[offer.to])
        return objection_to(game.state, offer, judge)


def read_bot(field: Field) -> Chooser:
    """An entry of a list of players that is not a name."""
    bot: Any = field.value
    if isinstance(bot, type) or not callable(getattr(bot, "choose", None)):
        field.fail(Message("{value} is neither a name nor a bot.", value=quoted(bot)))
    chooser: Chooser = bot
    return chooser


def view_for(bot: Chooser, game: Match) -> Match:
    """Anyone's own bot gets a copy, without the dice to come or the order of the decks."""
    return game if type(bot) is Bot else game.public_copy()


def decide(bot: Chooser, game: Match) -> tuple[Action, list[Event]]:
    """A bot's action at a table, with what it has to say about it."""
    action = checked_choice(bot.choose(view_for(bot, game)), game)
    objection = action.do == "decline" and isinstance(bot, Bot) and bot.objection(game)
    return action, [objection] if objection else []


def checked_choice(choice: Any, game: Match) -> Action:
    """A bot moves only for its own seat, and does not keep the time."""
    action = choice if isinstance(choice, Action) else Action.from_dict(choice)
    if action.seat != game.waiting_on or action.do == "time_up":
        raise IllegalAction(Message("That move is not yours to make."))
    if reason := game.why_not(action):
        raise IllegalAction(reason)
    return action
