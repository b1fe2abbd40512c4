"""The built-in lessons, numbered from 1, and the courses that they make."""

import json
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from monopoly_panel.messages import N_

_FILES = Path(__file__).with_name("course").glob("*.toml")
LESSON_FILES = dict(sorted((int(path.name.partition("-")[0]), path) for path in _FILES))
RULES = range(1, 10)
PUZZLES = range(20, 23)  # their figures hold on their own board only
# Progress is kept by these ids, so that a new puzzle does not pass for the solved one it replaces.
PUZZLE_IDS_FILE = Path(__file__).with_name("puzzle_ids.json")
PUZZLE_IDS: dict[int, list[int]] = {
    int(number): ids for number, ids in json.loads(PUZZLE_IDS_FILE.read_bytes()).items()
}
COURSES = {
    N_("The rules"): RULES,
    N_("Play well"): range(10, 15),
    N_("The maths of the board"): range(15, 20),
    N_("Puzzles"): PUZZLES,
}


def sequel_of(number: int, chosen: Iterable[int] = ()) -> int | None:
    """The next lesson of the chosen course, or else of the built-in one that has this lesson."""
    courses = [chosen] if chosen else COURSES.values()
    return next(
        (after for course in courses for at, after in pairwise(course) if at == number), None
    )
