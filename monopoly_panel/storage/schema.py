"""The tables of the database. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData()


def _quota(table: str) -> list[SchemaItem]:
    """The hash of the network address that a row is charged to, and its size with its parts."""
    return [
        Column("payer", String(64), nullable=False, server_default=""),
        Column("size", BigInteger, nullable=False, server_default="0"),
        Index(f"ix_{table}_usage", "payer", "size"),
    ]


# Each room's whole state after its last entry, so that opening it never rests on a replay.
rooms = Table(
    "rooms",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("sequence", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("board", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("expires", Double, nullable=False, index=True),
    *_quota("rooms"),
)
# Every change of a room, in order. It is only ever added to.
entries = Table(
    "entries",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
)
# Who is connected to which process. The rows of a dead process go stale.
presence = Table(
    "presence",
    metadata,
    Column("process", String(32), primary_key=True),
    Column("code", String(6), primary_key=True),
    Column("visitor", String(64), primary_key=True),
    Column("seen", Double, nullable=False),
)
# Recent tries at whatever is rate-limited, shared by all processes.
attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("subject", String(64), nullable=False, index=True),
    Column("expires", Double, nullable=False),
)
# A class, but for its pupils. `sequence` counts its changes, and decides every race.
classes = Table(
    "monopoly_classes",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("sequence", Integer, nullable=False),
    Column("teacher", String(64), nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("lessons", Text, nullable=False),
    Column("expires", Double, nullable=False, index=True),
    *_quota("monopoly_classes"),
)
# A row for each pupil, so that an answer rewrites only its own. `sequence` is that of its change.
pupils = Table(
    "monopoly_pupils",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("sequence", Integer, nullable=False),
    Column("state", Text, nullable=False),
)
# A person's games, boards, lessons and notes. `deleted` says when one was put in the bin.
items = Table(
    "monopoly_items",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("saved", Double, nullable=False),
    Column("deleted", Double, index=True),
    *_quota("monopoly_items"),
    Column("label", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
)
# The parts of a saved game that come before its item's body.
moves = Table(
    "monopoly_moves",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)
# The hashes of secrets and links, each with the person that it leads to.
keys = Table(
    "monopoly_keys",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("purpose", String(16), primary_key=True),
    Column("person", String(64), nullable=False, index=True),
)
# The files of earlier releases that have been brought in.
imports = Table("monopoly_imports", metadata, Column("path", Text, primary_key=True))
