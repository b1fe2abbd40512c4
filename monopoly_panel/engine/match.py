"""A game in progress. `monopoly_panel.Game` adds files and pictures to it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.legality import RULES, legal_actions, refusal
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.snapshot import snapshot, without_secrets
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Phase
from monopoly_panel.errors import IllegalAction
from monopoly_panel.fields import Field
from monopoly_panel.messages import Message


class Match:
    """A state, with the state that it began from and the actions that led from there."""

    state: State
    start: State
    history: list[Action]

    @classmethod
    def from_state(
        cls, state: State, start: State | None = None, history: Sequence[Action] = ()
    ) -> Self:
        match = cls.__new__(cls)
        match.state, match.start, match.history = state, start or state.copy(), list(history)
        return match

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def players(self) -> list[Player]:
        return self.state.players

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def waiting_on(self) -> int | None:
        """The seat whose decision is next; None once the game is over."""
        return self.state.waiting_on

    @property
    def winner(self) -> int | None:
        return self.state.winner

    def net_worth(self, seat: int) -> int:
        return net_worth(self.state, self.players[seat])

    def legal_actions(self) -> list[Action]:
        """Every legal action of the seat that decides next, except offers and resigning.

        With free bids it lists a raise of 1 and the usual steps, though any raise is legal.
        """
        seat = self.state.waiting_on
        return [] if seat is None else legal_actions(self.state, seat)

    def why_not(self, action: Action) -> Message | None:
        """The reason that `apply` would give for refusing this action, or None."""
        return refusal(self.state, action)

    def apply(self, action: Action | Mapping[str, Any]) -> list[Event]:
        """Play an action and return what it caused, or raise IllegalAction and change nothing."""
        if not isinstance(action, Action):
            action = Action.from_dict(action)
        state = self.state
        if reason := refusal(state, action):
            raise IllegalAction(reason)
        state.events = []
        perform = RULES[action.do].perform
        perform(state, state.players[action.seat], action)
        settle(state)
        state.moves += 1
        self.history.append(action)
        return state.events

    def snapshot(self) -> dict[str, Any]:
        """Plain data that every player may see: never the seed or the order of a deck."""
        return snapshot(self.state)

    def copy(self) -> Self:
        """An independent game with the same future."""
        return self.from_state(self.state.copy(), self.start, self.history)

    def __copy__(self) -> Self:
        return self.copy()

    def public_copy(self, seed: int | None = None) -> Self:
        """A game in the same position that knows nothing of this one's dice and decks.

        Each seed gives it another future. With none, a position always has the same one.
        """
        if seed is not None:
            seed = Field(seed, "seed").whole(-(2**256), 2**256)
        return self.from_state(without_secrets(self.state, seed))

    def replay(self) -> Iterator[tuple[Self, list[Event]]]:
        """Replay the history, yielding the same advancing game with each action's events."""
        again = self._restarted()
        for action in self.history:
            yield again, again.apply(action)

    def rewound(self, moves: int) -> Self:
        """The game as it was after its first `moves` actions, with the same dice to come."""
        again = self._restarted()
        for action in self.history[:moves]:
            again.apply(action)
        return again

    def _restarted(self) -> Self:
        return self.from_state(self.start.copy(), self.start)


AnyMatch = TypeVar("AnyMatch", bound=Match)
