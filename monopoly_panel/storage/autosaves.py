"""The games that are saved after every move. Each visitor has a folder of their own."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from monopoly_panel.errors import DataError
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import MAX_SAVE_BYTES
from monopoly_panel.storage.places import data_folder

MAX_KEPT = 20
MAX_UNPLAYED = 3
KEPT_SECONDS = 180 * 86_400
LOCAL_USER = "local"
GAME_ID = "[0-9a-f]{16}"


@dataclass(frozen=True)
class SavedGame:
    path: Path
    names: list[str]
    board: str
    round: int
    is_over: bool
    has_moves: bool

    @property
    def id(self) -> str:
        return self.path.stem


class Autosaves:
    """`key` is the hash of a visitor's secret, or LOCAL_USER in a notebook."""

    def __init__(self, key: str) -> None:
        self._folder = data_folder() / "games" / key

    def new_id(self) -> str:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return secrets.token_hex(8)

    def path(self, game_id: str) -> Path:
        return self._folder / f"{game_id}.json"

    def edition(self, game_id: str) -> tuple[int, int, int] | None:
        """Differs after every write of a game's file. None if there is no such game."""
        try:
            status = self.path(game_id).stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def make_room(self) -> None:
        """Finished games go first, then the oldest, and so do visitors' forgotten ones.

        Games without a move are counted apart, so that they never push a played one out.
        """
        games = sorted(self.games(), key=lambda game: game.is_over)
        played, unplayed = ([it for it in games if it.has_moves == has] for has in (True, False))
        for game in played[MAX_KEPT:] + unplayed[MAX_UNPLAYED:]:
            game.path.unlink(missing_ok=True)
        for path in self._folder.parent.glob("*/*.json"):
            with suppress(OSError):
                if (
                    path.parent.name != LOCAL_USER
                    and time.time() - path.stat().st_mtime > KEPT_SECONDS
                ):
                    path.unlink()

    def _paths(self) -> list[Path]:
        dated = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def unfinished_games(self) -> list[SavedGame]:
        return [game for game in self.games() if not game.is_over]

    def games(self) -> list[SavedGame]:
        """The newest first. A file that is too damaged to describe is left alone."""
        found = []
        for path in self._paths():
            with suppress(DataError, LookupError, TypeError, ValueError):
                save = files.parse_json(files.read_text(path, MAX_SAVE_BYTES))
                state = save["state"]
                names = [str(player["name"]) for player in state["players"]]
                found.append(
                    SavedGame(
                        path,
                        names,
                        str(save["board"]["name"]),
                        int(state["round"]),
                        state["winner"] is not None,
                        bool(save["history"]),
                    )
                )
        return found
