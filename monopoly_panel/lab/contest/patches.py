"""Detects code that an entrant has monkey-patched, since entrants share a process in turn."""

import sys
from types import ModuleType

WATCHED = ("monopoly_panel", "builtins", "random")


class Patches:
    def __init__(self) -> None:
        modules = [
            module for name, module in sys.modules.items() if name.partition(".")[0] in WATCHED
        ]
        classes = {
            value
            for module in modules
            for value in vars(module).values()
            if isinstance(value, type)
        }
        self._owners = [*modules, *classes]
        self._original = self._members()

    def are_found(self) -> bool:
        return [*map(id, self._members())] != [*map(id, self._original)]

    def _members(self) -> list[object]:
        """The members, except those that Python adds when it imports, pickles or warns."""
        return [
            value
            for owner in self._owners
            for name, value in vars(owner).items()
            if callable(value) or not (name.startswith("__") or isinstance(value, ModuleType))
        ]
