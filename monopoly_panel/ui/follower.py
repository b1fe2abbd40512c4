"""How a view depends on parameters: on its page's loop, and only while that page is there."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from operator import is_not
from typing import Any, TypeVar, cast

import param
from param.parameterized import Event, Watcher

from monopoly_panel.background import in_background
from monopoly_panel.ui.hosts.host import Host

Method = Callable[[], None]
Marked = TypeVar("Marked", bound=Callable[..., None])
Part = TypeVar("Part", bound="Follower")
Result = TypeVar("Result")
Source = tuple[param.Parameterized, str]


def follows(*parameters: str, on_init: bool = True) -> Callable[[Marked], Marked]:
    """`param.depends(..., watch=True)`, for a method of a Follower.

    Param would call it at once, as whoever made the change, and for as long as the model lives.
    """

    def mark(method: Marked) -> Marked:
        vars(method)["on_init"] = on_init
        return cast(Marked, param.depends(*parameters)(method))

    return mark


@dataclass
class _Dependency:
    on_init: bool
    sources: list[Source] = field(default_factory=list)
    values: list[object] | None = None  # as they were when the method was last called


class Follower(param.Parameterized):
    """Calls each `@follows` method when what it depends on has changed, in the order written."""

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self.host: Host | None = None  # while it is open
        self.is_part = False
        self._parts: list[Follower] = []
        self._dependencies: dict[Method, _Dependency] = {}
        self._watching: list[Watcher] = []
        self._queued: set[Method] = set()
        self._postponed: list[Method] = []

    def adopt(self, part: Part) -> Part:
        """It opens, closes and catches up with this one."""
        part.is_part = True
        self._parts.append(part)
        return part

    def follow(self, method: Method, *parameters: Any) -> None:
        """For parameters that cannot be named beforehand, such as those of each player."""
        dependency = self._resolved().setdefault(method, _Dependency(on_init=True))
        dependency.sources = [
            *dict.fromkeys([*dependency.sources, *((it.owner, it.name) for it in parameters)])
        ]
        self._watch_again()

    def follow_afresh(self) -> None:
        """After a model that it follows has been swapped for another."""
        self._dependencies = {}
        self._watch_again()

    def compute(self, work: Callable[[], Result], use: Callable[[Result], object]) -> None:
        """Do long work in the background, once this is open. Then `use` can draw the result."""

        async def wait(host: Host) -> None:
            host.draw(partial(use, await in_background(work)))

        if (host := self.host) is None:
            self._postponed.append(partial(self.compute, work, use))
        elif host.loop is None:
            use(work())
        else:
            host.run(partial(wait, host))

    def open(self, host: Host) -> None:
        self.host, self._queued = host, set()
        while self._postponed:
            self._postponed.pop(0)()
        for part in self._parts:
            part.open(host)
        self._watch_again()

    def close(self) -> None:
        self.host, self._queued = None, set()
        for part in self._parts:
            part.close()
        self._watch_again()

    def catch_up(self, host: Host) -> None:
        """Draw now, open or not."""
        for part in self._parts:
            part.catch_up(host)
        self._call_methods(host, all_of_them=True)

    def _resolved(self) -> dict[Method, _Dependency]:
        if not self._dependencies:
            for name in _followed_methods(type(self)):
                method, found = getattr(self, name), self.param.method_dependencies(name)
                sources = [(it.inst, it.name) for it in found]
                self._dependencies[method] = _Dependency(method.on_init, sources)
        return self._dependencies

    def _watch_again(self) -> None:
        while self._watching:
            watcher = self._watching.pop()
            watcher.inst.param.unwatch(watcher)
        if self.host:
            watched: dict[param.Parameterized, dict[str, list[Method]]] = defaultdict(dict)
            for method, dependency in self._resolved().items():
                for owner, name in dependency.sources:
                    watched[owner].setdefault(name, []).append(method)
            self._watching = [
                owner.param.watch(partial(self._hear, methods), list(methods))
                for owner, methods in watched.items()
            ]
            self._queue(self._dependencies)

    def _hear(self, methods: dict[str, list[Method]], *events: Event) -> None:
        for event in events:
            if event.old is event.new:  # changed in place, and triggered
                for method in methods[event.name]:
                    self._dependencies[method].values = []
        self._queue(method for event in events for method in methods[event.name])

    def _queue(self, methods: Iterable[Method]) -> None:
        was_queued = bool(self._queued)
        self._queued.update(methods)
        if (host := self.host) and not was_queued:
            host.draw(self._draw)

    def _draw(self) -> None:
        """Its parts go first, as it may depend on what they publish."""
        for part in self._parts:
            part._draw()
        if self._queued and self.host:
            self._call_methods(self.host)

    def _call_methods(self, host: Host, all_of_them: bool = False) -> None:
        was_open, queued = self.host is not None, self._queued
        self._queued = set()
        for method, dependency in list(self._resolved().items()):
            if was_open and self.host is None:
                return  # the last one led to another screen
            if all_of_them or method in queued or method in self._queued:
                before = dependency.values
                now = dependency.values = [getattr(*source) for source in dependency.sources]
                if dependency.on_init if before is None else _differ(before, now):
                    with host.reporting_failure():
                        method()


def _differ(before: list[object], now: list[object]) -> bool:
    return len(before) != len(now) or any(map(is_not, before, now))


@cache
def _followed_methods(kind: type) -> list[str]:
    members = (member for base in reversed(kind.__mro__) for member in vars(base).items())
    return [*dict.fromkeys(name for name, it in members if hasattr(it, "on_init"))]
