"""Long work, done beside the event loop so that no other visitor waits for it."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
# The loop gives the interpreter up at each read and write, and would wait 5 ms to get it back.
SWITCH_SECONDS = 0.0002

_workers = ThreadPoolExecutor(8, "monopoly-panel")
_long_worker = ThreadPoolExecutor(1, "monopoly-panel-long")
_usual_switch, _lock = sys.getswitchinterval(), threading.Lock()
_running: set[object] = set()


async def in_background(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result:
    """The work must touch no model. Give it copies."""
    return await _by(_workers, partial(work, *arguments, **named))


async def in_turn(work: Callable[[], Result]) -> Result:
    """For a slice of work that many may ask for at once. All such slices share one thread."""
    return await _by(_long_worker, work)


async def _by(workers: ThreadPoolExecutor, work: Callable[[], Result]) -> Result:
    def run() -> Result:
        with _lock:
            _running.add(run)
            sys.setswitchinterval(SWITCH_SECONDS)
        try:
            return work()
        finally:
            with _lock:
                _running.discard(run)
                sys.setswitchinterval(SWITCH_SECONDS if _running else _usual_switch)

    return await asyncio.get_running_loop().run_in_executor(workers, run)
