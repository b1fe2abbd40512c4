"""The public Game: the engine's Match, with boards by name, files, pictures and tables."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.drawing.board import board_svg
from monopoly_panel.drawing.replay import game_html
from monopoly_panel.engine.rules.opening import deal, new_state
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError, SaveError, reported_as
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats import files
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, board_in, load_board
from monopoly_panel.formats.frames import dataframe
from monopoly_panel.formats.position import read_seed
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, read_save, save_text
from monopoly_panel.formats.scenario import read_scenario
from monopoly_panel.seats import human_seats
from monopoly_panel.text.language import ENGLISH
from monopoly_panel.text.language import language as language_of


class Game(RememberedMatch):
    """A game of Bangladeshi Monopoly. The same seed and actions always give the same game.

    >>> game = Game(["Asha", "Rafi"], board="classic", seed=7)
    >>> events = game.apply(game.legal_actions()[0])
    """

    @suggesting
    def __init__(
        self,
        players: Sequence[str],
        board: BoardLike = DEFAULT_BOARD,
        seed: int | None = None,
        settings: Settings | Mapping[str, Any] | None = None,
    ) -> None:
        listed = Field(players, "players").items(MIN_PLAYERS, MAX_PLAYERS)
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
                return read_scenario(Field(scenario), board_in, cls)
        path = Path(scenario)
        with reported_as(DataError, str(path)):
            data = files.parse(files.read_text(path, MAX_SAVE_BYTES))
            return read_scenario(Field(data), partial(board_in, folder=path.parent), cls)

    def save(self, path: files.PathLike) -> None:
        """Write the whole game, as it is at this moment, to a JSON file."""
        files.write_atomically(path, save_text(self))

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """Open a saved game. Raises SaveError, which names the file, the key and the cause."""
        with reported_as(SaveError, str(path)):
            return read_save(files.parse_json(files.read_text(path, MAX_SAVE_BYTES)), cls)[0]

    def to_svg(self, language: str = ENGLISH) -> str:
        """The position as a picture."""
        return board_svg(self.state, language_of(language))

    def to_html(self, path: files.PathLike, language: str = ENGLISH) -> None:
        """Write one file that steps through the game, with no server and no network."""
        files.write_atomically(path, game_html(self, human_seats(self), language_of(language)))

    def to_dataframe(self, kind: str = "turns") -> Any:
        """With "turns", a row for each player after each turn. With "events", one for each."""
        return dataframe(self, kind)

    def __repr__(self) -> str:
        names = ", ".join(player.name for player in self.players)
        return f"<Game of {names} on {self.board.name}: turn {self.state.turns}, {self.phase}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()
