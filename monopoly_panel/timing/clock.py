"""Clocks, and the alarms that tables set on them."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from typing import Protocol

Cancel = Callable[[], object]


class Clock(Protocol):
    def now(self) -> float: ...

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel: ...


class LoopClock:
    """The time of day, on the event loop of the server or the kernel.

    In a plain script there is no loop. Nothing is called then, and the script makes the moves.
    """

    def __init__(self) -> None:
        self._loop = _running_loop()

    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel:
        if self._loop is None or self._loop.is_closed():
            self._loop = _running_loop()
        loop, pending = self._loop, [callback]

        def ring() -> None:
            if pending:
                pending.pop()()

        # A kernel may handle clicks on another thread. The empty context keeps the callback
        # from running as the visitor who happened to set it.
        if loop is not None:
            loop.call_soon_threadsafe(loop.call_later, seconds, ring, context=contextvars.Context())
        return pending.clear


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Alarm:
    """One pending call at most: setting it again replaces the last."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._cancel: Cancel | None = None

    def set(self, seconds: float, callback: Callable[[], None]) -> None:
        self.clear()
        self._cancel = self._clock.call_later(max(0.0, seconds), callback)

    def clear(self) -> None:
        if self._cancel:
            self._cancel()
            self._cancel = None


class Stopwatch:
    """Counts only the time during which it runs."""

    def __init__(self, clock: Clock, elapsed: float = 0.0) -> None:
        self._clock = clock
        self._banked = elapsed
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def elapsed(self) -> float:
        return self._banked + (0.0 if self._since is None else self._clock.now() - self._since)

    def run(self, running: bool) -> None:
        self._banked, self._since = self.elapsed, self._clock.now() if running else None

    def reset(self) -> None:
        self._banked, self._since = 0.0, None
