"""Where a user's games and rooms are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

DATA_VARIABLE = "MONOPOLY_PANEL_DATA"
DATABASE_VARIABLE = "MONOPOLY_PANEL_DATABASE"
LIMITS_VARIABLE = "MONOPOLY_PANEL_LIMITS"


def data_folder() -> Path:
    chosen = os.environ.get(DATA_VARIABLE)
    return (
        Path(chosen).expanduser() if chosen else user_data_path("monopoly-panel", appauthor=False)
    )
