"""`mp.tournament`: reads the entries, seats them, and has the games played."""

import math
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from numbers import Real
from pathlib import Path
from typing import Any

from monopoly_panel.analysis.study import numbered
from monopoly_panel.analysis.workers import Progress, play_batches
from monopoly_panel.arguments import read_max_turns, seed_or_any, untimed
from monopoly_panel.bots.bot import ALL_LEVELS, Bot, BotLike
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.formats.files import PathLike
from monopoly_panel.lab.contest.entrants import BotFile, Entrant, entrants_in, table_name
from monopoly_panel.lab.contest.forfeit import ForfeitError
from monopoly_panel.lab.contest.process import BotProcess
from monopoly_panel.lab.contest.referee import Limits, Referee
from monopoly_panel.lab.contest.results import Tournament
from monopoly_panel.lab.contest.seating import tables

MAX_GAMES, MAX_ENTRIES = 10**5, 10**4
MOVE_SECONDS, LOAD_SECONDS = 2.0, 20.0
# Each batch starts its own processes, so batches are larger than a simulation's. They do not
# depend on the workers, so neither does whatever a bot has left behind in its process.
BATCHES, MIN_BATCH, MAX_BATCH = 8, 10, 100


@suggesting
def tournament(
    entrants: Sequence[str | BotLike | Path] | PathLike,
    games: int = 1000,
    seats: int = 4,
    seed: int | None = None,
    *,
    board: BoardLike = DEFAULT_BOARD,
    settings: Settings | Mapping[str, Any] | None = None,
    max_turns: int = 1000,
    move_seconds: float = MOVE_SECONDS,
    load_seconds: float = LOAD_SECONDS,
    fill: str = "normal",
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress = True,
) -> Tournament:
    """Play `games` games in all between any number of entrants, and see its `.standings`.

    An entrant is a level, a bot of your own, or the Path of a .py file or of a folder of them.
    Their code is run with no sandbox. One that raises, cheats or takes more than `move_seconds`
    over a move forfeits that game. Bots of the level `fill` take any seats that are left over.

    >>> contest = mp.tournament(["normal", "random"], games=4, seats=2, seed=1)
    >>> contest.standings.index[0]
    'normal'
    """
    games = Field(games, "games").whole(1, MAX_GAMES)
    seats = Field(seats, "seats").whole(MIN_PLAYERS, MAX_PLAYERS)
    board, settings, seed = load_board(board), untimed(settings), seed_or_any(seed)
    limits = Limits(
        read_max_turns(max_turns),
        _seconds(move_seconds, "move_seconds"),
        _seconds(load_seconds, "load_seconds"),
    )
    filler = Bot(Field(fill, "fill").choice(ALL_LEVELS), name=f"house {fill}")
    listed = [Path(entrants)] if isinstance(entrants, str | Path) else entrants
    given = [
        entrant
        for field in Field(listed, "entrants").items(1, MAX_ENTRIES)
        for entrant in entrants_in(field)
    ]
    entered, rejected = _admit(given, BotProcess(board, settings), limits.load_seconds)
    if games < (least := math.ceil(len(entered) / seats)):
        raise ValueError(f"games: {len(entered)} entrants need at least {least}, for all to play.")
    everyone = entered + [filler] * (seats - len(entered))
    names = numbered([*map(table_name, everyone)])
    seating = tables(len(everyone), seats, games, seed)
    referee = Referee(everyone, names, seating, board, settings, seed, limits)
    size = min(MAX_BATCH, max(MIN_BATCH, math.ceil(games / BATCHES)))
    batches = play_batches(referee.outcomes, games, size, workers, executor, progress)
    return Tournament(
        referee, len(entered), [game for batch in batches for game in batch], rejected
    )


def _seconds(value: object, key: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise ValueError(f"{key}: It must be a number of seconds above 0, not {value!r}.")
    return float(value)


def _admit(
    given: list[Entrant], process: BotProcess, seconds: float
) -> tuple[list[Entrant], dict[str, str]]:
    """The entrants that load, and the reason why each other file does not."""
    entered, rejected = [], {}
    try:
        for entrant in given:
            if isinstance(entrant, BotFile):
                try:
                    process.load(seconds, entrant, seed=0)
                except ForfeitError as error:
                    file = table_name(entrant) + entrant.path.suffix
                    rejected[file] = str(error)
                    warnings.warn(f"{file} is left out: {error}", stacklevel=4)
                    continue
            entered.append(entrant)
    finally:
        process.stop()
    if not entered:
        raise ValueError(f"No entrant is left, as no file could be loaded: {', '.join(rejected)}.")
    return entered, rejected
