"""The database queries for classes. They store JSON without interpreting it."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

import sqlalchemy as sa

from monopoly_panel.storage.items import Json
from monopoly_panel.storage.room_store import RoomStore
from monopoly_panel.storage.schema import classes, pupils, rooms
from monopoly_panel.storage.shared_store import MAX_LISTED, SharedStore


@dataclass(frozen=True)
class StoredClass:
    sequence: int
    expires: float
    payer: str
    state: Json
    pupils: dict[int, Json | None]  # None for each that has not changed


class ClassStore(SharedStore):
    head, parts = classes, pupils

    def create(self, code: str, columns: Json, payer: str = "") -> bool:
        """Store a new class. Return False if the code is taken."""
        return self._create(code, columns, payer, lambda _: None)

    def change(
        self, code: str, after: int, columns: Json, rows: Mapping[int, str], growth: int = 0
    ) -> bool:
        """Store a change, or return False if `after` is stale. An empty row deletes its pupil."""
        key = {"code": code, "sequence": after + 1}
        kept = [key | {"id": at, "state": row} for at, row in rows.items() if row]

        def write_pupils(connection: sa.Connection) -> None:
            if rows:
                connection.execute(_DELETE_PUPILS, {"class": code, "ids": list(rows)})
            if kept:
                connection.execute(sa.insert(pupils), kept)

        is_stored = self._change(code, after, columns, growth, write_pupils)
        if is_stored and len(kept) < len(rows):
            self.database.wipe_deleted()
        return is_stored

    def load(self, code: str, now: float, after: int = 0) -> StoredClass | None:
        """Load a class and its pupils in one statement, so that they are consistent."""
        fresh = sa.case((pupils.c.sequence > after, pupils.c.state)).label("pupil")
        wanted = (
            sa.select(*classes.c["sequence", "expires", "payer", "state"], pupils.c.id, fresh)
            .outerjoin(pupils, pupils.c.code == classes.c.code)
            .where(classes.c.code == code, classes.c.expires > now)
            .order_by(pupils.c.id)
        )
        with self.database.transaction() as connection:
            rows = connection.execute(wanted).all()
        if not rows:
            return None
        found = {row.id: row.pupil and json.loads(row.pupil) for row in rows if row.id is not None}
        head = rows[0]
        return StoredClass(head.sequence, head.expires, head.payer, json.loads(head.state), found)

    def lessons(self, code: str) -> str:
        with self.database.transaction() as connection:
            return (
                connection.scalar(sa.select(classes.c.lessons).where(classes.c.code == code)) or ""
            )

    def lessons_of_pupil(self, code: str, key: str, expires_after: float) -> str:
        """The class's lessons, if it has a pupil with this key and expires after that time."""
        is_pupil = sa.exists().where(pupils.c.code == code, pupils.c.state.contains(key))
        wanted = classes.c.code == code, classes.c.expires > expires_after, is_pupil
        with self.database.transaction() as connection:
            return connection.scalar(sa.select(classes.c.lessons).where(*wanted)) or ""

    def taught_by(self, key: str, now: float, limit: int | None = MAX_LISTED) -> list[Json]:
        """The code, name, pupil count and expiry of a teacher's classes, the last used first."""
        count = sa.select(sa.func.count()).where(pupils.c.code == classes.c.code).scalar_subquery()
        wanted = sa.select(*classes.c["code", "teacher", "state", "expires"], count.label("pupils"))
        mine = (classes.c.teacher == key) | classes.c.state.contains(key), classes.c.expires > now
        with self.database.transaction() as connection:
            newest = wanted.where(*mine).order_by(classes.c.expires.desc()).limit(limit)
            rows = connection.execute(newest).mappings().all()
        return [
            {name: row[name] for name in ("code", "pupils", "expires")}
            | {"name": str(state.get("name", ""))}
            for row in rows
            if key in (*(state := _state_in(row["state"])).get("colleagues", ()), row["teacher"])
        ]

    def attended_by(self, key: str) -> list[str]:
        """The codes of the classes that have a pupil with this key."""
        with self.database.transaction() as connection:
            wanted = sa.select(pupils.c.code).where(pupils.c.state.contains(key))
            return list(connection.scalars(wanted))

    def delete_with_tables(self, code: str, tables: Collection[str]) -> None:
        with self.database.transaction() as connection:
            self.erase(connection, classes.c.code == code)
            RoomStore.erase(connection, rooms.c.code.in_(tables))
        self.database.wipe_deleted()


def _state_in(text: str) -> Json:
    """It is empty if the data is damaged, so that one class cannot break the list."""
    with suppress(ValueError, TypeError):
        return dict(json.loads(text))
    return {}


_DELETE_PUPILS = sa.delete(pupils).where(
    pupils.c.code == sa.bindparam("class"), pupils.c.id.in_(sa.bindparam("ids", expanding=True))
)
