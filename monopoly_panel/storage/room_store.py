"""The database queries for online rooms. They store JSON without interpreting it."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from monopoly_panel.storage.database import as_text
from monopoly_panel.storage.items import Json
from monopoly_panel.storage.schema import entries, presence, rooms
from monopoly_panel.storage.shared_store import MAX_LISTED, SharedStore

_SUMMARY_KEYS = {"code", "name", "board", "players", "capacity", "locked", "started"}


@dataclass(frozen=True)
class StoredRoom:
    sequence: int
    expires: float
    payer: str
    state: Json
    board: str
    entries: list[Json]


def _summary_in(text: str) -> Json:
    """A room's summary. It is empty for a class's table, or if the data is damaged."""
    with suppress(ValueError, TypeError):
        if (summary := dict(json.loads(text))).keys() >= _SUMMARY_KEYS:
            return {} if summary.get("in_class") else summary
    return {}


def _append(code: str, sequence: int, entry: str, connection: sa.Connection) -> None:
    connection.execute(_APPEND, {"code": code, "sequence": sequence, "entry": entry})


class RoomStore(SharedStore):
    head, parts = rooms, entries

    def create(self, code: str, entry: Json, columns: Json, payer: str = "") -> bool:
        """Store a new room. Return False if the code is taken."""
        return self._create(code, columns, payer, partial(_append, code, 1, as_text(entry)))

    def append(self, code: str, after: int, entry: Json, columns: Json, growth: int = 0) -> bool:
        """Store an entry with the room's new columns. False if another entry got there first."""
        append = partial(_append, code, after + 1, text := as_text(entry))
        return self._change(code, after, columns, growth + len(text), append)

    def load(self, code: str, now: float, after: int = 0) -> StoredRoom | None:
        """A room that has not expired, with its entries after a sequence number."""
        with self.database.transaction() as connection:
            wanted = sa.select(rooms).where(rooms.c.code == code, rooms.c.expires > now)
            if (room := connection.execute(wanted).first()) is None:
                return None
            in_range = entries.c.sequence.between(after + 1, room.sequence)
            fresh = sa.select(entries.c.entry).where(entries.c.code == code, in_range)
            texts = connection.scalars(fresh.order_by(entries.c.sequence)).all()
        state, found = json.loads(room.state), [*map(json.loads, texts)]
        return StoredRoom(room.sequence, room.expires, room.payer, state, room.board, found)

    def states(self, codes: Collection[str], now: float) -> dict[str, tuple[Json, str]]:
        """Each room's state and board, without its history."""
        wanted = sa.select(rooms).where(rooms.c.code.in_(codes), rooms.c.expires > now)
        with self.database.transaction() as connection:
            return {
                room.code: (json.loads(room.state), room.board)
                for room in connection.execute(wanted)
            }

    def summaries(self, seen_after: float) -> list[Json]:
        """The summaries of occupied, listed rooms: lobbies before running games, newest first."""
        has = rooms.c.summary.contains
        occupied = sa.select(presence.c.code).where(presence.c.seen > seen_after)
        wanted = sa.select(rooms.c.summary).where(rooms.c.code.in_(occupied), has('"listed":true'))
        wanted = wanted.order_by(has('"started":true'), rooms.c.expires.desc()).limit(MAX_LISTED)
        with self.database.transaction() as connection:
            return [*filter(None, map(_summary_in, connection.scalars(wanted)))]

    def seats_of(self, key: str, now: float) -> list[Json]:
        """The summaries of the rooms in which a visitor has a seat. It searches every room."""
        wanted = sa.select(rooms.c.state, rooms.c.summary, rooms.c.expires)
        mine = rooms.c.state.contains(key), rooms.c.expires > now
        with self.database.transaction() as connection:
            newest = wanted.where(*mine).order_by(rooms.c.expires.desc()).limit(MAX_LISTED)
            rows = connection.execute(newest).all()
        return [
            summary | {"expires": expires}
            for state, text, expires in rows
            if key in _keys_in(state, "players") and (summary := _summary_in(text))
        ]

    def joined_by(self, key: str, now: float) -> list[str]:
        """The codes of the rooms in which a visitor plays or watches."""
        mine = rooms.c.state.contains(key), rooms.c.expires > now
        with self.database.transaction() as connection:
            rows = connection.execute(sa.select(rooms.c.code, rooms.c.state).where(*mine)).all()
        return [code for code, state in rows if key in _keys_in(state, "players", "spectators")]


def _keys_in(state: str, *groups: str) -> list[str]:
    with suppress(ValueError, TypeError, LookupError):
        room = json.loads(state)
        return [member["key"] for group in groups for member in room[group]]
    return []


_APPEND = sa.insert(entries)
