"""Plays numbered games in batches, here or on workers, and hands the outcomes back in order."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from monopoly_panel.analysis.seeding import is_users
from monopoly_panel.background import HAS_THREADS
from monopoly_panel.bots.bot import FunctionBot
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
    own_code: Iterable[object] = (),
) -> Iterator[list[Played]]:
    workers = Field(workers, "workers").whole(1, MAX_WORKERS)
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    played: Iterator[list[Played]] = map(play, batches)
    if executor:
        played = _elsewhere(executor, pickled(play, own_code), batches, is_ours=False)
    elif workers > 1:
        played = _elsewhere(worker_pool(workers), pickled(play, own_code), batches, is_ours=True)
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

    if not HAS_THREADS:
        tqdm.monitor_interval = 0
    # A notebook paints stderr red, as if something had failed.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(total=total, unit=unit, delay=1, leave=False, file=stream, disable=not shown)


def pickled(thing: object, own_code: Iterable[object]) -> bytes:
    """For another process, with the user's modules as they are now, and not as their files are."""
    defined = (code.function if isinstance(code, FunctionBot) else code for code in own_code)
    names = {getattr(code, "__module__", "") for code in defined}
    homes = [sys.modules[name] for name in names if name in sys.modules and is_users(name)]
    folders = {Path(getattr(home, "__file__", None) or "").parent for home in homes}
    helpers = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType)
        and is_users(name)
        and Path(vars(module).get("__file__") or "/").parent in folders
    ]
    try:
        return _with_modules(thing, {*homes, *helpers})
    except (TypeError, pickle.PicklingError):
        # A module that holds a lock or an open file can still be imported there.
        return _with_modules(thing, {home for home in homes if not _is_on_the_path(home)})


def _with_modules(thing: object, modules: set[ModuleType]) -> bytes:
    import cloudpickle  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    registered = cloudpickle.cloudpickle.list_registry_pickle_by_value()
    with ExitStack() as undo:
        for module in modules:
            if module.__name__ not in registered and sys.modules.get(module.__name__) is module:
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        packed: bytes = cloudpickle.dumps(thing)
    return packed


def _is_on_the_path(module: ModuleType) -> bool:
    """Whether another process could import it. A served script, for one, cannot be."""
    package = module.__name__.partition(".")[0]
    return PathFinder.find_spec(package) is not None


def _elsewhere(
    executor: Any, packed: bytes, batches: Iterator[range], is_ours: bool
) -> Iterator[list[Any]]:
    waiting: deque[Future[list[Any]]] = deque()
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
