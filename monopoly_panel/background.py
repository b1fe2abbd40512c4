"""Runs long work on threads, so that the event loop stays free for other visitors."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_workers = ThreadPoolExecutor(8, "monopoly-panel")
_long_worker = ThreadPoolExecutor(1, "monopoly-panel-long")


async def in_background(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result:
    """Run `work` on a thread. It must not touch a model, so pass it copies."""
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_workers, partial(work, *arguments, **named))


async def in_turn(work: Callable[[], Result]) -> Result:
    """Run one slice of a long computation. All slices share one thread, so they take turns."""
    return await asyncio.get_running_loop().run_in_executor(_long_worker, work)
