"""Brings the database up to date, with Alembic."""

import threading
from pathlib import Path

import sqlalchemy as sa

from monopoly_panel.storage.schema import metadata

# Not Alembic's usual name, which another program in the same database may be using.
VERSION_TABLE = "monopoly_panel_version"
NEWEST = "3"
_FIRST_TABLES = {"rooms", "entries", "presence", "attempts"}
# Alembic keeps its context in a module, so two threads cannot migrate at once.
_ALEMBIC = threading.Lock()


def is_up_to_date(connection: sa.Connection) -> bool:
    version = sa.text(f"SELECT version_num FROM {VERSION_TABLE}")
    return sa.inspect(connection).has_table(VERSION_TABLE) and connection.scalar(version) == NEWEST


def upgrade(connection: sa.Connection) -> None:
    """Migrate the database. Raises ValueError if this version cannot use it."""
    if tables := set(sa.inspect(connection).get_table_names()):
        _migrate(connection, tables)
    else:
        _create(connection)


def _create(connection: sa.Connection) -> None:
    """An empty database needs no Alembic, which is slow to import and cannot run in a browser."""
    metadata.create_all(connection)
    connection.exec_driver_sql(
        f"CREATE TABLE {VERSION_TABLE} (version_num VARCHAR(32) NOT NULL,"
        f" CONSTRAINT {VERSION_TABLE}_pkc PRIMARY KEY (version_num))"
    )
    connection.exec_driver_sql(f"INSERT INTO {VERSION_TABLE} VALUES ('{NEWEST}')")


def _migrate(connection: sa.Connection, tables: set[str]) -> None:
    from alembic import command, config, util  # noqa: PLC0415

    setup = config.Config(attributes={"connection": connection})
    setup.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _ALEMBIC:
        if VERSION_TABLE not in tables and tables >= _FIRST_TABLES:
            # Made by version 1.0, which wrote its revision under Alembic's usual name.
            command.stamp(setup, "1")
        elif VERSION_TABLE not in tables and (taken := tables & _FIRST_TABLES):
            raise ValueError(
                f"Another program has a table called {min(taken)} in the database."
                " Give the game a database or a schema of its own."
            )
        try:
            command.upgrade(setup, "head")
        except util.CommandError:
            raise ValueError(
                "The database is from a newer version of the game. Upgrade it."
            ) from None
