"""Checks the arguments that simulations, tournaments, rollouts and the environment share."""

import secrets
import warnings
from collections.abc import Mapping
from typing import Any

from monopoly_panel.bots.bot import Bot, Chooser, read_bot
from monopoly_panel.engine.settings import Settings, as_settings
from monopoly_panel.fields import Field
from monopoly_panel.game import Game
from monopoly_panel.messages import Message, quoted

MAX_GAMES = 10**8  # for one seed, whose games are seeded `seed * MAX_GAMES + number`


def read_entrant(field: Field) -> Chooser:
    return Bot(field.value) if isinstance(field.value, str) else read_bot(field)


def read_game(field: Field) -> Game:
    game = getattr(field.value, "game", field.value)  # a table stands for its game
    if not isinstance(game, Game):
        field.fail(Message("{value} is not a game.", value=quoted(game)))
    return game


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
