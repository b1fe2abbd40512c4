"""What a game shows of itself to code. Changing either would make it disagree with its moves."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NoReturn, Protocol

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board, Space
from monopoly_panel.engine.names import position_in
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.state import Player, State
from monopoly_panel.errors import UnknownNameError, reported_as
from monopoly_panel.fields import Field

# For programmers, so not in the catalogues.
_ONLY_MOVES = "A game changes only by its moves, with game.apply(...)."


class ReadOnlyError(AttributeError, TypeError):
    """Code tried to change a game in some other way than by a move."""


class Positions(list[int]):
    """A list of positions, in which `in` also finds a space or its name."""

    def __init__(self, positions: Iterable[int], board: Board) -> None:
        super().__init__(sorted(positions))
        self._board = board

    def __contains__(self, space: object) -> bool:
        if isinstance(space, str | Space):
            with reported_as(UnknownNameError):
                space = position_in(Field(space), self._board)
        return super().__contains__(space)


class _HasState(Protocol):
    state: State


def _of_player(name: str, doc: str) -> Any:
    return property(attrgetter(f"_player.{name}"), doc=doc)


class PlayerFacts:
    """One player of a game, as they are now. It has the same names as a table's player."""

    __slots__ = ("_game", "seat")
    _game: _HasState
    seat: int

    name = _of_player("name", "What they are called.")
    cash = _of_player("cash", "The money in their hand.")
    position = _of_player("position", "The space that they are on; GO is 0.")
    in_jail = _of_player("in_jail", "False for someone who is only visiting.")
    jail_rolls = _of_player("jail_rolls", "How often they have failed to roll out.")
    jail_cards = _of_player("jail_cards", "How many cards to get out of jail they hold.")
    bankrupt = _of_player("bankrupt", "Whether they are out of the game.")

    def __init__(self, game: _HasState, seat: int) -> None:
        object.__setattr__(self, "_game", game)
        object.__setattr__(self, "seat", seat)

    @property
    def _player(self) -> Player:
        return self._game.state.players[self.seat]

    @property
    def assets(self) -> list[int]:
        """The positions that they own, in order."""
        return Positions(self._player.assets, self._game.state.board)

    @property
    def mortgaged(self) -> list[int]:
        """Those that are mortgaged."""
        return Positions(self._player.assets & self._game.state.mortgaged, self._game.state.board)

    @property
    def net_worth(self) -> int:
        """Cash, assets less mortgages, and buildings."""
        return net_worth(self._game.state, self._player)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        example = {"players": [{"name": self.name, "cash": 3000}, "..."]}
        raise ReadOnlyError(
            f"A player's {name} cannot be set. {_ONLY_MOVES} To start from a position of your own,"
            f" use mp.Game.from_scenario({example})."
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._game, self.seat)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PlayerFacts) and self._player == other._player

    def __hash__(self) -> int:
        return hash((self.seat, self.name))

    def __index__(self) -> int:
        return self.seat

    def __repr__(self) -> str:
        board = self._game.state.board
        if self.bankrupt:
            return f"<{self.name}: bankrupt>"
        owns = ", ".join(board.spaces[at].name for at in self.assets) or "nothing"
        place = board.names["in_jail"] if self.in_jail else f"on {board.spaces[self.position]}"
        return f"<{self.name}: {board.money(self.cash)}, {place}, owns {owns}>"


class History(list[Action]):
    """A game's actions so far. The engine adds to it with `list.append`."""

    __slots__ = ()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise ReadOnlyError(
            f"The history cannot be edited. {_ONLY_MOVES} To go back, use game.rewound(moves), or"
            " table.model.undo()."
        )

    append = extend = insert = pop = remove = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)
