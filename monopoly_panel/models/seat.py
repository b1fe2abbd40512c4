"""Who sits where, and with which token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from monopoly_panel.bots.bot import LEVELS, Bot, Chooser, read_bot
from monopoly_panel.engine.fields import Field
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.state import LEAST_PLAYERS, MOST_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.text.palette import BOT_NAMES, TOKENS


@dataclass(frozen=True)
class Seat:
    name: str
    token: str
    bot: Chooser | None = None

    def to_dict(self) -> dict[str, Any]:
        """A save cannot hold someone's own bot, so a normal one takes its place."""
        level = self.bot.level if isinstance(self.bot, Bot) else "normal"
        return {"token": self.token, "bot": None if self.bot is None else level}


def seats_for(players: Sequence[str | Chooser], game: Match | None = None) -> list[Seat]:
    """Seats for names and bots, such as `["Asha", Bot("hard")]`. A game keeps its own names."""
    if game is not None:
        Field(players, "players").items(len(game.players), len(game.players))
        pairs = zip(seats_for(players), game.players, strict=True)
        return [replace(seat, name=player.name) for seat, player in pairs]
    fields = Field(players, "players").items(LEAST_PLAYERS, MOST_PLAYERS)
    spare_names = (name for name in BOT_NAMES if name not in players)
    seats = []
    for player, field, token in zip(players, fields, TOKENS, strict=False):
        if isinstance(player, str):
            seats.append(Seat(field.text(PLAYER_NAME_LENGTH), token))
        else:
            bot = read_bot(field)
            name = field.child("name", getattr(bot, "name", None) or next(spare_names))
            seats.append(Seat(name.text(PLAYER_NAME_LENGTH), token, bot))
    return seats


def read_seats(field: Field, names: Sequence[str]) -> list[Seat]:
    """The seats that a save describes. If it describes none, all are human."""
    if not field.given:
        return seats_for(names)
    seats = []
    for name, row in zip(names, field.items(len(names), len(names)), strict=True):
        keys = row.table(("token", "bot"))
        bot = Bot(keys["bot"].choice(LEVELS)) if keys["bot"].given else None
        seats.append(Seat(name, keys["token"].choice(TOKENS), bot))
    return seats


def learners_seats(game: Match) -> list[Seat]:
    """A human in the first seat, and bots in the others."""
    return seats_for([game.players[0].name, *(Bot() for _ in game.players[1:])], game)
