"""Opens an offline game from a save, and saves it after every move."""

import threading
from contextlib import suppress
from weakref import WeakValueDictionary

from monopoly_panel.engine.timeline import Progress, unwatched
from monopoly_panel.errors import SaveError, reported_as
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import MAX_SAVE_BYTES, TABLE_KEYS, parse_save
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import read_seats
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.games import Games, label_of
from monopoly_panel.storage.items import Document, StaleError, new_id
from monopoly_panel.storage.retry import save_or_retry
from monopoly_panel.timing.pace import SPEEDS

_AUTOSAVES: WeakValueDictionary[tuple[object, ...], "Autosave"] = WeakValueDictionary()
_OPENING = threading.Lock()


def uploaded_game(content: bytes, progress: Progress = unwatched) -> OfflineGame:
    """The game in an uploaded save. Raises SaveError."""
    with reported_as(SaveError):
        return _at_its_table(*parse_save(content, Game, files.MAX_UPLOAD_BYTES), progress)


def game_in_file(path: files.PathLike) -> OfflineGame:
    """Open a save. Raises SaveError."""
    with reported_as(SaveError, str(path)):
        return _at_its_table(*parse_save(files.read_bytes(path, MAX_SAVE_BYTES), Game))


def _at_its_table(game: Game, table: Field, progress: Progress = unwatched) -> OfflineGame:
    keys = table.otherwise({}).record(TABLE_KEYS)
    offline = OfflineGame(
        game,
        read_seats(keys["seats"], game) if keys["seats"].given else (),
        speed=keys["speed"].otherwise("normal").choice(SPEEDS),
        seconds_played=keys["seconds"].otherwise(0).whole(),
        progress=progress,
    )
    offline.undos = keys["undos"].otherwise(0).whole()
    return offline


class Autosave:
    """Saves a game whenever it moves.

    If anyone else has written the game meanwhile, it goes on in a copy.
    """

    def __init__(self, offline: OfflineGame, games: Games, stored: Document | None = None) -> None:
        """Pass `stored` if the game was loaded from that save and has not changed since."""
        self.offline, self._games, self._stored = offline, games, stored or Document(new_id())
        self._saved = self._progress if stored else None
        self._coach = offline.coach
        self.copies = 0
        self.problem: Message | None = None
        offline.autosave = self
        if stored:
            _AUTOSAVES[_name_of(games, stored.id)] = self

    @property
    def game_id(self) -> str:
        return self._stored.id if self._stored.revision else ""

    @property
    def is_behind(self) -> bool:
        """Whether another process has saved newer moves, and this one has no unsaved move."""
        with suppress(DatabaseAwayError):
            if self._saved == self._progress:
                return self._games.revision(self.game_id) not in (0, self._stored.revision)
        return False

    @property
    def _progress(self) -> tuple[int, int, str]:
        return self.offline.rewinds, self.offline.game.state.moves, self.offline.speed

    def save(self, must_save: bool = False) -> None:
        """If it fails, `problem` says why and the game goes on. With `must_save`, it raises."""
        if must_save:
            self._write()
        elif problem := save_or_retry(self._write, self.offline.clock):
            self.problem = Message("{problem} The menu can download the game.", problem=problem)

    def _write(self) -> None:
        offline = self.offline
        if self._saved != self._progress:
            try:
                self._write_over(self._stored)
            except StaleError:
                offline.name, offline.is_copy = self._games.summary(self.game_id).name, True
                self._write_over(Document(new_id()))
                self.copies += 1
            self._saved = self._progress
        if self._coach != offline.coach:
            self._games.amend(self.game_id, coach=offline.coach)
            self._coach = offline.coach
        if self.problem:
            self.problem = None
            offline.tell_followers()

    def _write_over(self, stored: Document) -> None:
        offline, label = self.offline, label_of(self.offline.game)
        if not stored.revision:
            label |= {"name": offline.name, "is_copy": offline.is_copy, "coach": offline.coach}
        self._stored = self._games.save(stored, offline.save, offline.ending(), label)
        _AUTOSAVES[_name_of(self._games, stored.id)] = self


def _name_of(games: Games, game_id: str) -> tuple[object, ...]:
    return games.database.engine.url, games.owner, game_id


def running_game(games: Games, game_id: str) -> OfflineGame | None:
    """The game if it is running in this process, unless its save is deleted or newer."""
    autosave = _AUTOSAVES.get(_name_of(games, game_id))
    is_current = autosave and autosave.game_id == game_id and not autosave.is_behind
    return autosave.offline if autosave and is_current and games.revision(game_id) else None


def saved_game(games: Games, game_id: str, progress: Progress = unwatched) -> OfflineGame | None:
    """Load a game, shared by all tabs. It is safe on any thread. Raises RefusalError."""
    if (running := running_game(games, game_id)) or not games.revision(game_id):
        return running
    game, table, revision = games.load(game_id, Game)
    with reported_as(SaveError, game_id):
        offline = _at_its_table(game, table, progress)
    study(game.board)
    offline.coach = games.summary(game_id).coach
    if games.has_stored(game_id, offline.save):
        offline.save.mark_as_stored()
    with _OPENING:
        stored = Document(game_id, revision)
        return running_game(games, game_id) or Autosave(offline, games, stored).offline
