"""One person's games, boards, lessons or notes. Each is a row with a label and a body."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from monopoly_panel.errors import DataError
from monopoly_panel.formats import files
from monopoly_panel.messages import Message
from monopoly_panel.storage.database import Database, as_text
from monopoly_panel.storage.keys import heir_of
from monopoly_panel.storage.quota import LimitError, check_quota, in_blocks
from monopoly_panel.storage.schema import items, moves

ID = "[0-9a-f]{16}"
GAMES, BOARDS, LESSONS, NOTES, OFFERS = KINDS = "games", "boards", "lessons", "notes", "offers"
MOST = {GAMES: 1000, BOARDS: 50, LESSONS: 50}
DELETED_DAYS = 7
DAMAGED = Message("This file is damaged. It has been kept as it is.")
Json = dict[str, Any]


class StaleError(Exception):
    """Someone else has written the item since it was read."""


def new_id() -> str:
    return secrets.token_hex(8)


def new_revision() -> int:
    """It is random, so an item that was erased and saved again never repeats an old one."""
    return 1 + secrets.randbits(62)


@dataclass(frozen=True)
class Document:
    id: str
    revision: int = 0  # 0 until it is first written
    label: Json = field(default_factory=dict)  # all that a list shows
    data: Json = field(default_factory=dict)
    saved: float = 0


@dataclass(frozen=True)
class Items:
    """A method that reaches the database raises DatabaseAwayError if that fails."""

    database: Database
    owner: str
    kind: str
    payer: str = ""

    def listed(self, deleted: bool = False) -> list[Document]:
        """Without their data, and the newest first."""
        wanted = sa.select(items.c.id, items.c.revision, items.c.label, items.c.saved).where(
            items.c.owner == self.owner, items.c.kind == self.kind, _in_bin(deleted)
        )
        with self.database.transaction() as connection:
            rows = connection.execute(wanted.order_by(items.c.saved.desc())).all()
        return [
            Document(row.id, row.revision, json.loads(row.label), {}, row.saved) for row in rows
        ]

    def ids(self, deleted: bool = False) -> list[str]:
        return [document.id for document in self.listed(deleted)]

    def revision(self, item_id: str) -> int:
        """0 if there is no such item."""
        wanted = sa.select(items.c.revision).where(_ROW, _in_bin(False))
        with self.database.transaction() as connection:
            return connection.scalar(wanted, self._key(item_id)) or 0

    def read(self, item_id: str, deleted: bool = False) -> Document:
        """An empty document if there is none. Raises DataError if it is damaged."""
        with self.database.transaction() as connection:
            wanted = sa.select(items).where(_ROW, _in_bin(deleted))
            if (row := connection.execute(wanted, self._key(item_id)).first()) is None:
                return Document(item_id)
        try:
            data = dict(json.loads(row.body))
        except (ValueError, TypeError):
            raise DataError(DAMAGED, source=item_id) from None
        return Document(item_id, row.revision, json.loads(row.label), data, row.saved)

    def content(self, item_id: str) -> bytes:
        """The body as it is stored, even if it is damaged."""
        with self.database.transaction() as connection:
            return connection.scalar(sa.select(items.c.body).where(_ROW), self._key(item_id)) or b""

    def write(self, over: Document, data: Json, label: Json | None = None) -> Document:
        """Raises StaleError if `over` is not the newest revision, and LimitError."""
        body = files.compact_json(data)
        with self._changing() as (connection, own):
            revision, _ = own._put(connection, over, label or {}, body, len(body))
        return Document(over.id, revision, label or {}, data)

    def delete(self, item_id: str) -> None:
        """Move an item to the bin, from which it can be restored for DELETED_DAYS."""
        self._set(item_id, deleted=time.time())

    def restore(self, item_id: str) -> None:
        self._set(item_id, deleted=None)

    def backdate(self, item_id: str, saved: float) -> None:
        """Give an imported item the time at which it was last changed elsewhere."""
        self._set(item_id, saved=saved)

    def erase(self, item_id: str) -> None:
        """Delete an item for good."""
        with self._changing() as (connection, own):
            erase_items(connection, sa.and_(*own._named(item_id)))
        self.database.wipe_deleted()

    def _key(self, item_id: str) -> Json:
        return {"its_owner": self.owner, "its_kind": self.kind, "its_id": item_id}

    def _named(self, item_id: str) -> tuple[sa.ColumnElement[bool], ...]:
        return items.c.owner == self.owner, items.c.kind == self.kind, items.c.id == item_id

    def _set(self, item_id: str, **columns: object) -> None:
        with self._changing() as (connection, own):
            connection.execute(_UPDATE, own._key(item_id) | columns)

    @contextmanager
    def _changing(self) -> Iterator[tuple[sa.Connection, Any]]:
        """Lock the owner's items. If they were joined to another person's, it gives those."""
        with self.database.transaction(lock=self.owner) as connection:
            if heir := heir_of(connection, self.owner):
                self.database.lock(connection, heir)
            yield connection, type(self)(self.database, heir or self.owner, self.kind, self.payer)

    def _put(
        self, connection: sa.Connection, over: Document, label: Json, body: bytes, size: int
    ) -> tuple[int, bool]:
        """Gives the new revision, and whether the row is new. A tab at work revives its item."""
        old = connection.execute(_HEADING, key := self._key(over.id)).first()
        if old and old.revision != over.revision:
            raise StaleError
        payer, revision = (old and old.payer) or self.payer, new_revision()
        columns = {
            "revision": revision,
            "saved": time.time(),
            "deleted": None,
            "payer": payer,
            "size": in_blocks(size),
            "label": as_text(json.loads(old.label) | label if old else label),
            "body": body,
        }
        if old:
            connection.execute(_UPDATE, key | columns)
        else:
            self._check_count(connection, label)
            names = {"owner": self.owner, "kind": self.kind, "id": over.id}
            connection.execute(sa.insert(items), names | columns)
        if not old or in_blocks(size) > old.size:
            check_quota(connection, payer)
        return revision, not old

    def _check_count(self, connection: sa.Connection, label: Json) -> None:
        if self.kind not in MOST or label.get("is_own") is False:
            return
        mine = items.c.owner == self.owner, items.c.kind == self.kind, _in_bin(False)
        is_own = ~items.c.label.contains('"is_own":false')
        count = connection.scalar(sa.select(sa.func.count()).where(*mine, is_own)) or 0
        if count >= (most := MOST[self.kind]):
            reasons = {
                GAMES: Message("You can keep {most} games. Delete one first.", most=most),
                BOARDS: Message("You can keep {most} boards. Delete one first.", most=most),
                LESSONS: Message("You can keep {most} lessons. Delete one first.", most=most),
            }
            raise LimitError(reasons[self.kind])


def erase_items(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    games = sa.select(items.c.owner, items.c.id).where(which, items.c.kind == GAMES)
    connection.execute(sa.delete(moves).where(sa.tuple_(moves.c.owner, moves.c.id).in_(games)))
    return connection.execute(sa.delete(items).where(which)).rowcount


def empty_bins(database: Database) -> int:
    """Erase whatever anyone deleted more than DELETED_DAYS ago, and give its number."""
    with database.transaction() as connection:
        return erase_items(connection, items.c.deleted < time.time() - DELETED_DAYS * 86_400)


def _in_bin(deleted: bool) -> sa.ColumnElement[bool]:
    return items.c.deleted.is_not(None) if deleted else items.c.deleted.is_(None)


_ROW = sa.and_(*(items.c[name] == sa.bindparam(f"its_{name}") for name in ("owner", "kind", "id")))
_UPDATE = sa.update(items).where(_ROW)
_HEADING = sa.select(items.c.revision, items.c.label, items.c.payer, items.c.size).where(_ROW)
