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
from monopoly_panel.storage.room_store import Json
from monopoly_panel.storage.schema import classes, entries, pupils, rooms

ROOMS_FILE = "rooms.sqlite"
# A restored room waits at least this long for its players, however old the backup is.
RESTORED_SECONDS = 86_400
_COUNTED = {".json": "games", ".jsonl": "boards"}


def back_up(target: Path) -> Counter[str]:
    """Copy all data to `target`, and return counts by kind. Raises ValueError and OSError."""
    if target.exists() and any(target.iterdir()):
        raise ValueError(f"{target} is not empty. Name a new folder for each backup.")
    target.mkdir(0o700, parents=True, exist_ok=True)
    # Until it is whole it has no rooms file, and so is not taken for a backup.
    counts, draft = _copy_people(data_folder(), target), target / "unfinished.sqlite"
    counts.update(_copy_database(database_url(), _url(draft), 0))
    draft.replace(target / ROOMS_FILE)
    return counts


def restore(backup: Path) -> Counter[str]:
    """Copy in whatever is missing from a backup, and return counts. It replaces nothing."""
    if not (backup / ROOMS_FILE).is_file():
        raise ValueError(f"{backup} is not a whole backup, as it has no {ROOMS_FILE}.")
    counts = _copy_people(backup, data_folder())
    until = time.time() + RESTORED_SECONDS
    counts.update(_copy_database(_url(backup / ROOMS_FILE), database_url(), until))
    return counts


def _url(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def _copy_people(source: Path, target: Path) -> Counter[str]:
    counts = Counter(dict.fromkeys(_COUNTED.values(), 0))
    for folder in (path for kind in KINDS for path in source.glob(f"{kind}/*") if path.is_dir()):
        (copy := target / folder.relative_to(source)).mkdir(0o700, parents=True, exist_ok=True)
        for item_id in {path.stem for path in folder.iterdir() if not path.name.startswith(".")}:
            # One item's files are copied together, between two of its writes.
            with Folder(folder).locked():
                for path in folder.glob(f"{glob.escape(item_id)}.*"):
                    if not (copy / path.name).exists():
                        shutil.copy2(path, copy)
                        if _COUNTED.get(path.suffix) == (kind := folder.parent.name):
                            counts[kind] += 1
    return counts


def _copy_database(source: str | sa.URL, target: str | sa.URL, kept_until: float) -> dict[str, int]:
    with closing(Database(source)) as old, closing(Database(target)) as new:
        try:
            counts = {"rooms": _copy_all(rooms, entries, old, new, kept_until)}
            class_count = _copy_all(classes, pupils, old, new, kept_until)
        except DatabaseAwayError:
            raise ValueError(old.diagnosis or new.diagnosis) from None
    return counts | ({"classes": class_count} if class_count else {})


def _copy_all(
    table: sa.Table, parts: sa.Table, old: Database, new: Database, kept_until: float
) -> int:
    with new.transaction() as connection:
        present = set(connection.scalars(sa.select(table.c.code)))
    with old.transaction() as connection:
        codes = set(connection.scalars(sa.select(table.c.code))) - present
    found = filter(None, (_read_one(table, parts, code, old) for code in codes))
    count = 0
    for head, rows in found:
        with new.transaction() as connection:
            connection.execute(
                sa.insert(table), head | {"expires": max(head["expires"], kept_until)}
            )
            if rows:
                connection.execute(sa.insert(parts), rows)
        count += 1
    return count


def _read_one(
    table: sa.Table, parts: sa.Table, code: str, database: Database
) -> tuple[Json, list[Json]] | None:
    """A room with its entries, or a class with its pupils, as of one moment."""
    with database.transaction() as connection:
        if database.is_postgres:
            connection.execute(
                sa.select(table.c.code).where(table.c.code == code).with_for_update()
            )
        else:
            connection.exec_driver_sql("BEGIN")  # the driver begins only before a write
        head = connection.execute(sa.select(table).where(table.c.code == code)).mappings().first()
        if head is None:
            return None
        own = parts.c.code == code, parts.c.sequence <= head["sequence"]
        rows = connection.execute(sa.select(parts).where(*own)).mappings()
        return dict(head), [*map(dict, rows)]
