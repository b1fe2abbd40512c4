"""The connection to SQLite or PostgreSQL. It is set up on first use, and reports outages."""

import hashlib
import json
import logging
import os
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import Message
from monopoly_panel.storage import migrations
from monopoly_panel.storage.places import DATABASE_VARIABLE, data_folder
from monopoly_panel.storage.schema import rooms

logger = logging.getLogger(__name__)
CHANNEL = "monopoly_panel_rooms"
SECONDS_BETWEEN_TRIES = 0.5
SECONDS_BETWEEN_LOGS = 60
DATABASE_FILE = "rooms.sqlite"
# A database that hangs must not hang the server for long.
_POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 2,
    "tcp_user_timeout": 3000,
    "keepalives_idle": 10,
    # A database in SQL_ASCII would answer in bytes.
    "client_encoding": "utf8",
    # Behind a pooler, the next transaction may not have this one's prepared statements.
    "prepare_threshold": None,
}
_POSTGRES_TIMEOUTS = (
    "SET LOCAL statement_timeout = 3000; SET LOCAL idle_in_transaction_session_timeout = 5000"
)


AWAY = Message("The database is away. Nothing is lost, and play resumes when it is back.")
DAMAGED = Message(
    "The database's file is damaged, so nothing can be saved and nobody can play online. Whoever"
    " runs the game will find the remedy in its log."
)
UNWRITABLE = Message(
    "The disk is full, or cannot be written to. Whoever runs the game will find the remedy in its"
    " log."
)
BUSY = Message("The database is busy. Try again in a moment.")
_REMEDIES = {
    AWAY: "is away ({cause}). Check that it is running and can be reached. It is tried again twice"
    " a second.",
    DAMAGED: "is damaged ({cause}). It has been left as it is. Stop the game, and move that file"
    " elsewhere, with any -wal and -shm beside it. Then run `monopoly-panel restore BACKUP`, or"
    " start again with nothing saved.",
    BUSY: "is locked by another program ({cause}).",
    UNWRITABLE: "cannot be written ({cause}). Free some space, let this user write to the file and"
    " its folder, or name another with --database.",
}


class DatabaseAwayError(RefusalError):
    """The database cannot be used at the moment."""


def _problem_of(error: BaseException) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    if re.match("SQLITE_(NOTADB|CORRUPT)", name):
        return DAMAGED
    if name.startswith("SQLITE_BUSY") or getattr(error, "sqlstate", "") == "40P01":  # a deadlock
        return BUSY
    is_refused = re.match("SQLITE_(READONLY|CANTOPEN|FULL|IOERR|PERM)", name)
    return UNWRITABLE if is_refused or isinstance(error, OSError) else AWAY


def database_url() -> str | sa.URL:
    """The URL from the environment, or else that of a file in the data folder."""
    if named := os.environ.get(DATABASE_VARIABLE):
        return named
    return url_of(data_folder() / DATABASE_FILE)


def url_of(path: Path) -> sa.URL:
    return sa.URL.create("sqlite", database=str(path))


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _fetch_stray_rooms(path: Path) -> None:
    """Copy in a database that version 1.0 misplaced, as it misread a % or a ? in the path."""
    stray = Path(sa.make_url(f"sqlite:///{path}").database or "")
    if not path.exists() and stray.is_file():
        with (
            suppress(sqlite3.DatabaseError),
            closing(sqlite3.connect(stray)) as old,
        ):
            old.execute("SELECT code, sequence, summary FROM rooms")
            with closing(sqlite3.connect(path)) as new:
                old.backup(new)


def make_engine(url: str | sa.URL, is_server: bool = True) -> sa.Engine:
    """Create the SQLAlchemy engine. Raises ValueError for a URL that could never work."""
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        address = sa.URL.create("unknown")
    backend = address.get_backend_name()
    if backend in ("postgresql", "postgres"):
        try:
            address = address.set(drivername="postgresql+psycopg")
            options = {
                key: value for key, value in _POSTGRES_OPTIONS.items() if key not in address.query
            }
            engine = sa.create_engine(address, connect_args=options, pool_pre_ping=True)
        except ImportError:
            raise ValueError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        # For each transaction, as a pooler refuses them for a whole connection.
        sa.event.listen(
            engine, "begin", lambda connection: connection.exec_driver_sql(_POSTGRES_TIMEOUTS)
        )
        return engine
    if backend != "sqlite" or address.database in (None, "", ":memory:"):
        raise ValueError("The database must be sqlite:///FILE or postgresql://USER@HOST/NAME.")
    engine = sa.create_engine(address, connect_args={"timeout": 3})
    sa.event.listen(engine, "connect", partial(_tune_sqlite, is_server))
    return engine


def _tune_sqlite(is_server: bool, connection: sqlite3.Connection, _record: Any) -> None:
    # With a write-ahead log readers never wait, but it does not work in a notebook's home on NFS.
    # While another process has the file open, the mode may have to stay as that process set it.
    with suppress(sqlite3.OperationalError):
        connection.execute(f"PRAGMA journal_mode={'WAL' if is_server else 'TRUNCATE'}")
    # A commit reaches the disk itself, on macOS too, and what is deleted is overwritten.
    for setting in ("synchronous=EXTRA", "fullfsync=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")


