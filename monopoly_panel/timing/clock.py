"""Clocks, and the alarms that tables set on them."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from monopoly_panel.background import Visitor, current_visitor, in_turn

Cancel = Callable[[], object]
Result = TypeVar("Result")
# Hears that work has ended. It gets a function that gives the result, or raises the work's error.
Finish = Callable[[Callable[[], Any]], object]


class Clock(Protocol):
    def now(self) -> float: ...

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel: ...

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None: ...

    def call(self, work: Callable[[], Result]) -> Result: ...

    def compute(self, work: Callable[[], object], finish: Finish, visitor: Visitor) -> Cancel: ...


class LoopClock:
    """Wall-clock time, with alarms on the event loop that owns a model.

    A plain script has no loop. Alarms then wait until there is one, and the script makes the moves.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        self._loop = loop
        self._alarms: dict[object, tuple[float, Callable[[], None]]] = {}

    def now(self) -> float:
        return time.time()

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        """Adopt this loop, unless another loop that is still running owns the model."""
        if self._loop is None or not self._loop.is_running():
            self._loop = loop
            for key, (due, _) in list(self._alarms.items()):
                self._arm(key, due - self.now())

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Cancel:
        self._alarms[key := object()] = self.now() + seconds, callback
        self._arm(key, seconds)
        return partial(self._alarms.pop, key, None)

    def call(self, work: Callable[[], Result]) -> Result:
        """Run a function on the owning loop. Another thread waits for its result or exception."""
        loop = self._loop
        if loop is None or loop is running_loop() or not loop.is_running():
            return work()

        async def on_the_loop() -> Result:
            return work()

        blank = contextvars.Context()
        return blank.run(asyncio.run_coroutine_threadsafe, on_the_loop(), loop).result()

    def compute(self, work: Callable[[], object], finish: Finish, visitor: Visitor) -> Cancel:
        """From an alarm: do long work in this visitor's turn, and then call `finish` here."""
        (context := contextvars.Context()).run(current_visitor.set, visitor)
        task, is_wanted = asyncio.create_task(in_turn(work), context=context), True

        def report(_: object) -> None:
            if not task.cancelled():
                task.exception()  # or asyncio would log one that is no longer wanted
                if is_wanted:
                    finish(task.result)

        def cancel() -> None:
            nonlocal is_wanted
            is_wanted = False
            if not task.done() and not task.get_loop().is_closed():
                task.get_loop().call_soon_threadsafe(task.cancel)

        task.add_done_callback(report, context=contextvars.Context())
        return cancel

    def _arm(self, key: object, seconds: float) -> None:
        # The empty context keeps the callback from running as the visitor who happened to set it.
        if (loop := self._loop) and loop is running_loop():
            loop.call_later(seconds, self._ring, key, context=contextvars.Context())
        elif loop and not loop.is_closed():
            loop.call_soon_threadsafe(
                loop.call_later, seconds, self._ring, key, context=contextvars.Context()
            )

    def _ring(self, key: object) -> None:
        if alarm := self._alarms.pop(key, None):
            alarm[1]()


def running_loop() -> asyncio.AbstractEventLoop | None:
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

    def set_after(self, work: Callable[[], object], finish: Finish, visitor: Visitor) -> None:
        """Ring when long work is done, and not at a time. Clearing the alarm stops the work."""
        self.clear()
        self._cancel = self._clock.compute(work, finish, visitor)

    def clear(self) -> None:
        if self._cancel:
            self._cancel()
            self._cancel = None
