"""Brings in the files in which earlier releases kept people's things. It never changes them.

Each file is recorded in the transaction that imports it. So an import can be interrupted, several
processes can run it at once, and what a person has since deleted does not come back.
"""

import hashlib
import json
import logging
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import sqlalchemy as sa

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.errors import DataError
from monopoly_panel.formats import files
from monopoly_panel.formats.saves import parse_save
from monopoly_panel.storage.database import Database, as_text
from monopoly_panel.storage.games import label_of
from monopoly_panel.storage.items import GAMES, KINDS, LESSONS, Json, new_revision
from monopoly_panel.storage.joining import add_item
from monopoly_panel.storage.keys import heir_of
from monopoly_panel.storage.quota import in_blocks
from monopoly_panel.storage.schema import imports

logger = logging.getLogger(__name__)
# A passing error could make a good file be renamed "damaged", so those are read too.
_SUFFIXES = (".json", ".jsonl", ".deleted", ".damaged")
_UNREADABLE = ValueError, TypeError, LookupError


def import_folder(database: Database, folder: Path) -> None:
    with database.transaction() as connection:
        done = set(connection.scalars(sa.select(imports.c.path)))
    paths = [
        path
        for kind in KINDS
        for suffix in _SUFFIXES
        for path in folder.glob(f"{kind}/*/*{suffix}")
        if _name_of(path) not in done
    ]
    for owner, own in groupby(sorted(paths, key=_owner_of), _owner_of):
        rows = {}
        for path in own:
            try:
                rows[_name_of(path)] = _row_in(path)
            except OSError as error:
                logger.warning("%s cannot be read (%s). The next start tries again.", path, error)
        _store(database, owner, rows)


def _owner_of(path: Path) -> str:
    return path.parent.name[:64]


def _name_of(path: Path) -> str:
    return "/".join(path.parts[-3:]).encode(errors="replace").decode()


def _store(database: Database, owner: str, rows: dict[str, Json]) -> None:
    with database.transaction(lock=owner) as connection:
        owner = heir_of(connection, owner) or owner
        for name, row in rows.items():
            if not connection.scalar(sa.select(imports.c.path).where(imports.c.path == name)):
                connection.execute(sa.insert(imports), {"path": name})
                add_item(connection, row | {"owner": owner})


def _row_in(path: Path) -> Json:
    kind, item_id = path.parts[-3], _name_of(path).rpartition("/")[2].partition(".")[0]
    if kind == GAMES and len(item_id) != 16:  # an address could not name it
        item_id = hashlib.sha256(item_id.encode()).hexdigest()[:16]
    label, body = _game_in(path) if kind == GAMES else _document_in(path, kind)
    deleted = None
    if path.suffix == ".deleted":
        dated = path.with_suffix(".when")
        deleted = (dated if dated.exists() else path).stat().st_mtime
    return {
        "kind": kind,
        "id": item_id[:64],
        "revision": new_revision(),
        "saved": path.stat().st_mtime,
        "deleted": deleted,
        "size": in_blocks(len(body)),
        "label": as_text(label),
        "body": body,
    }


def _game_in(path: Path) -> tuple[Json, bytes]:
    """A card beside the save has its name, and its last bytes in case their write was cut off."""
    content, card_path = path.read_bytes(), path.with_suffix(".card")
    heading, _, ending = (card_path.read_bytes() if card_path.exists() else b"").partition(b"\n")
    label, versions = {}, [content]
    with suppress(*_UNREADABLE):
        card = json.loads(heading)
        label = {name: card["card"][name] for name in ("name", "is_copy", "coach")}
        if 0 < card["offset"] <= len(content):
            versions.append(content[: card["offset"]] + ending)
    for version in versions:
        with suppress(DataError):
            return label | label_of(parse_save(version, RememberedMatch)[0]), version
    return label | {"is_damaged": True}, content


def _document_in(path: Path, kind: str) -> tuple[Json, bytes]:
    """The file has two lines of JSON: a heading, and the data."""
    heading, _, body = (content := path.read_bytes()).partition(b"\n")
    try:
        label, data = dict(json.loads(heading)["label"]), dict(json.loads(body))
    except _UNREADABLE:
        return {"is_damaged": True}, content
    return label, files.compact_json({"typed": data} if kind == LESSONS else data)
