"""Things that go wrong under a database."""

import sqlite3
from contextlib import contextmanager, suppress
from itertools import count

import sqlalchemy as sa


class Killed(BaseException):
    """Stands for `kill -9`: no handler of the game's catches it."""


@contextmanager
def _listening(event, listener):
    sa.event.listen(sa.Engine, event, listener)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, event, listener)


@contextmanager
def killed_at(statement):
    """The block ends just before its statement of this number. Gives a list that says if it did."""
    numbers, deaths = count(), []

    def before(*_):
        if next(numbers) >= statement:
            deaths.append(True)
            raise Killed

    with suppress(Killed), _listening("before_cursor_execute", before):
        yield deaths


@contextmanager
def sqlite_failing(name, *verbs):
    """Statements that start with one of these verbs fail as SQLite's error of this name does."""

    def execute(_cursor, statement, *_):
        if statement.startswith(verbs):
            error = sqlite3.OperationalError(name)
            error.sqlite_errorname = name
            raise error

    with _listening("do_execute", execute), _listening("do_executemany", execute):
        yield


def full_disk():
    return sqlite_failing("SQLITE_FULL", "INSERT", "UPDATE", "DELETE")


def no_file_descriptors():
    return sqlite_failing("SQLITE_CANTOPEN", "")
