"""The database queries for online rooms. They store JSON without interpreting it."""

import hashlib
import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.schema import attempts, classes, entries, presence, pupils, rooms

Json = dict[str, Any]
MAX_LISTED = 50
_SUMMARY_KEYS = {"code", "name", "board", "players", "capacity", "locked", "started"}


@dataclass(frozen=True)
class StoredRoom:
    sequence: int
    state: Json
    board: str
    entries: list[Json]


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _summary_in(text: str) -> Json:
    """A room's summary. It is empty for a class's table, or if the data is damaged."""
    with suppress(ValueError, TypeError):
        if (summary := dict(json.loads(text))).keys() >= _SUMMARY_KEYS:
            return {} if summary.get("in_class") else summary
    return {}


def delete_rooms(connection: sa.Connection, codes: Collection[str]) -> None:
    for table in (rooms, entries):
        connection.execute(sa.delete(table).where(table.c.code.in_(codes)))


class RoomStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def append(self, code: str, sequence: int, entry: Json, columns: Mapping[str, Any]) -> bool:
        """Store an entry with the room's new columns. False if another entry got there first."""
        values = {
            name: as_text(value) if isinstance(value, dict) else value
            for name, value in {**columns, "sequence": sequence}.items()
        }
        try:
            with self.database.transaction() as connection:
                row = {"code": code, "sequence": sequence, "entry": as_text(entry)}
                connection.execute(sa.insert(entries), row)
                if sequence == 1:
                    connection.execute(sa.insert(rooms), {"code": code, **values})
                elif not connection.execute(_UPDATE_ROOM, {"room": code, **values}).rowcount:
                    connection.rollback()
                    return False
                self.database.notify(connection, f"{code} {sequence}")
        except sa.exc.IntegrityError:
            return False
        return True

    def load(self, code: str, now: float, after: int = 0) -> StoredRoom | None:
        """A room that has not expired, with its entries after a sequence number."""
        with self.database.transaction() as connection:
            wanted = sa.select(rooms).where(rooms.c.code == code, rooms.c.expires > now)
            if (room := connection.execute(wanted).first()) is None:
                return None
            in_range = entries.c.sequence.between(after + 1, room.sequence)
            fresh = sa.select(entries.c.entry).where(entries.c.code == code, in_range)
            texts = connection.scalars(fresh.order_by(entries.c.sequence))
            return StoredRoom(
                room.sequence, json.loads(room.state), room.board, [*map(json.loads, texts)]
            )

    def sequences(self, codes: Collection[str], now: float) -> dict[str, int]:
        with self.database.transaction() as connection:
            wanted = rooms.c.code.in_(codes), rooms.c.expires > now
            found = connection.execute(sa.select(rooms.c.code, rooms.c.sequence).where(*wanted))
            return {row.code: row.sequence for row in found}

    def states(self, codes: Collection[str], now: float) -> dict[str, tuple[Json, str]]:
        """Each room's state and board, without its history."""
        wanted = sa.select(rooms).where(rooms.c.code.in_(codes), rooms.c.expires > now)
        with self.database.transaction() as connection:
            return {
                room.code: (json.loads(room.state), room.board)
                for room in connection.execute(wanted)
            }

    def delete(self, codes: Collection[str]) -> None:
        with self.database.transaction() as connection:
            delete_rooms(connection, codes)

    def summaries(self, seen_after: float, running_after: float) -> list[Json]:
        """The summaries of occupied public rooms: lobbies before running games, newest first."""
        is_running = rooms.c.expires > running_after
        occupied = sa.select(presence.c.code).where(presence.c.seen > seen_after)
        is_public = ~rooms.c.summary.contains('"in_class":true')
        wanted = sa.select(rooms.c.summary).where(rooms.c.code.in_(occupied), is_public)
        with self.database.transaction() as connection:
            texts = connection.scalars(
                wanted.order_by(is_running, rooms.c.expires.desc()).limit(MAX_LISTED)
            )
            return [summary for text in texts if (summary := _summary_in(text))]

    def seats_of(self, key: str, now: float) -> list[Json]:
        """The summaries of the rooms in which a visitor has a seat. It searches every room."""
        wanted = sa.select(rooms.c.state, rooms.c.summary).order_by(rooms.c.expires.desc())
        mine = rooms.c.state.contains(key), rooms.c.expires > now
        with self.database.transaction() as connection:
            rows = connection.execute(wanted.where(*mine).limit(MAX_LISTED)).all()
        found = []
        for state, summary in rows:
            with suppress(ValueError, TypeError, LookupError):
                if any(member["key"] == key for member in json.loads(state)["players"]):
                    found.append(_summary_in(summary))
        return [*filter(None, found)]

    def report_presence(
        self, process: str, visitors: Collection[tuple[str, str]], now: float
    ) -> None:
        """Replace this process's record of which visitors are in which rooms."""
        rows = [
            {"process": process, "code": code, "visitor": key, "seen": now}
            for code, key in visitors
        ]
        with self.database.transaction() as connection:
            connection.execute(sa.delete(presence).where(presence.c.process == process))
            if rows:
                connection.execute(sa.insert(presence), rows)

    def present_elsewhere(self, process: str, seen_after: float) -> dict[str, set[str]]:
        """For each room, the visitors on other processes."""
        found: dict[str, set[str]] = {}
        wanted = sa.select(presence).where(
            presence.c.process != process, presence.c.seen > seen_after
        )
        with self.database.transaction() as connection:
            for row in connection.execute(wanted):
                found.setdefault(row.code, set()).add(row.visitor)
        return found

    def attempt(self, subject: str, most: int, now: float, seconds: float) -> int | None:
        """Count one try, and give its id; None if there have been `most` in the last `seconds`."""
        digest = hashlib.sha256(subject.encode()).hexdigest()
        with self.database.transaction() as connection:
            # Writing first takes SQLite's lock; PostgreSQL is asked for one.
            if self.database.is_postgres:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(int(digest[:15], 16))))
            same = attempts.c.subject == digest
            connection.execute(sa.delete(attempts).where(same, attempts.c.expires <= now))
            if (connection.scalar(sa.select(sa.func.count()).where(same)) or 0) >= most:
                return None
            new = sa.insert(attempts).values(subject=digest, expires=now + seconds)
            number: int = connection.execute(new.returning(attempts.c.id)).scalar_one()
            return number

    def forgive(self, attempt_ids: Collection[int]) -> None:
        with self.database.transaction() as connection:
            connection.execute(sa.delete(attempts).where(attempts.c.id.in_(attempt_ids)))

    def sweep(self, now: float, seen_after: float) -> None:
        with self.database.transaction() as connection:
            for table, parts in ((rooms, entries), (classes, pupils)):
                gone = sa.delete(table).where(table.c.expires <= now).returning(table.c.code)
                for code in connection.scalars(gone).all():
                    connection.execute(sa.delete(parts).where(parts.c.code == code))
            connection.execute(sa.delete(attempts).where(attempts.c.expires <= now))
            connection.execute(sa.delete(presence).where(presence.c.seen <= seen_after))


_UPDATE_ROOM = sa.update(rooms).where(rooms.c.code == sa.bindparam("room"))
