"""Copies everything that a server keeps, while it runs. A backup is itself a data folder."""

import glob
import shutil
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from monopoly_panel.storage.database import Database, DatabaseAwayError, database_url
from monopoly_panel.storage.folder import Folder
from monopoly_panel.storage.library import KINDS
from monopoly_panel.storage.places import data_folder
from monopoly_panel.storage.schema import entries, rooms

ROOMS_FILE = "rooms.sqlite"
# A restored room waits at least this long for its players, however old the backup is.
RESTORED_SECONDS = 86_400
_COUNTED = {".json": "games", ".jsonl": "boards"}


def back_up(target: Path) -> Counter[str]:
    """Gives how many games, boards and rooms it copied. Raises ValueError and OSError."""
    if target.exists() and any(target.iterdir()):
        raise ValueError(f"{target} is not empty. Name a new folder for each backup.")
    target.mkdir(0o700, parents=True, exist_ok=True)
    # Until it is whole it has no rooms file, and so is not taken for a backup.
    counts, draft = _copy_people(data_folder(), target), target / "unfinished.sqlite"
    counts["rooms"] = _copy_rooms(database_url(), _url(draft), 0)
    draft.replace(target / ROOMS_FILE)
    return counts


def restore(backup: Path) -> Counter[str]:
    """Adds what is missing, and replaces nothing."""
    if not (backup / ROOMS_FILE).is_file():
        raise ValueError(f"{backup} is not a whole backup, as it has no {ROOMS_FILE}.")
    counts = _copy_people(backup, data_folder())
    until = time.time() + RESTORED_SECONDS
    counts["rooms"] = _copy_rooms(_url(backup / ROOMS_FILE), database_url(), until)
    return counts


def _url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def _copy_people(source: Path, target: Path) -> Counter[str]:
    counts = Counter(dict.fromkeys(_COUNTED.values(), 0))
    for folder in (it for kind in KINDS for it in source.glob(f"{kind}/*") if it.is_dir()):
        (copy := target / folder.relative_to(source)).mkdir(0o700, parents=True, exist_ok=True)
        for thing in {it.stem for it in folder.iterdir() if not it.name.startswith(".")}:
            # A thing's files are copied together, between two of its writes.
            with Folder(folder).locked():
                for path in folder.glob(f"{glob.escape(thing)}.*"):
                    if not (copy / path.name).exists():
                        shutil.copy2(path, copy)
                        if _COUNTED.get(path.suffix) == (kind := folder.parent.name):
                            counts[kind] += 1
    return counts


def _copy_rooms(source: str | sa.URL, target: str | sa.URL, kept_until: float) -> int:
    with closing(Database(source)) as old, closing(Database(target)) as new:
        try:
            with new.transaction() as connection:
                present = set(connection.scalars(sa.select(rooms.c.code)))
            with old.transaction() as connection:
                codes = set(connection.scalars(sa.select(rooms.c.code))) - present
            return sum(_copy_room(code, old, new, kept_until) for code in codes)
        except DatabaseAwayError:
            raise ValueError(old.diagnosis or new.diagnosis) from None


def _copy_room(code: str, old: Database, new: Database, kept_until: float) -> bool:
    with old.transaction() as connection:
        room = connection.execute(sa.select(rooms).where(rooms.c.code == code)).mappings().first()
        if room is None:
            return False
        # Entries are only ever added, so those up to the room's own number belong to it.
        own = entries.c.code == code, entries.c.sequence <= room["sequence"]
        rows = [dict(it) for it in connection.execute(sa.select(entries).where(*own)).mappings()]
    with new.transaction() as connection:
        connection.execute(sa.insert(rooms), {**room, "expires": max(room["expires"], kept_until)})
        if rows:
            connection.execute(sa.insert(entries), rows)
    return True
