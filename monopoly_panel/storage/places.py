"""Where a user's games and rooms are kept."""

import os
from pathlib import Path
from zlib import crc32

from platformdirs import user_data_path

DATA_VARIABLE = "MONOPOLY_PANEL_DATA"
DATABASE_VARIABLE = "MONOPOLY_PANEL_DATABASE"
LIMITS_VARIABLE = "MONOPOLY_PANEL_LIMITS"
QUOTA_VARIABLE = "MONOPOLY_PANEL_QUOTA"
LESSONS_VARIABLE = "MONOPOLY_PANEL_LESSONS"
FIRST_HOSTED = 1000


def data_folder() -> Path:
    chosen = os.environ.get(DATA_VARIABLE)
    return (
        Path(chosen).expanduser() if chosen else user_data_path("monopoly-panel", appauthor=False)
    )


def hosted_lessons() -> dict[int, Path]:
    """The lesson files that the host offers, each numbered by its file name."""
    found: dict[int, Path] = {}
    for name in dict.fromkeys(filter(None, os.environ.get(LESSONS_VARIABLE, "").split(os.pathsep))):
        path = Path(name).expanduser()
        number = FIRST_HOSTED + crc32(os.fsencode(path.name))
        while number in found:
            number += 1
        found[number] = path
    return found
