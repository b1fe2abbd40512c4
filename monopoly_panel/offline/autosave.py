"""An offline game to a save and back, and saving it after every move."""

import logging
from pathlib import Path
from weakref import WeakValueDictionary

from monopoly_panel.errors import SaveError, reported_as
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, read_save, save_text
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import read_seats
from monopoly_panel.storage.autosaves import Autosaves
from monopoly_panel.timing.pace import SPEEDS

logger = logging.getLogger(__name__)
_AUTOSAVES: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()


def offline_text(offline: OfflineGame) -> str:
    seats = [seat.to_dict() for seat in offline.seats]
    seconds = int(offline.clocks.seconds_played(offline.clock.now()))
    return save_text(offline.game, {"seats": seats, "seconds": seconds, "speed": offline.speed})


def offline_game_from(content: bytes | Path) -> OfflineGame:
    """From an upload, or from an autosave. Raises SaveError."""
    with reported_as(SaveError):
        if isinstance(content, Path):
            text = files.read_text(content, MAX_SAVE_BYTES)
        else:
            text = files.decode(content, files.MAX_UPLOAD_BYTES)
        game, extras = read_save(files.parse_json(text), Game)
        keys = extras.otherwise({}).record(("seats", "seconds", "speed"))
        return OfflineGame(
            game,
            read_seats(keys["seats"], game),
            speed=keys["speed"].otherwise("normal").choice(SPEEDS),
            seconds_played=keys["seconds"].otherwise(0).whole(),
        )


class Autosave:
    """Saves a game whenever it moves.

    If anyone else has written the game's file meanwhile, it goes on in a new one.
    """

    def __init__(self, offline: OfflineGame, saves: Autosaves, game_id: str = "") -> None:
        """With a `game_id`, the game is that save as it stands."""
        self.offline, self._saves, self.game_id = offline, saves, game_id
        self._edition = saves.edition(game_id)
        self._saved = self._progress if game_id else None
        offline.autosave = self
        if game_id:
            _AUTOSAVES[saves.path(game_id)] = self

    @property
    def _progress(self) -> tuple[int, int, str]:
        return self.offline.rewinds, self.offline.game.state.moves, self.offline.speed

    @property
    def has_the_file(self) -> bool:
        return self._edition is not None and self._edition == self._saves.edition(self.game_id)

    def save(self) -> Message | None:
        """Gives what went wrong, if anything did. The game goes on either way."""
        if self._saved == self._progress:
            return None
        try:
            is_new = not self.has_the_file
            game_id = self._saves.new_id() if is_new else self.game_id
            files.write_atomically(self._saves.path(game_id), offline_text(self.offline))
            self.game_id, self._edition = game_id, self._saves.edition(game_id)
            if is_new:
                _AUTOSAVES[self._saves.path(game_id)] = self
                self._saves.make_room()
        except OSError as error:
            logger.warning("The game could not be saved: %s", error)
            return Message(
                "The game could not be saved: {cause}. The menu can download it.",
                cause=error.strerror,
            )
        self._saved = self._progress
        return None


def saved_game(saves: Autosaves, game_id: str) -> OfflineGame | None:
    """The one that is running, if it still has the file. Raises SaveError."""
    if saves.edition(game_id) is None:
        return None
    autosave = _AUTOSAVES.get(path := saves.path(game_id))
    if autosave and autosave.has_the_file:
        return autosave.offline
    return Autosave(offline_game_from(path), saves, game_id).offline
