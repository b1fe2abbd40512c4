"""Who sits where, and with which token."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from monopoly_panel.bots.bot import LEVELS, Bot, BotLike, Chooser, read_bot
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.fields import Field
from monopoly_panel.text.names import BOT_NAMES, TOKENS


@dataclass(frozen=True)
class Seat:
    name: str
    token: str
    bot: Chooser | None = None

    def to_dict(self) -> dict[str, Any]:
        """The saved form. A user's bot cannot be saved, so a normal bot takes its place."""
        level = self.bot.level if isinstance(self.bot, Bot) else "normal"
        return {"token": self.token, "bot": None if self.bot is None else level}


def seats_for(players: Sequence[str | BotLike], game: Match | None = None) -> list[Seat]:
    """Seats for names and bots, such as `["Asha", Bot("hard")]`. A game keeps its own names."""
    counts = (len(game.players),) * 2 if game else (MIN_PLAYERS, MAX_PLAYERS)
    fields = Field(players, "players").items(*counts)
    spare_names = (name for name in BOT_NAMES if name not in players)
    seats = []
    for at, (field, token) in enumerate(zip(fields, TOKENS, strict=False)):
        bot = None if isinstance(field.value, str) else read_bot(field)
        name = field
        if bot is not None:
            name = field.child("name", getattr(bot, "name", None) or next(spare_names))
        seats.append(
            Seat(game.players[at].name if game else name.text(PLAYER_NAME_LENGTH), token, bot)
        )
    return seats


def human_seats(game: Match) -> list[Seat]:
    return seats_for([player.name for player in game.players], game)


def read_seats(field: Field, game: Match) -> list[Seat]:
    """The seats that a save describes. If it describes none, all are human."""
    if not field.given:
        return human_seats(game)
    seats, names = [], [player.name for player in game.players]
    for name, row in zip(names, field.items(len(names), len(names)), strict=True):
        keys = row.record(("token", "bot"))
        bot = Bot(keys["bot"].choice(LEVELS)) if keys["bot"].given else None
        seats.append(Seat(name, keys["token"].choice(TOKENS), bot))
    return seats


def learners_seats(game: Match) -> list[Seat]:
    """A human in the first seat, and bots in the others."""
    return seats_for([game.players[0].name, *(Bot() for _ in game.players[1:])], game)
