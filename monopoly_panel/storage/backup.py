"""Copies everything that a server keeps, while it runs. A backup is itself a data folder."""

import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from monopoly_panel.storage.database import DATABASE_FILE, Database, DatabaseAwayError, url_of
from monopoly_panel.storage.items import BOARDS, GAMES, LESSONS, Json
from monopoly_panel.storage.keys import heir_of
from monopoly_panel.storage.old_files import import_folder
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.schema import (
    classes,
    entries,
    imports,
    items,
    keys,
    moves,
    pupils,
    rooms,
)
from monopoly_panel.storage.shared_store import KEPT_SECONDS


def back_up(target: Path) -> Counter[str]:
    """Copy all data to `target`, and return counts by kind. Raises ValueError and OSError."""
    if target.exists() and any(target.iterdir()):
        raise ValueError(f"{target} is not empty. Name a new folder for each backup.")
    target.mkdir(0o700, parents=True, exist_ok=True)
    # Until it is whole it has another name, and so is not taken for a backup.
    draft = target / "unfinished.sqlite"
    with closing(Database(url_of(draft), is_server=False)) as copy:
        counts = _copy(shared_database(is_server=False), copy, kept_until=0)
    draft.replace(target / DATABASE_FILE)
    return counts


def restore(backup: Path) -> Counter[str]:
    """Copy in whatever is missing from a backup, and return counts. It replaces nothing."""
    if not backup.is_dir():
        raise ValueError(f"There is no folder {backup}.")
    if not (backup / DATABASE_FILE).is_file():
        raise ValueError(f"{backup} is not a whole backup, as it has no {DATABASE_FILE}.")
    with _opened(backup) as source:
        return _copy(source, shared_database(is_server=False), time.time() + KEPT_SECONDS)


@contextmanager
def _opened(backup: Path) -> Iterator[Database]:
    """An old backup must be migrated, and may be read-only, so this works on a copy."""
    with TemporaryDirectory() as folder:
        for path in backup.glob(f"{DATABASE_FILE}*"):
            shutil.copyfile(path, Path(folder, path.name))
        url = url_of(Path(folder, DATABASE_FILE))
        with closing(Database(url, False, lambda copy: import_folder(copy, backup))) as database:
            yield database


def _copy(old: Database, new: Database, kept_until: float) -> Counter[str]:
    counts = Counter({GAMES: 0, BOARDS: 0, LESSONS: 0, "rooms": 0, "classes": 0})
    try:
        _copy_keys(old, new)
        counts.update(kind for kind in _copy_items(old, new) if kind in (GAMES, BOARDS, LESSONS))
        counts.update("rooms" for _ in _copy_shared(rooms, entries, old, new, kept_until))
        counts.update("classes" for _ in _copy_shared(classes, pupils, old, new, kept_until))
        done = {row["path"] for row in _rows(new, sa.select(imports))}
        _insert(new, imports, [r for r in _rows(old, sa.select(imports)) if r["path"] not in done])
    except DatabaseAwayError:
        raise ValueError(old.diagnosis or new.diagnosis) from None
    return counts


def _rows(database: Database, wanted: sa.Executable) -> list[Json]:
    with database.transaction() as connection:
        return [*map(dict, connection.execute(wanted).mappings())]


def _insert(database: Database, table: sa.Table, rows: list[Json]) -> None:
    if rows:
        with database.transaction() as connection:
            connection.execute(sa.insert(table), rows)


def _copy_keys(old: Database, new: Database) -> None:
    """A person who has keys keeps just those, so that a replaced link stays dead."""
    known = {row[name] for row in _rows(new, sa.select(keys)) for name in ("digest", "person")}
    rows = _rows(old, sa.select(keys))
    _insert(new, keys, [row for row in rows if not {row["digest"], row["person"]} & known])


def _copy_items(old: Database, new: Database) -> Iterator[str]:
    """Yields the kind of each item that it copies."""
    for name in _rows(old, sa.select(items.c.owner, items.c.kind, items.c.id)):
        owner, this = name["owner"], (items.c.kind == name["kind"], items.c.id == name["id"])
        own_moves = sa.select(moves).where(moves.c.owner == owner, moves.c.id == name["id"])
        with old.transaction(lock=owner) as connection:
            row = connection.execute(sa.select(items).where(items.c.owner == owner, *this)).first()
            parts = connection.execute(own_moves).mappings().all() if name["kind"] == GAMES else []
        with new.transaction(lock=owner) as connection:
            heir = {"owner": heir_of(connection, owner) or owner}
            present = sa.select(items.c.id).where(items.c.owner == heir["owner"], *this)
            if row is None or connection.scalar(present):
                continue
            connection.execute(sa.insert(items), row._asdict() | heir)
            if parts:
                connection.execute(sa.insert(moves), [{**part, **heir} for part in parts])
        yield name["kind"]


def _copy_shared(
    table: sa.Table, parts: sa.Table, old: Database, new: Database, kept_until: float
) -> Iterator[str]:
    """Copies each missing room with its entries, or class with its pupils, and yields its code."""
    present = {row["code"] for row in _rows(new, sa.select(table.c.code))}
    for code in {row["code"] for row in _rows(old, sa.select(table.c.code))} - present:
        with old.transaction(lock=code) as connection:
            wanted = sa.select(table).where(table.c.code == code).with_for_update()
            if (head := connection.execute(wanted).mappings().first()) is None:
                continue
            rows = connection.execute(sa.select(parts).where(parts.c.code == code)).mappings().all()
        with new.transaction() as connection:
            expires = max(head["expires"], kept_until)
            connection.execute(sa.insert(table), {**head, "expires": expires})
            if rows:
                connection.execute(sa.insert(parts), [*map(dict, rows)])
        yield code
