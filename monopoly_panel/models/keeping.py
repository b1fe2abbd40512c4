"""An offline table to a save and back, and saving it after every move."""

import logging
from pathlib import Path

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

    A continued game moves to a file of its own, so two tabs never overwrite each other.
    """

    def __init__(self, table: LocalTable, saves: Autosaves, continues: Path | None = None) -> None:
        self._table, self._saves, self._continues = table, saves, continues
        self._path: Path | None = None
        self._saved = table.stamp if continues or not table.game.history else ""
        table.keeper = self.save

    def save(self) -> Message | None:
        """Gives what went wrong, if anything did. The game goes on either way."""
        if self._saved == self._table.stamp:
            return None
        try:
            is_new = self._path is None
            self._path = self._path or self._saves.new_path()
            files.write_atomically(self._path, table_text(self._table))
            if self._continues:
                self._continues.unlink(missing_ok=True)
            if is_new:
                self._saves.make_room()
        except OSError as error:
            logger.warning("The game could not be saved: %s", error)
            return Message(
                "The game could not be saved: {cause}. The menu can download it.",
                cause=error.strerror,
            )
        self._saved, self._continues = self._table.stamp, None
        return None
