"""Many games between bots, here or on workers."""

import secrets
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.study import MAX_GAMES, Study
from monopoly_panel.analysis.workers import Progress, play_batches, worker_pool
from monopoly_panel.bots.bot import Bot, BotLike, Chooser, read_bot
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board

__all__ = ["read_entrant", "read_max_turns", "seed_or_any", "simulate", "untimed", "worker_pool"]

MAX_BATCH = 50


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
    progress: Progress = True,
) -> Result:
    """Play `games` games between levels, such as "hard", and bots of your own.

    A seed gives the same result with any `workers` or `executor`. `progress` is a bar, or
    nothing, or a function that hears how many games are done.
    """
    listed = Field(players, "players").items(MIN_PLAYERS, MAX_PLAYERS)
    study = Study(
        entrants=tuple(map(read_entrant, listed)),
        board=load_board(board),
        settings=untimed(settings),
        seed=seed_or_any(seed),
        max_turns=read_max_turns(max_turns),
    )
    games = Field(games, "games").whole(1, MAX_GAMES)
    size = max(1, min(MAX_BATCH, games // 20))
    result = Result(study)
    for outcomes in play_batches(study.outcomes, games, size, workers, executor, progress):
        result.add(outcomes)
    return result


def read_entrant(field: Field) -> Chooser:
    return Bot(field.value) if isinstance(field.value, str) else read_bot(field)


def read_max_turns(max_turns: int) -> int:
    return Field(max_turns, "max_turns").whole(1, 10**6)


def seed_or_any(seed: int | None) -> int:
    return secrets.randbits(24) if seed is None else Field(seed, "seed").whole(-(2**128), 2**128)


def untimed(given: Settings | Mapping[str, Any] | None) -> Settings:
    """The settings given to a public function that plays without a clock."""
    settings = as_settings(given)
    if settings.time_limit:
        warnings.warn(
            "A simulation has no clock, so time_limit is ignored. Use round_limit instead.",
            stacklevel=4,
        )
    return settings
