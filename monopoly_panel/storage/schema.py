"""The tables of the rooms database. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import Column, Double, Integer, MetaData, String, Table, Text

metadata = MetaData()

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
)
# Append-only. Its key decides every race between processes.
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
