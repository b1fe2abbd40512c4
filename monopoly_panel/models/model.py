"""What the models share: changes go out together, and each watcher is on its own."""

import inspect
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import param
from param.parameterized import Event, Watcher

logger = logging.getLogger(__name__)
# For each model that has changed, the values that it had before.
Changes = dict["Model", dict[str, Any]]


class _Pending(threading.local):
    changes: Changes | None = None


_pending = _Pending()


@contextmanager
def batch() -> Iterator[None]:
    """No watcher of any model hears until the block ends, and then each hears once.

    What a watcher publishes in its turn goes out next, after the others have heard.
    """
    if _pending.changes is not None:
        yield
        return
    _pending.changes = {}
    try:
        yield
    finally:
        try:
            while changes := _pending.changes:
                _pending.changes = {}
                _tell_watchers(changes)
        finally:
            _pending.changes = None


def _tell_watchers(changes: Changes) -> None:
    calls: dict[int, tuple[Watcher, list[Event]]] = {}
    for model, before in changes.items():
        watchers = model.param.watchers
        for name in before.keys() & watchers.keys():
            event = Event(
                "value", name, model, type(model), before[name], getattr(model, name), "changed"
            )
            for watcher in watchers[name].get("value", ()):
                calls.setdefault(id(watcher), (watcher, []))[1].append(event)
    for watcher, events in sorted(calls.values(), key=lambda call: call[0].precedence):
        events.sort(key=lambda event: watcher.parameter_names.index(event.name))
        call = partial(watcher.fn, *events)
        if watcher.mode == "kwargs":
            call = partial(watcher.fn, **{event.name: event.new for event in events})
        try:
            if inspect.iscoroutinefunction(watcher.fn):
                param.parameterized.async_executor(call)  # type: ignore[attr-defined,no-untyped-call]
            else:
                call()
        except param.Skip:
            pass
        except Exception:
            logger.exception("A watcher of %s failed", ", ".join(watcher.parameter_names))


class Model(param.Parameterized):
    """Its constant parameters follow the game. The others can be set."""

    _is_made = False

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self._is_made = True

    def publish(self, **values: object) -> None:
        """Set the parameters that differ, constant ones too, as part of the present batch."""
        if _pending.changes is None:
            with batch():
                self.publish(**values)
            return
        # The one private name of Param's. `edit_constant` unlocks the whole class, and so races
        # with other threads; `tests/benchmarks/panel_internals.py` shows what it costs.
        stored: dict[str, object] = self._param__private.values
        for name, new in values.items():
            old = stored[name] if name in stored else getattr(self, name)
            if old is not new and old != new:
                if name in _settable(type(self)):
                    with param.discard_events(self):
                        super().__setattr__(name, new)  # which checks it
                stored[name] = new
                _pending.changes.setdefault(self, {}).setdefault(name, old)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _settable(type(self)) and self._is_made and getattr(self, name) != value:
            self.set(name, value)
        else:
            super().__setattr__(name, value)

    def set(self, name: str, value: object) -> None:
        """What assignment does: the value, and all that follows from it, are one batch."""
        with batch():
            self.publish(**{name: value})
            self._follow_setting(name)

    def _follow_setting(self, name: str) -> None:
        """Publish what follows from the parameter that was just set."""


@cache
def _settable(kind: type[Model]) -> frozenset[str]:
    return frozenset(name for name, it in kind.param.objects(False).items() if not it.constant)


def shown(doc: str, default: object = None) -> Any:
    """A constant parameter for a value of the engine's."""
    return param.Parameter(default, constant=True, doc=doc)
