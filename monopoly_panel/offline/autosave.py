"""Opens an offline game from a save, and saves it after every move."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from monopoly_panel.engine.timeline import Progress, unwatched
from monopoly_panel.errors import SaveError, reported_as
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, read_save
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import learners_seats, read_seats
from monopoly_panel.storage.folder import StaleError, new_id, unsaved
from monopoly_panel.storage.games import Games, SaveHandle
from monopoly_panel.timing.pace import SPEEDS

_AUTOSAVES: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()
_OPENING = threading.Lock()


def uploaded_game(content: bytes, progress: Progress = unwatched) -> OfflineGame:
    """The game in an uploaded save. Raises SaveError."""
    with reported_as(SaveError):
        text = files.decode(content, files.MAX_UPLOAD_BYTES)
        return _at_its_table(*read_save(files.parse_json(text), Game), progress)


def game_in_file(path: files.PathLike) -> OfflineGame:
    """Open a save. If it names no seats, all but the first are bots. Raises SaveError."""
    with reported_as(SaveError, str(path)):
        game, table = read_save(files.parse_json(files.read_text(path, MAX_SAVE_BYTES)), Game)
        return (
            _at_its_table(game, table) if table.given else OfflineGame(game, learners_seats(game))
        )


def _at_its_table(game: Game, table: Field, progress: Progress = unwatched) -> OfflineGame:
    keys = table.otherwise({}).record(("seats", "seconds", "speed", "undos"))
    offline = OfflineGame(
        game,
        read_seats(keys["seats"], game),
        speed=keys["speed"].otherwise("normal").choice(SPEEDS),
        seconds_played=keys["seconds"].otherwise(0).whole(),
        progress=progress,
    )
    offline.undos = keys["undos"].otherwise(0).whole()
    return offline


class Autosave:
    """Saves a game whenever it moves.

    If anyone else has written the game's file meanwhile, it goes on in a copy.
    """

    def __init__(
        self, offline: OfflineGame, games: Games, handle: SaveHandle | None = None
    ) -> None:
        """Pass a `handle` if the game was loaded from that save and has not changed since."""
        self.offline, self._games, self._handle = offline, games, handle
        self._saved = self._progress if handle else None
        self._coach = offline.coach
        self.copies = 0
        offline.autosave = self
        if handle:
            _AUTOSAVES[games.path(handle.id)] = self

    @property
    def game_id(self) -> str:
        return self._handle.id if self._handle else ""

    @property
    def is_behind(self) -> bool:
        """Whether another process has saved newer moves, and this one has no unsaved move."""
        handle, is_saved = self._handle, self._saved == self._progress
        return bool(
            handle and is_saved and self._games.revision(handle.id) not in (None, handle.revision)
        )

    @property
    def _progress(self) -> tuple[int, int, str]:
        return self.offline.rewinds, self.offline.game.state.moves, self.offline.speed

    def save(self) -> Message | None:
        """Save the game, and return the problem if that failed. The game continues either way."""
        try:
            if self._saved != self._progress:
                self._write()
                self._saved = self._progress
            if self._coach != self.offline.coach:
                self._games.amend(self.game_id, coach=self.offline.coach)
                self._coach = self.offline.coach
        except OSError as error:
            return Message("{problem} The menu can download the game.", problem=unsaved(error))
        return None

    def _write(self) -> None:
        offline, games = self.offline, self._games
        parts = offline.save, offline.ending(), offline.game
        if self._handle:
            try:
                self._handle = games.write(self._handle, *parts)
                return
            except StaleError:
                offline.name, offline.is_copy = games.summary(self.game_id).name, True
        facts: dict[str, Any] = {
            "name": offline.name,
            "is_copy": offline.is_copy,
            "coach": offline.coach,
        }
        was_saved, self._handle = self._handle, games.write(SaveHandle(new_id()), *parts, **facts)
        if was_saved:
            self.copies += 1
        _AUTOSAVES[games.path(self.game_id)] = self
        games.make_room(self.game_id)


def running_game(games: Games, game_id: str) -> OfflineGame | None:
    """The game if it is running in this process, unless its save is deleted or newer."""
    autosave = _AUTOSAVES.get(games.path(game_id))
    is_current = autosave and autosave.game_id == game_id and not autosave.is_behind
    return autosave.offline if autosave and is_current and games.revision(game_id) else None


def saved_game(games: Games, game_id: str, progress: Progress = unwatched) -> OfflineGame | None:
    """Load a game, shared by all tabs. It is safe on any thread. Raises SaveError."""
    if (running := running_game(games, game_id)) or not games.revision(game_id):
        return running
    game, table, handle, content = games.read(game_id, Game)
    with reported_as(SaveError, games.path(game_id).name):
        offline = _at_its_table(game, table, progress)
    study(game.board)
    summary, save = games.summary(game_id), offline.save
    offline.coach = summary.coach
    if content.startswith(save.body):
        handle, save.unchanged = replace(handle, flushed=len(save.body)), len(save.body)
    with _OPENING:
        return running_game(games, game_id) or Autosave(offline, games, handle).offline
