"""Keeps a person's items in a browser, where each tab has a database that lasts as long as it does.

Each item is also a record in the browser's own storage. A change adds a record under a new key and
removes the one that it replaces. So when two tabs change an item at once, both records are kept.
A tab that finds two merges them if they are notes, and otherwise shows the second as a copy.
"""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from monopoly_panel.storage.database import Database, as_text
from monopoly_panel.storage.items import GAMES, NOTES, OFFERS, Json, erase_items, new_id
from monopoly_panel.storage.joining import add_item
from monopoly_panel.storage.library import LOCAL_USER
from monopoly_panel.storage.schema import items, moves

RECORD_VERSION = 1
Name = tuple[str, str]  # an item's kind and id
Store = Callable[[dict[str, str], list[str]], object]  # gets new records by key, and keys to remove
_ITEM = sa.select(items).where(
    items.c.kind == sa.bindparam("kind"), items.c.id == sa.bindparam("id")
)
_PARTS = sa.select(moves.c.content).where(moves.c.id == sa.bindparam("id")).order_by(moves.c.number)


class Records:
    def __init__(self, database: Database, store: Store) -> None:
        self._database, self._store = database, store
        self._keys: dict[Name, set[str]] = {}  # of the records that each item stands for
        self._changed: set[Name] = set()
        sa.event.listen(database.engine, "connect", self._watch)
        database.engine.dispose()

    def save(self) -> None:
        """Store what has changed. This happens by itself too, a moment after any change."""
        if not self._changed:
            return
        records, replaced = {}, list[str]()
        with self._database.transaction() as connection:
            while self._changed:
                replaced += self._keys.pop(name := self._changed.pop(), ())
                if record := _record_of(connection, *name):
                    records[key := new_id()] = record
                    self._keys[name] = {key}
        self._store(records, replaced)

    def take_in(self, added: Mapping[str, str], removed: Iterable[str] = ()) -> None:
        """Follow what an earlier visit or another tab has stored."""
        self.save()
        records = {key: json.loads(text) for key, text in added.items()}
        removed = set(removed)
        with self._database.transaction() as connection:
            for (kind, item_id), keys in list(self._keys.items()):
                keys.difference_update(removed)
                if not keys:
                    del self._keys[kind, item_id]
                    erase_items(connection, (items.c.kind == kind) & (items.c.id == item_id))
            # What a newer version of the game has stored is left for it.
            known = (key for key in records if records[key]["version"] <= RECORD_VERSION)
            for key in sorted(known, key=lambda key: -records[key]["item"]["saved"]):
                self._add(connection, key, records[key])
        self._changed.clear()

    def _add(self, connection: sa.Connection, key: str, record: Json) -> None:
        row = record["item"] | {"owner": LOCAL_USER, "body": _bytes(record["item"]["body"])}
        if (row["kind"], row["id"]) in self._keys and row["kind"] not in (NOTES, OFFERS):
            row["id"] = key
            if row["kind"] == GAMES:
                row["label"] = as_text(json.loads(row["label"]) | {"is_copy": True})
        item_id = add_item(connection, row)
        self._keys.setdefault((row["kind"], item_id), set()).add(key)
        if parts := [
            {"owner": LOCAL_USER, "id": item_id, "number": number, "content": _bytes(part)}
            for number, part in enumerate(record["parts"])
        ]:
            connection.execute(sa.insert(moves), parts)

    def _watch(self, connection: sqlite3.Connection, _record: Any) -> None:
        connection.create_function("note_change", 2, self._note_change)
        for change, row in {"INSERT": "new", "UPDATE": "new", "DELETE": "old"}.items():
            connection.execute(
                f"CREATE TEMP TRIGGER on_{change} AFTER {change} ON {items.name}"
                f" BEGIN SELECT note_change({row}.kind, {row}.id); END"
            )

    def _note_change(self, kind: str, item_id: str) -> None:
        if not self._changed:
            asyncio.get_running_loop().call_soon(self.save)
        self._changed.add((kind, item_id))


def _record_of(connection: sa.Connection, kind: str, item_id: str) -> str | None:
    if (row := connection.execute(_ITEM, {"kind": kind, "id": item_id}).first()) is None:
        return None
    item = {
        name: getattr(row, name) for name in ("kind", "id", "revision", "saved", "deleted", "label")
    }
    parts = connection.scalars(_PARTS, {"id": item_id}) if kind == GAMES else ()
    item["body"] = _text(row.body)
    return as_text({"version": RECORD_VERSION, "item": item, "parts": [*map(_text, parts)]})


def _text(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
