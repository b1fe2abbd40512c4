"""The public Game: the engine's Match, with boards by name, files, pictures and tables."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self
from weakref import WeakMethod

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.drawing.board import board_svg
from monopoly_panel.drawing.replay import game_html
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.notation import Move
from monopoly_panel.engine.read_only import History
from monopoly_panel.engine.rules.opening import deal, new_state
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError, SaveError, reported_as
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats import files
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, board_in, load_board
from monopoly_panel.formats.frames import dataframe
from monopoly_panel.formats.position import read_seed
from monopoly_panel.formats.position_code import read_code, write_code
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, TABLE_KEYS, read_save, save_text
from monopoly_panel.formats.scenario import read_scenario
from monopoly_panel.seats import Seat, human_seats, read_seats
from monopoly_panel.text.language import ENGLISH
from monopoly_panel.text.language import language as language_of

Mover = Callable[[Move], list[Event]]


def _seed(given: int | None) -> int:
    return secrets.randbits(128) if given is None else read_seed(Field(given, "seed"))


class Game(RememberedMatch):
    """A game of Bangladeshi Monopoly. The same seed and actions always give the same game.

    >>> game = mp.Game(["Asha", "Rafi"], seed=7)
    >>> events = game.apply("roll")
    >>> events = game.apply("buy")
    >>> game.player("Asha")
    <Asha: ৳14,000, on New Market, owns New Market>
    """

    seats: tuple[Seat, ...] = ()  # who plays each seat, if a table or a simulation has said
    _mover: WeakMethod[Mover] | None = None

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
        self.state = new_state(names, load_board(board), settings, _seed(seed))
        deal(self.state)
        self.start, self.history = self.state.copy(), History()

    def apply(self, action: Move) -> list[Event]:
        """Make a move and return its events, or raise IllegalAction and change nothing.

        A move is an Action, its dict, or a string such as "roll", "build Banani", "bid 200" or
        "offer Banani + 500 to Rafi for Farmgate". A string is played for the seat that the game
        waits on, unless it starts with a player: "Rafi: resign". A table that shows the game
        follows it.

        >>> game = mp.Game(["Asha", "Rafi"], seed=7)
        >>> events = game.apply("roll")
        >>> game.phase
        'buy'
        """
        mover = self._mover and self._mover()
        return mover(action) if mover else RememberedMatch.apply(self, action)

    def move_through(self, mover: Mover) -> None:
        """For a table: have `apply` call this method of yours, for as long as you exist."""
        self._mover = WeakMethod(mover)

    def copy(self) -> Self:
        """An independent game with the same dice and cards to come.

        >>> game = mp.Game(["Asha", "Rafi"])
        >>> events = game.copy().apply("roll")
        >>> game.history
        []
        """
        twin = super().copy()
        twin.seats = self.seats
        return twin

    def _restarted(self) -> Self:
        again = super()._restarted()
        again.seats = self.seats
        return again

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has no table, and none of a user's own bots."""
        return vars(self) | {"_mover": None, "seats": tuple(seat.saved for seat in self.seats)}

    @classmethod
    def from_scenario(cls, scenario: Mapping[str, Any] | files.PathLike) -> Self:
        """A game from a scenario, or from a TOML or JSON file of one. Raises ValueError.

        >>> scenario = {"players": ["Asha", "Rafi"], "assets": {"Banani": {"owner": "Rafi"}}}
        >>> mp.Game.from_scenario(scenario).player("Rafi")
        <Rafi: ৳15,000, on GO, owns Banani>
        """
        if not isinstance(scenario, str) and not hasattr(scenario, "__fspath__"):
            with reported_as(DataError):
                return read_scenario(Field(scenario), board_in, cls)
        path = Path(scenario)
        with reported_as(DataError, str(path)):
            data = files.parse(files.read_text(path, MAX_SAVE_BYTES))
            return read_scenario(Field(data), partial(board_in, folder=path.parent), cls)

    def to_code(self) -> str:
        """The position as one line of text. It has neither the seed nor the order of the decks.

        >>> mp.Game(["Asha", "Rafi"]).to_code()[:5]
        'MBP1.'
        """
        return write_code(self)

    @classmethod
    def from_code(cls, code: str, seed: int | None = None) -> Self:
        """The position of `to_code`, or of a link to it, with new dice. Raises SaveError.

        >>> game = mp.Game(["Asha", "Rafi"])
        >>> mp.Game.from_code(game.to_code(), seed=1).snapshot() == game.snapshot()
        True
        """
        seed = _seed(seed)
        with reported_as(SaveError):
            return cls.from_state(read_code(code, seed))

    def save(self, path: files.PathLike) -> None:
        """Write the whole game, as it is at this moment, to a JSON file.

        >>> mp.Game(["Asha", "Rafi"]).save("game.json")
        """
        table = {"seats": [seat.to_dict() for seat in self.seats]} if self.seats else None
        files.write_atomically(path, save_text(self, table))

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """Open a saved game. Raises SaveError, which names the file, the key and the cause.

        >>> mp.Game(["Asha", "Rafi"]).save("game.json")
        >>> mp.Game.load("game.json")
        <Game of Asha, Rafi on Dhaka City: turn 1, roll>
        """
        with reported_as(SaveError, str(path)):
            game, table = read_save(files.parse_json(files.read_text(path, MAX_SAVE_BYTES)), cls)
            keys = table.otherwise({}).record(TABLE_KEYS)
            if keys["seats"].given:
                game.seats = tuple(read_seats(keys["seats"], game))
            game.seconds_played = keys["seconds"].whole_or_none()
            return game

    def to_svg(self, language: str = ENGLISH) -> str:
        """The position as a picture.

        >>> mp.Game(["Asha", "Rafi"]).to_svg(language="bn")[:4]
        '<svg'
        """
        return board_svg(self.state, language_of(language))

    def to_html(self, path: files.PathLike, language: str = ENGLISH) -> None:
        """Write one file that steps through the game, with no server and no network.

        >>> mp.Game(["Asha", "Rafi"]).to_html("game.html")
        """
        seats = self.seats or human_seats(self)
        files.write_atomically(path, game_html(self, seats, language_of(language)))

    def to_dataframe(self, kind: str = "turns") -> Any:
        """With "turns", a row for each player after each turn. With "events", one for each.

        >>> game = mp.Game(["Asha", "Rafi"], seed=7)
        >>> events = game.apply("roll")
        >>> game.to_dataframe("events").text[0]
        'Asha rolled 1 and 5'
        """
        return dataframe(self, kind)

    def __repr__(self) -> str:
        names = ", ".join(player.name for player in self.players)
        return f"<Game of {names} on {self.board.name}: turn {self.state.turns}, {self.phase}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()
