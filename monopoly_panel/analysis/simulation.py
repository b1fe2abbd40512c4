"""Simulates many games between bots, in this process or on workers."""

import copy
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.study import Observer, Study
from monopoly_panel.analysis.workers import Progress, play_batches
from monopoly_panel.arguments import (
    MAX_GAMES,
    read_entrant,
    read_game,
    read_max_turns,
    seed_or_any,
    untimed,
)
from monopoly_panel.bots.bot import BotLike
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.game import Game
from monopoly_panel.messages import Message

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
    start: Game | None = None,
    observe: Observer | None = None,
    executor: Executor | None = None,
    progress: Progress = True,
) -> Result:
    """Play `games` games between levels, such as "hard", and bots of your own.

    A seed gives the same result with any `workers` or `executor`, also for bots that use `random`
    or NumPy. `progress` is a bar, or nothing, or a function that hears how many games are done.

    `observe(game)` sees each game as it ended, and returns a dict of further columns.

    With `start`, every game goes on from that position, on its board and by its rules, with dice
    of its own. The players take its seats in order, and turns are counted from there.

    >>> def fortune(game):
    ...     return {"fortune": game.net_worth("hard")}
    >>> result = mp.simulate(["hard", "random"], games=4, seed=1, observe=fortune)
    >>> result.wins, result.to_dataframe().columns[-1]
    ([4, 0], 'fortune')
    """
    if not (observe is None or callable(observe)):
        raise TypeError(f"observe: it must be a function that takes a game, not {observe!r}.")
    listed = Field(players, "players").items(MIN_PLAYERS, MAX_PLAYERS)
    study = Study(
        # Copies, so that a game can be played again after the caller's bot has learnt more.
        entrants=tuple(map(copy.deepcopy, map(read_entrant, listed))),
        board=load_board(board),
        settings=untimed(settings),
        seed=seed_or_any(seed),
        max_turns=read_max_turns(max_turns),
        observe=observe,
    )
    if start is not None:
        study = _going_on(study, read_game(Field(start, "start")))
    games = Field(games, "games").whole(1, MAX_GAMES)
    size = max(1, min(MAX_BATCH, games // 20))
    result = Result(study)
    own_code = (*study.entrants, observe)
    for records in play_batches(study.records, games, size, workers, executor, progress, own_code):
        result.add(records)
    return result


def _going_on(study: Study, start: Game) -> Study:
    if (seats := len(start.players)) != len(study.entrants):
        Field(study.entrants, "players").fail(
            Message("That game has {seats} seats, so it needs {seats} players.", seats=seats)
        )
    return replace(study, board=start.board, settings=start.settings, start=start.public_copy())
