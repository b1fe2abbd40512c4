"""Prints pip constraints for the lowest versions that users may have: `python tools/lowest.py`."""

import re
import tomllib
from pathlib import Path

USERS_EXTRAS = ("notebook", "postgres", "rl")


def lowest() -> list[str]:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + [
        requirement for extra in USERS_EXTRAS for requirement in extras[extra]
    ]
    return [re.sub(r"(\[.*\])?>=([^,]+).*", r"==\2", requirement) for requirement in wanted]


if __name__ == "__main__":
    print("\n".join(lowest()))
