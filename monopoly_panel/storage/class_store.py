"""The database queries for classes. They store JSON without interpreting it."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.room_store import MAX_LISTED, Json, as_text, delete_rooms
from monopoly_panel.storage.schema import classes, pupils


@dataclass(frozen=True)
class StoredClass:
    sequence: int
    expires: float
    state: Json
    pupils: dict[int, Json | None]  # None for each that has not changed


class ClassStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, code: str, columns: Mapping[str, Any]) -> bool:
        """Store a new class. Return False if the code is taken."""
        try:
            with self.database.transaction() as connection:
                connection.execute(sa.insert(classes), {"code": code, "sequence": 1, **columns})
        except sa.exc.IntegrityError:
            return False
        return True

    def change(
        self, code: str, after: int, columns: Mapping[str, Any], rows: Mapping[int, Json | None]
    ) -> bool:
        """Store a change, or return False if `after` is stale. A pupil of None is deleted."""
        key = {"code": code, "sequence": after + 1}
        kept = [key | {"id": at, "state": as_text(row)} for at, row in rows.items() if row]
        with self.database.transaction() as connection:
            values = {"class": code, "after": after, "sequence": after + 1, **columns}
            if not connection.execute(_UPDATE_CLASS, values).rowcount:
                return False
            if rows:
                connection.execute(_DELETE_PUPILS, {"class": code, "ids": list(rows)})
            if kept:
                connection.execute(sa.insert(pupils), kept)
        return True

    def load(self, code: str, now: float, after: int = 0) -> StoredClass | None:
        """Load a class and its pupils in one statement, so that they are consistent."""
        fresh = sa.case((pupils.c.sequence > after, pupils.c.state)).label("pupil")
        wanted = (
            sa.select(classes.c.sequence, classes.c.expires, classes.c.state, pupils.c.id, fresh)
            .outerjoin(pupils, pupils.c.code == classes.c.code)
            .where(classes.c.code == code, classes.c.expires > now)
            .order_by(pupils.c.id)
        )
        with self.database.transaction() as connection:
            rows = connection.execute(wanted).all()
        if not rows:
            return None
        found = {row.id: row.pupil and json.loads(row.pupil) for row in rows if row.id is not None}
        return StoredClass(rows[0].sequence, rows[0].expires, json.loads(rows[0].state), found)

    def lessons(self, code: str) -> str:
        with self.database.transaction() as connection:
            return (
                connection.scalar(sa.select(classes.c.lessons).where(classes.c.code == code)) or ""
            )

    def sequences(self, codes: Collection[str], now: float) -> dict[str, int]:
        wanted = classes.c.code.in_(codes), classes.c.expires > now
        with self.database.transaction() as connection:
            found = connection.execute(sa.select(classes.c.code, classes.c.sequence).where(*wanted))
            return {row.code: row.sequence for row in found}

    def taught_by(self, key: str, now: float) -> list[Json]:
        """The code, name and pupil count of a teacher's classes, most recently used first."""
        size = sa.select(sa.func.count()).where(pupils.c.code == classes.c.code).scalar_subquery()
        wanted = sa.select(classes.c.code, classes.c.state, size).where(
            classes.c.teacher == key, classes.c.expires > now
        )
        with self.database.transaction() as connection:
            rows = connection.execute(wanted.order_by(classes.c.expires.desc()).limit(MAX_LISTED))
            return [{"code": code, "name": _name_in(state), "pupils": n} for code, state, n in rows]

    def delete(self, code: str, tables: Collection[str]) -> None:
        with self.database.transaction() as connection:
            for table in (classes, pupils):
                connection.execute(sa.delete(table).where(table.c.code == code))
            delete_rooms(connection, tables)


def _name_in(state: str) -> str:
    """A class's name, or "" if its data is damaged, so that one class cannot break the list."""
    with suppress(ValueError, TypeError, LookupError):
        return str(json.loads(state)["name"])
    return ""


_UPDATE_CLASS = sa.update(classes).where(
    classes.c.code == sa.bindparam("class"), classes.c.sequence == sa.bindparam("after")
)
_DELETE_PUPILS = sa.delete(pupils).where(
    pupils.c.code == sa.bindparam("class"), pupils.c.id.in_(sa.bindparam("ids", expanding=True))
)