class Database:
    def __init__(
        self,
        url: str | sa.URL,
        is_server: bool = True,
        prepare: Callable[["Database"], None] = lambda _: None,
    ) -> None:
        """`prepare` is called as soon as the tables are ready, which may be much later."""
        self.engine, self._prepare = make_engine(url, is_server), prepare
        self.is_postgres = self.engine.dialect.name == "postgresql"
        self.available = False
        self.why_away, self.diagnosis = AWAY, ""  # for a player, and for the host
        self.is_listening = False  # whether other processes' notices arrive
        self.must_wipe = False  # whether the write-ahead log may still hold deleted data
        self._closed, self._logged_at = threading.Event(), -float(SECONDS_BETWEEN_LOGS)
        try:
            self._open()
        except (sa.exc.DBAPIError, OSError) as error:
            self._lost(error)

    def __str__(self) -> str:
        url = self.engine.url
        return (
            str(url.set(query={})) if self.is_postgres else str(Path(url.database or "").resolve())
        )

    def check(self) -> None:
        """Raises DatabaseAwayError, unless the database can be read now."""
        with self.transaction() as connection:
            connection.execute(sa.select(rooms.c.code).limit(1))

    def close(self) -> None:
        self._closed.set()
        self.engine.dispose()

    @contextmanager
    def transaction(self, lock: str = "") -> Iterator[sa.Connection]:
        """A transaction. During an outage it fails at once, so that pages stay responsive.

        Those that name the same `lock` run one after the other.
        """
        if not self.available:
            raise DatabaseAwayError(self.why_away)
        try:
            with self.engine.begin() as connection:
                if lock:
                    self._begin(connection, lock)
                yield connection
        except sa.exc.IntegrityError:
            raise
        except sa.exc.DBAPIError as error:
            # With a full disk or a long lock, reading still works, and so may the next write.
            if _problem_of(error.orig or error) in (UNWRITABLE, BUSY):
                self._diagnose(error)
            else:
                self._lost(error)
            raise DatabaseAwayError(self.why_away) from error

    def lock(self, connection: sa.Connection, name: str) -> None:
        """Take a further lock in a transaction. SQLite has just one, which it holds already."""
        if self.is_postgres:
            number = int(hashlib.sha256(name.encode()).hexdigest()[:15], 16)
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(number)))

    def wipe_deleted(self) -> None:
        """Empty the write-ahead log, which has old copies of rows. A long read can prevent it."""
        if not self.is_postgres:
            self.must_wipe = True
            with suppress(DatabaseAwayError), self.transaction() as connection:
                is_blocked = connection.scalar(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))
                self.must_wipe = bool(is_blocked)

    def _begin(self, connection: sa.Connection, lock: str) -> None:
        if self.is_postgres:
            self.lock(connection, lock)
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _diagnose(self, error: Exception) -> None:
        cause, before = getattr(error, "orig", error), self.diagnosis
        self.why_away = _problem_of(cause)
        remedy = _REMEDIES[self.why_away].format(cause=str(cause).strip())
        self.diagnosis = f"The database {self} {remedy}"
        if self.diagnosis != before or time.monotonic() > self._logged_at + SECONDS_BETWEEN_LOGS:
            self._logged_at = time.monotonic()
            logger.error(self.diagnosis)

    def _lost(self, error: Exception) -> None:
        self.available = False
        self._diagnose(error)
        threading.Thread(target=self._wait_for_return, daemon=True).start()

    def _wait_for_return(self) -> None:
        while not self.available and not self._closed.wait(SECONDS_BETWEEN_TRIES):
            with suppress(sa.exc.DBAPIError, OSError):
                if self.why_away == DAMAGED:
                    self.engine.dispose()  # another file may have been put in its place
                    with self.engine.connect() as connection:
                        if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                            continue
                self._open()

    def _open(self) -> None:
        if not self.is_postgres:
            path = Path(self.engine.url.database or "")
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            _fetch_stray_rooms(path)
        with self.engine.begin() as connection:
            is_up_to_date = migrations.is_up_to_date(connection)
        if not is_up_to_date:
            self._migrate()
        self.available = True
        with suppress(DatabaseAwayError):  # it has been logged, and the next start tries again
            self._prepare(self)

    def _migrate(self) -> None:
        """Bring the tables up to date, one process at a time."""
        with self.engine.begin() as connection:
            self._begin(connection, "migration")
            migrations.upgrade(connection)
        if not self.is_postgres:
            # Earlier releases left deleted rows in the file's free pages.
            with suppress(sa.exc.OperationalError), self.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def notify(self, connection: sa.Connection, code: str) -> None:
        """Wake the other processes once this transaction commits. On SQLite they poll."""
        if self.is_postgres:
            connection.execute(sa.select(sa.func.pg_notify(CHANNEL, code)))

    def listen(self, heard: Callable[[str], None]) -> None:
        """Call `heard` with each notification, from a thread of its own."""
        if self.is_postgres:
            threading.Thread(target=self._listen, args=(heard,), daemon=True).start()

    def _listen(self, heard: Callable[[str], None]) -> None:
        import psycopg  # noqa: PLC0415 - an extra

        arguments, options = self.engine.dialect.create_connect_args(self.engine.url)
        while not self._closed.is_set():
            with (
                suppress(psycopg.Error),
                psycopg.connect(
                    *arguments, **_POSTGRES_OPTIONS | dict(options), autocommit=True
                ) as line,
            ):
                # A pooler such as PgBouncer makes up the process id, and passes no notices on.
                if line.execute("SELECT pg_backend_pid()").fetchone() != (line.info.backend_pid,):
                    return
                line.execute(f"LISTEN {CHANNEL}")
                self.is_listening = True
                while not self._closed.is_set():
                    for notice in line.notifies(timeout=1):
                        heard(notice.payload)
            self.is_listening = False
            time.sleep(SECONDS_BETWEEN_TRIES)
