"""The database that a whole process shares."""

import os
import threading
from functools import lru_cache, partial
from pathlib import Path

from sqlalchemy import URL

from monopoly_panel.storage.database import Database, database_url
from monopoly_panel.storage.items import empty_bins
from monopoly_panel.storage.old_files import import_folder
from monopoly_panel.storage.places import data_folder

_OPENING = threading.Lock()


def shared_database(is_server: bool = True) -> Database:
    """The first call is slow, as it migrates the tables and brings in earlier releases' files."""
    with _OPENING:
        return _opened(database_url(), data_folder(), is_server, os.getpid())


@lru_cache(4)
def _opened(url: str | URL, folder: Path, is_server: bool, _process: int) -> Database:
    """A forked process must not use its parent's connections."""
    return Database(url, is_server, partial(_prepare, folder))


def _prepare(folder: Path, database: Database) -> None:
    import_folder(database, folder)
    if empty_bins(database):
        database.wipe_deleted()
