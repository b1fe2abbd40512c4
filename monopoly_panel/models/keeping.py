"""An offline table to a save and back, and saving it after every move."""

import logging
from pathlib import Path
from weakref import WeakValueDictionary

from monopoly_panel.engine.errors import SaveError, reported_as
from monopoly_panel.engine.messages import Message
from monopoly_panel.game import Game
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import read_seats
from monopoly_panel.storage import files
from monopoly_panel.storage.autosaves import Autosaves
from monopoly_panel.storage.saves import MOST_SAVE_BYTES, read_save, save_text
from monopoly_panel.timing.pace import SPEEDS

logger = logging.getLogger(__name__)
_KEEPERS: WeakValueDictionary[Path, "Keeper"] = WeakValueDictionary()


def table_text(table: LocalTable) -> str:
    seats = [seat.to_dict() for seat in table.seats]
    return save_text(
        table.game, {"seats": seats, "seconds": int(table.play_time.elapsed), "speed": table.speed}
    )


def table_from(content: bytes | Path) -> LocalTable:
    """From an upload, or from an autosave. Raises SaveError."""
    with reported_as(SaveError):
        if isinstance(content, Path):
            text = files.read_text(content, MOST_SAVE_BYTES)
        else:
            text = files.decode(content, files.MOST_UPLOAD_BYTES)
        game, extras = read_save(files.parse_json(text), Game)
        keys = extras.otherwise({}).table(("seats", "seconds", "speed"))
        seats = read_seats(keys["seats"], [player.name for player in game.players])
        speed = keys["speed"].otherwise("normal").choice(SPEEDS)
        return LocalTable(
            game, seats, seconds_played=keys["seconds"].otherwise(0).whole(), speed=speed
        )


class Keeper:
    """Saves a table whenever it moves.

    If anyone else has written the game's file meanwhile, this table goes on in a new one.
    """

    def __init__(self, table: LocalTable, saves: Autosaves, game_id: str = "") -> None:
        """With a `game_id`, the table is that saved game as it stands."""
        self.table, self._saves, self.game_id = table, saves, game_id
        self._edition = saves.edition(game_id)
        self._saved = self._progress if game_id else None
        table.keeper = self
        if game_id:
            _KEEPERS[saves.path(game_id)] = self

    @property
    def _progress(self) -> tuple[str, str]:
        return self.table.stamp, self.table.speed

    @property
    def has_the_file(self) -> bool:
        return self._edition is not None and self._edition == self._saves.edition(self.game_id)

    def give_up_the_file(self) -> None:
        self._edition = None

    def save(self) -> Message | None:
        """Gives what went wrong, if anything did. The game goes on either way."""
        if self._saved == self._progress:
            return None
        try:
            is_new = not self.has_the_file
            game_id = self._saves.new_id() if is_new else self.game_id
            files.write_atomically(self._saves.path(game_id), table_text(self.table))
            self.game_id, self._edition = game_id, self._saves.edition(game_id)
            if is_new:
                _KEEPERS[self._saves.path(game_id)] = self
                self._saves.make_room()
        except OSError as error:
            logger.warning("The game could not be saved: %s", error)
            return Message(
                "The game could not be saved: {cause}. The menu can download it.",
                cause=error.strerror,
            )
        self._saved = self._progress
        return None


def kept_table(saves: Autosaves, game_id: str, own: LocalTable | None = None) -> LocalTable | None:
    """A saved game's table, which all its visitor's tabs share. Raises SaveError.

    `own` is a table made in code. If it has yet to move, and has the game's players and board, it
    takes the game over, so that its bots and whatever is bound to it outlast a reload.
    """
    if own and own.keeper and own.keeper.game_id == game_id:
        return own
    path = saves.path(game_id)
    if saves.edition(game_id) is None:
        return None
    keeper = _KEEPERS.get(path)
    if own and not own.keeper and _cast(table := table_from(path)) == _cast(own):
        if keeper:
            keeper.give_up_the_file()
        own.take_over(table)
        return Keeper(own, saves, game_id).table
    if keeper and keeper.has_the_file:
        return keeper.table
    return Keeper(table_from(path), saves, game_id).table


def _cast(table: LocalTable) -> object:
    seats = [(seat.name, seat.to_dict()) for seat in table.seats]
    return seats, table.game.board.to_dict(), table.game.settings
