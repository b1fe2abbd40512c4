"""Plays numbered games in batches, here or on workers, and hands the outcomes back in order."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from monopoly_panel.fields import Field

BATCHES_IN_FLIGHT = 256
MAX_WORKERS = 256

Played = TypeVar("Played")
Progress = bool | Callable[[int], object]


def play_batches(
    play: Callable[[range], list[Played]],
    games: int,
    size: int,
    workers: int,
    executor: Executor | None,
    progress: Progress,
) -> Iterator[list[Played]]:
    workers = Field(workers, "workers").whole(1, MAX_WORKERS)
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    played: Iterator[list[Played]] = map(play, batches)
    if executor:
        played = _elsewhere(executor, play, batches, is_ours=False)
    elif workers > 1:
        played = _elsewhere(worker_pool(workers), play, batches, is_ours=True)
    done = 0
    with progress_bar(games, "game", shown=progress is True) as bar:
        for outcomes in played:
            yield outcomes
            done += len(outcomes)
            bar.update(len(outcomes))
            if callable(progress):
                progress(done)


def worker_pool(workers: int) -> Executor:
    """A process pool that is reused between calls, and needs no `__main__` guard.

    Workers keep the modules that they have imported, so loky starts new ones when `env` changes.
    """
    import loky  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    env = {"MONOPOLY_PANEL_LAST_EDIT": str(max(_edit_times()))}
    pool: Executor = loky.get_reusable_executor(workers, timeout=60, env=env)
    return pool


def _edit_times() -> Iterator[int]:
    """When the file of each imported module was last changed."""
    for module in list(sys.modules.values()):
        with suppress(KeyError, OSError, TypeError):
            yield Path(vars(module)["__file__"]).stat().st_mtime_ns


def progress_bar(total: int, unit: str, shown: bool) -> Any:
    from tqdm import tqdm  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    # A notebook paints stderr red, as if something had failed.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(total=total, unit=unit, delay=1, leave=False, file=stream, disable=not shown)


def _elsewhere(
    executor: Any, play: Callable[[range], list[Played]], batches: Iterator[range], is_ours: bool
) -> Iterator[list[Played]]:
    import cloudpickle  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    # Plain pickle could not send a bot whose class was defined in a notebook cell.
    packed = cloudpickle.dumps(play)
    waiting: deque[Future[list[Played]]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(_play_batch, packed, batch.start, batch.stop))
            if len(waiting) == BATCHES_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except KeyboardInterrupt:
        # The batches that workers already hold cannot be cancelled, and may last minutes.
        if is_ours:
            executor.shutdown(kill_workers=True)
        raise
    finally:
        for future in waiting:
            future.cancel()


def _play_batch(packed: bytes, start: int, stop: int) -> Any:
    return _unpacked(packed)(range(start, stop))


@lru_cache(4)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(packed)
