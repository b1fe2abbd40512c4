"""The copy of the game that an entrant gets: rebuilt from plain data, and checked afterwards."""

import pickle
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.board import Board, Card, Space
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.snapshot import without_secrets
from monopoly_panel.engine.state import Player, State
from monopoly_panel.game import Game


def _values_of(kind: type, skip: int = 0) -> Any:
    return attrgetter(*(item.name for item in fields(kind)[skip:]))


_PLAYER, _SPACE, _CARD, _BOARD, _SETTINGS = map(_values_of, (Player, Space, Card, Board, Settings))
_AFTER_PLAYERS = _values_of(State, skip=3)


def _position(state: State) -> tuple[Any, ...]:
    """The state without board and settings, as tuples, which pickle faster than objects."""
    return [*map(_PLAYER, state.players)], *_AFTER_PLAYERS(state)


def public_position(state: State) -> bytes:
    """The position with made-up dice and decks, so that entrants never get the real ones."""
    return pickle.dumps(_position(without_secrets(state)))


def _terms(board: Board, settings: Settings) -> tuple[Any, ...]:
    """A snapshot of the board and settings, which a bot could change although they are frozen."""
    parts = [*map(_SPACE, board.spaces), *map(_CARD, board.chance + board.chest)]
    return _BOARD(board), parts, dict(board.family), dict(board.names), _SETTINGS(settings)


class View:
    def __init__(self, board: Board, settings: Settings) -> None:
        self._board, self._settings, self._terms = board, settings, _terms(board, settings)
        self._position, self._memory = b"", Memory()

    def show(self, position: bytes, memory: Memory | None) -> Game:
        """Build the game for an entrant. `memory` is None if it has not changed since last time."""
        self._position, self._memory = position, memory or self._memory
        players, *rest = pickle.loads(position)
        state = State(self._board, self._settings, [Player(*values) for values in players], *rest)
        lent = replace(self._memory, declined=dict(self._memory.declined))
        return Game.from_state(state).remembering(lent, lent)

    @property
    def is_spoilt(self) -> bool:
        """Whether the board or the settings, which serve every game, have been changed."""
        return _terms(self._board, self._settings) != self._terms

    def is_unchanged(self, game: Game) -> bool:
        return (
            game.board is self._board
            and game.settings is self._settings
            and not game.history
            and game.memory == self._memory
            and _position(game.state) == pickle.loads(self._position)
        )
