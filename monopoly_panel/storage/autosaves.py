"""The games that are saved after every move. Each visitor has a folder of their own."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from monopoly_panel.engine.errors import DataError
from monopoly_panel.storage import files
from monopoly_panel.storage.places import data_folder
from monopoly_panel.storage.saves import MOST_SAVE_BYTES

MOST_KEPT = 20
KEPT_SECONDS = 180 * 86_400
LOCAL_USER = "local"


@dataclass(frozen=True)
class SavedGame:
    path: Path
    names: list[str]
    board: str
    round: int
    is_over: bool


class Autosaves:
    """`key` is the hash of a visitor's secret, or LOCAL_USER in a notebook."""

    def __init__(self, key: str) -> None:
        self._folder = data_folder() / "games" / key

    def new_path(self) -> Path:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return self._folder / f"{secrets.token_hex(8)}.json"

    def make_room(self) -> None:
        """Finished games go first, then the oldest, and so do visitors' forgotten ones."""
        for game in sorted(self.games(), key=lambda game: game.is_over)[MOST_KEPT:]:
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

    def games(self) -> list[SavedGame]:
        """The newest first. A file that is too damaged to describe is left alone."""
        found = []
        for path in self._paths():
            with suppress(DataError, LookupError, TypeError, ValueError):
                save = files.parse_json(files.read_text(path, MOST_SAVE_BYTES))
                state = save["state"]
                names = [str(player["name"]) for player in state["players"]]
                found.append(
                    SavedGame(
                        path,
                        names,
                        str(save["board"]["name"]),
                        int(state["round"]),
                        state["winner"] is not None,
                    )
                )
        return found
