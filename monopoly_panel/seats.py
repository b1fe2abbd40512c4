"""Who sits where, and with which token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from monopoly_panel.bots.bot import ALL_LEVELS, Bot, BotLike, Chooser, name_of, read_bot
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.fields import Field
from monopoly_panel.formats.position import read_seed
from monopoly_panel.messages import N_
from monopoly_panel.text.names import BOT_NAMES, TOKENS

STANDS_IN = N_("A saved game cannot hold a bot of your own, so a built-in bot plays for {names}.")
_PERSON = "person"


@dataclass(frozen=True)
class Seat:
    name: str
    token: str
    bot: Chooser | None = None
    stands_in_for: str = ""  # the name of a user's own bot, which had this seat before a save

    @property
    def has_own_bot(self) -> bool:
        return self.bot is not None and type(self.bot) is not Bot

    @property
    def level(self) -> str | None:
        """That of the built-in bot which has the seat, or would take it after a save."""
        return (
            None if self.bot is None else self.bot.level if isinstance(self.bot, Bot) else "normal"
        )

    @property
    def saved(self) -> "Seat":
        """A user's own bot is code, which a save cannot hold, so a built-in one stands in."""
        if not self.has_own_bot:
            return self
        name = " ".join(name_of(self.bot).split())[:PLAYER_NAME_LENGTH]
        return replace(self, bot=Bot(self.level or ""), stands_in_for=name)

    def to_dict(self) -> dict[str, Any]:
        seat = self.saved
        extras = {"seed": getattr(seat.bot, "seed", None), "stands_in_for": seat.stands_in_for}
        data = {"token": seat.token, "bot": seat.level}
        return data | {key: value for key, value in extras.items() if value}


def seats_for(players: Sequence[str | BotLike], game: Match | None = None) -> list[Seat]:
    """Seats for names and bots, such as `["Asha", Bot("hard")]`. A game keeps its own names."""
    counts = (len(game.players),) * 2 if game else (MIN_PLAYERS, MAX_PLAYERS)
    fields = Field(players, "players").items(*counts)
    spare_names = (name for name in BOT_NAMES if name not in players)
    seats = []
    for at, (field, token) in enumerate(zip(fields, TOKENS, strict=False)):
        bot = None if isinstance(field.value, str) else read_bot(field)
        name = field
        if bot is not None and not game:
            name = field.child("name", getattr(bot, "name", None) or next(spare_names))
        seats.append(
            Seat(game.players[at].name if game else name.text(PLAYER_NAME_LENGTH), token, bot)
        )
    return seats


def human_seats(game: Match) -> list[Seat]:
    return seats_for([player.name for player in game.players], game)


def seats_in_words(seats: Sequence[Seat]) -> str:
    """For a link, as in "person-hard"."""
    return "-".join(seat.level or _PERSON for seat in seats)


def seats_from_words(words: str, game: Match) -> list[Seat]:
    """Raises DataError."""
    fields = Field(words.split("-"), "seats").items(len(game.players), len(game.players))
    kinds = [field.choice((_PERSON, *ALL_LEVELS)) for field in fields]
    return seats_for([kind if kind == _PERSON else Bot(kind) for kind in kinds], game)


def read_seats(field: Field, game: Match) -> list[Seat]:
    """The seats that a save describes."""
    seats, names = [], [player.name for player in game.players]
    for name, row in zip(names, field.items(len(names), len(names)), strict=True):
        keys = row.record(("token", "bot", "seed", "stands_in_for"))
        seed = read_seed(keys["seed"]) if keys["seed"].given else None
        bot = Bot(keys["bot"].choice(ALL_LEVELS), seed, name) if keys["bot"].given else None
        own = keys["stands_in_for"].otherwise("").text(PLAYER_NAME_LENGTH, may_be_empty=True)
        seats.append(Seat(name, keys["token"].choice(TOKENS), bot, own))
    return seats


def learners_seats(game: Match) -> list[Seat]:
    """A human in the first seat, and bots in the others."""
    return seats_for([game.players[0].name, *(Bot() for _ in game.players[1:])], game)
