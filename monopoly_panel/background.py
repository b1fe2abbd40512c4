"""Work that must not hold up the event loop.

`in_background` is for a short wait, such as a query. `in_turn` is for a long computation. Python
runs one thread at a time, so a busy thread would slow every page. Long work therefore runs in
slices, only while the loop has nothing to do, and visitors get their slices in turn.

In a browser there are no threads, and long work is suspended between its slices.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Visitor = tuple[str, str]  # a network address, and someone at it

SLICE_SECONDS = 0.01
MAX_SLICE_SECONDS = 0.25  # work that has not given way by then goes on beside the others
MAX_WAIT_SECONDS = 0.05  # for the loop to fall idle
MAX_JOBS_EACH = 4
HAS_THREADS = sys.platform != "emscripten"

# Whose long work the current task does.
current_visitor = ContextVar[Visitor]("current_visitor", default=("", ""))
_current_job = ContextVar["_Job[object] | _JobWithoutThread | None"]("current_job", default=None)
_workers = ThreadPoolExecutor(8, "monopoly-panel")
_queues = WeakValueDictionary[tuple[object, ...], asyncio.Semaphore]()


async def in_background(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result:
    """Run `work` on a thread. It must not touch a model, so pass it copies."""
    if not HAS_THREADS:
        return work(*arguments, **named)
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_workers, partial(work, *arguments, **named))


async def in_turn(
    work: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Result:
    """As `in_background`, for work that calls `give_way`. Cancelling the task stops it there."""
    if not HAS_THREADS:
        return await _JobWithoutThread().run(partial(work, *arguments, **named))
    address, person = current_visitor.get()
    async with _queue("jobs", address, person, places=MAX_JOBS_EACH):
        job = _Job(partial(work, *arguments, **named))
        try:
            while not job.outcome.done():
                # Each queue is first come, first served. So addresses take turns, the people at
                # one address share its turns, and one person's jobs share theirs.
                async with _queue(address, person), _queue(address), _queue():
                    await _idle_loop()
                    await job.run_slice()
        finally:
            job.stop()
    return job.outcome.result()


class SharedWork(Generic[Result]):
    """Long work that is done once for all who ask, and stops when none of them is waiting."""

    def __init__(self, work: Callable[[Callable[[float], None]], Result]) -> None:
        """`work` gets a function, to which it reports the share that is done."""
        self._work, self._listeners = work, list[Callable[[float], None]]()
        self._task: asyncio.Task[Result] | None = None

    async def result(self, progress: Callable[[float], None]) -> Result:
        task = self._task = self._task or asyncio.create_task(in_turn(self._work, self._report))
        self._listeners.append(progress)
        try:
            return await asyncio.shield(task)
        finally:
            self._listeners.remove(progress)
            if not self._listeners and task.cancel():
                self._task = None

    def _report(self, share: float) -> None:
        for listener in list(self._listeners):
            listener(share)


def give_way() -> None:
    """Long work calls this every few milliseconds. Outside `in_turn` it does nothing."""
    if job := _current_job.get():
        job.pause_if_due()


def giving_way(steps: Iterable[Result]) -> Iterator[Result]:
    for step in steps:
        give_way()
        yield step


def _queue(*name: str, places: int = 1) -> asyncio.Semaphore:
    return _queues.setdefault((asyncio.get_running_loop(), *name), asyncio.Semaphore(places))


async def _idle_loop() -> None:
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while time.monotonic() < deadline:
        used = time.thread_time()
        await asyncio.sleep(0.001)
        if time.thread_time() - used < 0.001:
            return


class _JobWithoutThread:
    """A browser that cannot suspend WebAssembly does the whole job at once."""

    async def run(self, work: Callable[[], Result]) -> Result:
        await asyncio.sleep(0)  # the click that asked for it is answered first
        self._task, self._slice_ends = asyncio.current_task(), time.perf_counter() + SLICE_SECONDS
        token = _current_job.set(self)
        try:
            return work()
        finally:
            _current_job.reset(token)

    def pause_if_due(self) -> None:
        if (
            time.perf_counter() > self._slice_ends
            and (ffi := sys.modules["pyodide.ffi"]).can_run_sync()
        ):
            ffi.run_sync(asyncio.sleep(0))
            if self._task and self._task.cancelling():
                raise asyncio.CancelledError
            self._slice_ends = time.perf_counter() + SLICE_SECONDS


class _Job(Generic[Result]):
    """A thread that runs only when it is given a slice."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self.outcome = Future[Result]()
        self._loop, self._has_paused = asyncio.get_running_loop(), asyncio.Event()
        self._may_go_on, self._slice_ends, self._is_stopped = threading.Event(), 0.0, False
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    async def run_slice(self) -> None:
        self._has_paused.clear()
        if not self.outcome.done():
            self._slice_ends = time.perf_counter() + SLICE_SECONDS
            self._may_go_on.set()
            timeout = self._loop.call_later(MAX_SLICE_SECONDS, self._has_paused.set)
            await self._has_paused.wait()
            timeout.cancel()

    def stop(self) -> None:
        self._is_stopped, self._slice_ends = True, 0
        self._may_go_on.set()

    def pause_if_due(self) -> None:
        if time.perf_counter() > self._slice_ends:
            self._may_go_on.clear()
            self._end_slice()
            self._wait()

    def _wait(self) -> None:
        if not self._is_stopped:
            self._may_go_on.wait()
        if self._is_stopped:
            raise asyncio.CancelledError

    def _end_slice(self) -> None:
        if not self._is_stopped:
            self._loop.call_soon_threadsafe(self._has_paused.set)

    def _run(self, work: Callable[[], Result]) -> None:
        _current_job.set(self)  # type: ignore[arg-type]
        try:
            self._wait()
            self.outcome.set_result(work())
        except BaseException as error:
            self.outcome.set_exception(error)
        self._end_slice()
