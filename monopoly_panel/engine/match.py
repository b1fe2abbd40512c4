"""A game in progress. `monopoly_panel.Game` adds files and pictures to it."""

from collections.abc import Iterator, Sequence
from typing import Any, Self, TypeVar

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.legality import RULES, legal_actions, refusal
from monopoly_panel.engine.names import position_in, seat_in
from monopoly_panel.engine.notation import Move, read_move
from monopoly_panel.engine.read_only import History, PlayerFacts
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.rent import AVERAGE_ROLL, rent_now
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.snapshot import snapshot, without_secrets
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase
from monopoly_panel.errors import IllegalAction, UnknownNameError, reported_as
from monopoly_panel.fields import Field
from monopoly_panel.messages import Message


def play(state: State, history: History, action: Action) -> list[Event]:
    """`Match.apply` for an action that has no names. A simulation calls it directly."""
    if reason := refusal(state, action):
        raise IllegalAction(reason)
    state.events = []
    perform = RULES[action.do].perform
    perform(state, state.players[action.seat], action)
    settle(state)
    state.moves += 1
    list.append(history, action)
    return state.events


class Match:
    """A state, with the state that it began from and the actions that led from there."""

    state: State
    start: State
    history: History

    @classmethod
    def from_state(
        cls, state: State, start: State | None = None, history: Sequence[Action] = ()
    ) -> Self:
        """For the package's own use: a game around the engine's State."""
        match = cls.__new__(cls)
        match.state, match.start, match.history = state, start or state.copy(), History(history)
        return match

    @property
    def board(self) -> Board:
        """The Board."""
        return self.state.board

    @property
    def settings(self) -> Settings:
        """The Settings, with the house rules."""
        return self.state.settings

    @property
    def players(self) -> list[PlayerFacts]:
        """The players, in seat order."""
        return [PlayerFacts(self, seat) for seat in range(len(self.state.players))]

    def player(self, who: int | str) -> PlayerFacts:
        """The player with this name or seat. Raises KeyError, which suggests a name.

        >>> mp.Game(["Asha", "Rafi"]).player("rafi")
        <Rafi: ৳15,000, on GO, owns nothing>
        """
        with reported_as(UnknownNameError):
            return PlayerFacts(self, seat_in(Field(who), self.state))

    @property
    def phase(self) -> Phase:
        """What the game waits for: roll, buy, auction, debt, trade, end (of a turn) or over."""
        return self.state.phase

    @property
    def waiting_on(self) -> int | None:
        """The seat whose decision is next; None once the game is over."""
        return self.state.waiting_on

    @property
    def winner(self) -> int | None:
        """The winner's seat; None until the game is over."""
        return self.state.winner

    def net_worth(self, seat: int | str) -> int:
        """A player's cash, assets less mortgages, and buildings.

        >>> mp.Game(["Asha", "Rafi"]).net_worth("Asha")
        15000
        """
        return (self.player(seat) if isinstance(seat, str) else self.players[seat]).net_worth

    def owner(self, space: int | str) -> PlayerFacts | None:
        """The player who owns that space, or None.

        >>> scenario = {"players": ["Asha", "Rafi"], "assets": {"Banani": "Rafi"}}
        >>> mp.Game.from_scenario(scenario).owner("Banani").name
        'Rafi'
        """
        with reported_as(UnknownNameError):
            seat = self.state.owners[position_in(Field(space), self.board)]
        return None if seat is None else PlayerFacts(self, seat)

    def rent(self, space: int | str, roll: int = AVERAGE_ROLL) -> int:
        """What landing there costs now: a rival's rent, or a tax. A utility's depends on `roll`.

        >>> scenario = {"players": ["Asha", "Rafi"], "assets": {"Banani": {"owner": "Rafi"}}}
        >>> mp.Game.from_scenario(scenario).rent("Banani")
        240
        """
        with reported_as(UnknownNameError):
            position = position_in(Field(space), self.board)
        total = Field(roll, "roll").whole(2, 12)
        return self.board.spaces[position].tax or rent_now(self.state, position, total)

    def legal_actions(self) -> list[Action]:
        """Every legal action of the seat that decides next, except offers and resigning.

        With free bids it lists a raise of 1 and the usual steps, though any raise is legal.

        >>> mp.Game(["Asha", "Rafi"]).legal_actions()
        [Action(seat=0, do='roll')]
        """
        seat = self.state.waiting_on
        return [] if seat is None else legal_actions(self.state, seat)

    def why_not(self, action: Move) -> Message | None:
        """The reason that `apply` would give for refusing this action, or None.

        >>> print(mp.Game(["Asha", "Rafi"]).why_not("Rafi: roll"))
        It is Asha's move.
        """
        if not isinstance(action, Action) or action.has_names:
            try:
                action = read_move(self.state, action)
            except IllegalAction as error:
                return error.reason
        return refusal(self.state, action)

    def apply(self, action: Move) -> list[Event]:
        """Play an action and return what it caused, or raise IllegalAction and change nothing."""
        if not isinstance(action, Action) or action.has_names:
            action = read_move(self.state, action)
        return play(self.state, self.history, action)

    def snapshot(self) -> dict[str, Any]:
        """Plain data that every player may see: never the seed or the order of a deck.

        >>> mp.Game(["Asha", "Rafi"]).snapshot()["phase"]
        'roll'
        """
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
        """Replay the history, yielding the same advancing game with each action's events.

        >>> game = mp.Game(["Asha", "Rafi"], seed=7)
        >>> events = game.apply("roll")
        >>> [past.phase for past, events in game.replay()]
        ['buy']
        """
        again = self._restarted()
        for action in self.history:
            yield again, again.apply(action)

    def rewound(self, moves: int) -> Self:
        """The game as it was after its first `moves` actions, with the same dice to come.

        >>> game = mp.Game(["Asha", "Rafi"])
        >>> events = game.apply("roll")
        >>> game.rewound(0).history
        []
        """
        again = self._restarted()
        for action in self.history[:moves]:
            again.apply(action)
        return again

    def _restarted(self) -> Self:
        return self.from_state(self.start.copy(), self.start)


AnyMatch = TypeVar("AnyMatch", bound=Match)
