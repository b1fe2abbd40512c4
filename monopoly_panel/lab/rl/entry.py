"""`mp.env` and "Monopoly-v0". Neither loads PettingZoo or Gymnasium until it is used."""

from collections.abc import Mapping
from typing import Any

from wrapt import when_imported

from monopoly_panel.arguments import read_max_turns, untimed
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS
from monopoly_panel.fields import Field, suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board


@when_imported("gymnasium")
def _register(gymnasium: Any) -> None:
    entry_point = "monopoly_panel.lab.rl.single_agent:SingleAgentEnv"
    gymnasium.register("Monopoly-v0", entry_point)


@suggesting
def env(
    players: int = 4,
    board: BoardLike = DEFAULT_BOARD,
    *,
    settings: Settings | Mapping[str, Any] | None = None,
    max_turns: int = 1000,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment with an agent in each seat. It needs the extra "rl".

    An action is an index into `env.moves`. An observation has an `action_mask` of those, and an
    `observation` whose slices are named in `env.parts`. The winner gets 1 and the losers share -1.
    For one agent against bots, use `gymnasium.make("monopoly_panel:Monopoly-v0")`.

    >>> env = mp.env(players=2)
    >>> env.reset(seed=1)
    >>> [env.moves[at].kind for at in env.last()[0]["action_mask"].nonzero()[0]]
    ['roll']
    """
    try:
        from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped] # noqa: PLC0415
    except ImportError as error:
        raise ModuleNotFoundError(
            f'mp.env needs the extra "rl": pip install "monopoly-panel[rl]" ({error})'
        ) from error
    from monopoly_panel.lab.rl.environment import MonopolyEnv  # noqa: PLC0415 - as is this

    count = Field(players, "players").whole(MIN_PLAYERS, MAX_PLAYERS)
    terms = load_board(board), untimed(settings), read_max_turns(max_turns)
    return OrderEnforcingWrapper(MonopolyEnv(count, *terms, render_mode))
