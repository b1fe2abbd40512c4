"""The difference between two versions of plain data, for undoing it and for merging."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

Path = Sequence[str | int]
Change = tuple[Path, Any]  # a place, and what to put there


def value_at(data: Any, path: Path) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else data[key]
    return data


def changes(old: Any, new: Any) -> list[Change]:
    """The changes that turn `old` into `new`."""
    return list(_changes(old, new, []))


def _changes(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if old == new:
        return
    if (keys := _parts(old)) is None or keys != _parts(new):
        yield path, new
        return
    for key in keys:
        yield from _changes(old[key], new[key], [*path, key])


def _parts(data: Any) -> list[Any] | None:
    """The parts of a dict or a list of dicts. Any other value is compared as a whole."""
    if isinstance(data, dict):
        return sorted(data)
    is_of_tables = isinstance(data, list) and all(isinstance(item, dict) for item in data)
    return list(range(len(data))) if is_of_tables else None


def changed(data: Any, steps: Sequence[Change]) -> Any:
    """A copy with the changes applied. Unchanged parts are shared with the original."""
    for path, value in steps:
        data = _put(data, path, value)
    return data


def _put(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    data = copy.copy(data)
    data[path[0]] = _put(value_at(data, path[:1]), path[1:], value)
    return data


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Both sides' changes to `base`. None if they changed the same thing in different ways."""
    others = changes(base, theirs)
    own = [change for change in changes(base, mine) if change not in others]
    for path, _ in own:
        if any(path[: len(other)] == other[: len(path)] for other, _ in others):
            return None
    return changed(theirs, own)
