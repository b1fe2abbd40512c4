"""Many games between bots, here or on workers."""

import pickle
import secrets
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from functools import lru_cache
from typing import Any

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.study import MAX_GAMES, Outcome, Study
from monopoly_panel.bots.bot import Bot, BotLike, Chooser, read_bot
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board

MAX_BATCH = 50
BATCHES_IN_FLIGHT = 256
MAX_WORKERS = 256


@suggesting
def simulate(
    players: Sequence[str | BotLike],
    games: int = 1000,
    board: BoardLike = DEFAULT_BOARD,
    seed: int | None = None,
    max_turns: int = 1000,
    workers: int = 1,
    *,
    settings: Settings | Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    progress: bool | Callable[[int], object] = True,
) -> Result:
    """Play `games` games between levels, such as "hard", and bots of your own.

    A seed gives the same result with any `workers` or `executor`. `progress` is a bar, or
    nothing, or a function that hears how many games are done.
    """
    study = Study(
        entrants=tuple(map(_entrant, Field(players, "players").items(MIN_PLAYERS, MAX_PLAYERS))),
        board=load_board(board),
        settings=as_settings(settings),
        seed=secrets.randbits(24) if seed is None else Field(seed, "seed").whole(-(2**128), 2**128),
        max_turns=Field(max_turns, "max_turns").whole(1, 10**6),
    )
    if study.settings.time_limit:
        warnings.warn(
            "A simulation has no clock, so time_limit is ignored. Use round_limit instead.",
            stacklevel=3,
        )
    games, workers = (
        Field(games, "games").whole(1, MAX_GAMES),
        Field(workers, "workers").whole(1, MAX_WORKERS),
    )
    size = max(1, min(MAX_BATCH, games // 20))
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    if executor is None and workers > 1:
        executor = worker_pool(workers)
    played = (
        _elsewhere(executor, study, batches)
        if executor
        else ([*map(study.outcome, it)] for it in batches)
    )

    result = Result(study)
    with _progress_bar(games, shown=progress is True) as bar:
        for outcomes in played:
            result.add(outcomes)
            bar.update(len(outcomes))
            if callable(progress):
                progress(result.games)
    return result


def _progress_bar(games: int, shown: bool) -> Any:
    from tqdm import tqdm  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    # A notebook paints stderr red, as if something had failed.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(total=games, unit="game", delay=1, leave=False, file=stream, disable=not shown)


def worker_pool(workers: int) -> Executor:
    """Processes that stay for the next call, and need no `if __name__ == "__main__"`."""
    import loky  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    pool: Executor = loky.get_reusable_executor(workers, timeout=60)
    return pool


def _entrant(field: Field) -> Chooser:
    return Bot(field.value) if isinstance(field.value, str) else read_bot(field)


def _elsewhere(
    executor: Executor, study: Study, batches: Iterator[range]
) -> Iterator[list[Outcome]]:
    import cloudpickle  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    # Plain pickle could not send a bot whose class was defined in a notebook cell.
    packed = cloudpickle.dumps(study)
    waiting: deque[Future[list[Outcome]]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(_play_batch, packed, batch.start, batch.stop))
            if len(waiting) == BATCHES_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _play_batch(packed: bytes, start: int, stop: int) -> list[Outcome]:
    return [*map(_unpacked(packed).outcome, range(start, stop))]


@lru_cache(4)
def _unpacked(packed: bytes) -> Study:
    study: Study = pickle.loads(packed)
    return study
