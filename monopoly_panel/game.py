"""The public Game: the engine's Match, with boards by name, files and a picture."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.errors import DataError, IllegalAction, SaveError, reported_as
from monopoly_panel.engine.fields import Field
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.opening import deal, new_state
from monopoly_panel.engine.position import read_seed
from monopoly_panel.engine.scenario import read_action, read_scenario
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.engine.state import LEAST_PLAYERS, MOST_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.storage import files
from monopoly_panel.storage.boards import DEFAULT_BOARD, BoardLike, board_in, load_board
from monopoly_panel.storage.saves import MOST_SAVE_BYTES, read_save, save_text
from monopoly_panel.text.picture import board_svg


class Game(Match):
    """A game of Bangladeshi Monopoly. The same seed and actions always give the same game.

    >>> game = Game(["Asha", "Rafi"], board="classic", seed=7)
    >>> events = game.apply(game.legal_actions()[0])
    """

    def __init__(
        self,
        players: Sequence[str],
        board: BoardLike = DEFAULT_BOARD,
        seed: int | None = None,
        settings: Settings | Mapping[str, Any] | None = None,
    ) -> None:
        listed = Field(players, "players").items(LEAST_PLAYERS, MOST_PLAYERS)
        names = [name.text(PLAYER_NAME_LENGTH) for name in listed]
        settings = as_settings(settings)
        seed = secrets.randbits(128) if seed is None else read_seed(Field(seed, "seed"))
        self.state = new_state(names, load_board(board), settings, seed)
        deal(self.state)
        self.start, self.history = self.state.copy(), []

    @classmethod
    def from_scenario(cls, scenario: Mapping[str, Any] | files.PathLike) -> Self:
        """A game from a scenario, or from a TOML or JSON file of one. Raises ValueError."""
        if not isinstance(scenario, str) and not hasattr(scenario, "__fspath__"):
            with reported_as(DataError):
                return cls.from_field(Field(scenario), board_in)
        path = Path(scenario)
        with reported_as(DataError, str(path)):
            data = files.parse(files.read_text(path, MOST_SAVE_BYTES))
            return cls.from_field(Field(data), partial(board_in, folder=path.parent))

    @classmethod
    def from_field(cls, scenario: Field, find_board: Callable[[Field], Board]) -> Self:
        """A scenario that is part of a larger document, such as a lesson."""
        state, actions = read_scenario(scenario, find_board)
        game = cls.from_state(state)
        for action in actions:
            try:
                game.apply(read_action(action))
            except IllegalAction as error:
                action.fail(error.reason)
        return game

    def save(self, path: files.PathLike) -> None:
        """Write the whole game, as it is at this moment, to a JSON file."""
        files.write_atomically(path, save_text(self))

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """Open a saved game. Raises SaveError, which names the file, the key and the cause."""
        with reported_as(SaveError, str(path)):
            return read_save(files.parse_json(files.read_text(path, MOST_SAVE_BYTES)), cls)[0]

    def __repr__(self) -> str:
        names = ", ".join(player.name for player in self.players)
        return f"<Game of {names} on {self.board.name}: turn {self.state.turns}, {self.phase}>"

    def _repr_svg_(self) -> str:
        return board_svg(self.state)
