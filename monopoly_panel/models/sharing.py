"""A room's viewers all ask the same questions of each move, and one answer serves them."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class _Same:
    """Arguments as a key, by identity. Holding them keeps their ids from being used again."""

    def __init__(self, arguments: tuple[object, ...]) -> None:
        self.arguments, self._ids = arguments, tuple(map(id, arguments))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._ids == other._ids


def shared(function: Function) -> Function:
    """For a function of things that never change, such as a table's `state` and `events`."""
    answer = lru_cache(32)(lambda key: function(*key.arguments))
    return cast(Function, wraps(function)(lambda *arguments: answer(_Same(arguments))))
