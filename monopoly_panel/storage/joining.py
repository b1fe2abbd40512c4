"""Joins one person's things to another's. Nothing of either is replaced."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from monopoly_panel.formats import files
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.items import GAMES, NOTES, OFFERS, Json, new_id, new_revision
from monopoly_panel.storage.keys import forward, heir_of
from monopoly_panel.storage.schema import items, moves

# How two values of one lesson become one. In any other note, the value that was there stays.
_COMBINE: dict[str, Callable[[Any, Any], Any]] = {
    "progress": max,
    "solved": lambda one, other: sorted({*one, *other}),
}


def has_things(database: Database, owner: str) -> bool:
    """Whether they have a game, a board, a lesson or any progress. Mere choices do not count."""
    is_made = items.c.kind.not_in((NOTES, OFFERS)) | items.c.id.in_(_COMBINE)
    wanted = sa.select(items.c.id).where(items.c.owner == owner, is_made).limit(1)
    with database.transaction() as connection:
        return connection.scalar(wanted) is not None


def join_things(database: Database, old: str, new: str) -> None:
    """Give `new` all that `old` has, and make the browsers and links of `old` lead to `new`."""
    with database.transaction(lock=old) as connection:
        database.lock(connection, new)
        new = heir_of(connection, new) or new  # another device may have joined them meanwhile
        if old == new or heir_of(connection, old):
            return
        mine = items.c.owner == old
        for kind, item_id in connection.execute(
            sa.select(items.c.kind, items.c.id).where(mine)
        ).all():
            this = mine, items.c.kind == kind, items.c.id == item_id
            row = connection.execute(sa.select(items).where(*this)).mappings().one()
            added = add_item(connection, {**row, "owner": new})
            if kind == GAMES:
                parts = sa.update(moves).where(moves.c.owner == old, moves.c.id == item_id)
                connection.execute(parts.values(owner=new, id=added))
        connection.execute(sa.delete(items).where(mine))
        forward(connection, old, new)


def add_item(connection: sa.Connection, row: Json) -> str:
    """Store a row, and give its id. If that is taken, notes are merged and others get a new id."""
    same = [items.c[name] == row[name] for name in ("owner", "kind", "id")]
    body = connection.scalar(sa.select(items.c.body).where(*same))
    if body is not None and row["kind"] in (NOTES, OFFERS):
        both = merged_note(row["id"], _note_in(body), _note_in(row["body"]))
        columns = {"body": files.compact_json(both), "revision": new_revision()}
        connection.execute(sa.update(items).where(*same).values(columns))
    else:
        row = row if body is None else row | {"id": new_id()}
        connection.execute(sa.insert(items), row)
    return str(row["id"])


def _note_in(body: bytes) -> Json:
    with suppress(ValueError, TypeError):
        return dict(json.loads(body))
    return {}


def merged_note(name: str, kept: Json, added: Json) -> Json:
    """The entries of both. Where both have one, progress is combined, and otherwise `kept` wins."""
    combine = _COMBINE.get(name, lambda own, _: own)
    return added | kept | {key: combine(kept[key], added[key]) for key in kept.keys() & added}
