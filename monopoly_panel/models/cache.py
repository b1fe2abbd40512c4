"""All the viewers of a room ask the same questions of each move, so one answer serves them."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class _IdentityKey:
    """It holds the arguments, so that their ids cannot be used again."""

    def __init__(self, arguments: tuple[object, ...]) -> None:
        self.arguments, self._ids = arguments, tuple(map(id, arguments))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IdentityKey) and self._ids == other._ids


def cached_by_identity(function: Function) -> Function:
    """For a function of objects that never change, such as a model's `state` and `events`."""
    cached = lru_cache(32)(lambda key: function(*key.arguments))
    return cast(Function, wraps(function)(lambda *arguments: cached(_IdentityKey(arguments))))
