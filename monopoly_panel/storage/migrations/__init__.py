"""Brings the rooms database up to date, with Alembic."""

import threading
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

# Not Alembic's usual name, which another program in the same database may be using.
VERSION_TABLE = "monopoly_panel_version"
_FIRST_TABLES = {"rooms", "entries", "presence", "attempts"}
# Alembic keeps its context in a module, so two threads cannot migrate at once.
_ALEMBIC = threading.Lock()


def upgrade(connection: sa.Connection) -> None:
    """Migrate the database. Raises ValueError if this version cannot use it."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    tables = set(sa.inspect(connection).get_table_names())
    with _ALEMBIC:
        if VERSION_TABLE not in tables and tables >= _FIRST_TABLES:
            # Made by version 1.0, which wrote its revision under Alembic's usual name.
            command.stamp(config, "1")
        elif VERSION_TABLE not in tables and (taken := tables & _FIRST_TABLES):
            raise ValueError(
                f"Another program has a table called {min(taken)} in the rooms database."
                " Give the game a database or a schema of its own."
            )
        try:
            command.upgrade(config, "head")
        except CommandError:
            raise ValueError(
                "The rooms database is from a newer version of the game. Upgrade it."
            ) from None
