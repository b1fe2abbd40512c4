"""The choices made before an offline game."""

import json
from functools import cache, lru_cache
from typing import Any

import param

from monopoly_panel.bots.bot import LEVELS, Bot
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import read_settings
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model
from monopoly_panel.models.game_choices import GameChoices
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import Seat
from monopoly_panel.text.language import Language, language
from monopoly_panel.text.names import BOT_NAMES, TOKENS

HUMAN = "human"


class Entrant(Model):
    """One row of Setup Players."""

    player_name = param.String(doc="As typed.")
    token: param.Selector[str] = param.Selector(objects=list(TOKENS), doc="Taking one swaps it.")
    kind: param.Selector[str] = param.Selector(objects=[HUMAN, *LEVELS], doc="Who plays the seat.")


class Lobby(GameChoices):
    """Ready to play as it is: one human, first, and one bot."""

    entrants = param.List(item_type=Entrant, constant=True, doc="In the order of play.")
    rows = param.List(item_type=list, constant=True, doc="Each entrant's name, token and kind.")

    def __init__(
        self, say: Language | None = None, seed: int | None = None, **choices: Any
    ) -> None:
        """`say` is the language of the names that it suggests."""
        super().__init__(**choices)
        self.say, self.seed = say or language(), seed
        self.add(HUMAN)
        self.add("normal")

    def why_not_add(self) -> Message | None:
        full = len(self.entrants) >= MAX_PLAYERS
        return Message("The table has only {count} seats.", count=MAX_PLAYERS) if full else None

    def why_not_remove(self) -> Message | None:
        few = len(self.entrants) <= MIN_PLAYERS
        return Message("A game needs at least 2 players.") if few else None

    def add(self, kind: str) -> None:
        if self.why_not_add():
            return
        names = [entrant.player_name for entrant in self.entrants]
        tokens = [entrant.token for entrant in self.entrants]
        name = next(name for name in _suggested(self.say, kind) if name not in names)
        token = next(token for token in TOKENS if token not in tokens)
        self._seat([*self.entrants, self._new_entrant(name, token, kind)])

    def remove(self, entrant: Entrant) -> None:
        if not self.why_not_remove():
            self._seat([other for other in self.entrants if other is not entrant])

    def move_up(self, entrant: Entrant) -> None:
        order = [other for other in self.entrants if other is not entrant]
        order.insert(max(0, self.entrants.index(entrant) - 1), entrant)
        self._seat(order)

    def _new_entrant(self, name: str, token: str, kind: str) -> Entrant:
        entrant = Entrant(player_name=name, token=token, kind=kind)
        entrant.param.watch(self._swap_token, "token")
        entrant.param.watch(lambda *_: self._seat(self.entrants), ["player_name", "token", "kind"])
        return entrant

    def _swap_token(self, change: param.parameterized.Event) -> None:
        for other in self.entrants:
            if other is not change.obj and other.token == change.new:
                other.token = change.old

    def _seat(self, entrants: list[Entrant]) -> None:
        rows = [[entrant.player_name, entrant.token, entrant.kind] for entrant in entrants]
        self.publish(entrants=entrants, rows=rows)

    @param.depends("rows")
    def name_problem(self) -> Message | None:
        seen = set()
        for number, entrant in enumerate(self.entrants, start=1):
            try:
                name = Field(entrant.player_name).text(PLAYER_NAME_LENGTH)
            except DataError as error:
                return Message(
                    "The name of player {number}: {why}", number=number, why=error.reason
                )
            if name.casefold() in seen:
                return Message("Two players are called {name}.", name=name)
            seen.add(name.casefold())
        return None

    def to_dict(self) -> dict[str, Any]:
        """The choices, as they are saved. The seed and the speed are not."""
        custom = self.custom_board
        return {
            # As one text, so that two tabs' boards are never merged into a third.
            "board": json.dumps([self.board != custom and self.board.id, self.own_board]),
            "custom_board": _board_text(custom) if custom else "",
            "settings": self.settings.to_dict(),
            "money": self.money_typed,
            "entrants": [
                {
                    "name": _translated(name, kind, self.say, language()),
                    "token": token,
                    "kind": kind,
                }
                for name, token, kind in self.rows
            ],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        """Take in what `to_dict` gave. Raises DataError, with nothing changed."""
        keys = StoredField(saved).record(("board", "custom_board", "settings", "money", "entrants"))
        custom = _board_in(str(keys["custom_board"].value)) if keys["custom_board"].value else None
        theme, own = StoredField(files.parse_json(str(keys["board"].value))).items(2, 2)
        board = custom if custom and not theme.value else built_in(theme.choice(BUILT_IN))
        settings, rows = read_settings(keys["settings"]), self._read_rows(keys["entrants"])
        self.choose(board=board, custom_board=custom, own_board=str(own.value))
        self.choose(settings, money_typed=str(keys["money"].value))
        if rows != self.rows:
            self._seat([self._new_entrant(*row) for row in rows])

    def _read_rows(self, field: Field) -> list[list[str]]:
        rows, free = [], list(TOKENS)
        for row in field.items(MIN_PLAYERS, MAX_PLAYERS):
            keys = row.record(("name", "token", "kind"))
            kind, token = keys["kind"].choice([HUMAN, *LEVELS]), keys["token"].choice(TOKENS)
            # Two tabs may have given one token to two players.
            free.remove(token := token if token in free else free[-1])
            name = _translated(str(keys["name"].value), kind, language(), self.say)
            rows.append([name, token, kind])
        return rows

    def start(self) -> OfflineGame:
        if reason := self.name_problem() or self.code_problem:
            raise DataError(reason)
        game = Game([name for name, _, _ in self.rows], self.board, self.seed, self.settings)
        seats = [
            Seat(player.name, entrant.token, None if entrant.kind == HUMAN else Bot(entrant.kind))
            for player, entrant in zip(game.players, self.entrants, strict=True)
        ]
        return OfflineGame(game, seats, speed=self.speed)


@cache
def _suggested(say: Language, kind: str) -> list[str]:
    numbered = [say("Player {number}", number=seat + 1) for seat in range(MAX_PLAYERS)]
    return numbered if kind == HUMAN else [*map(say.taught, BOT_NAMES), *numbered]


def _translated(name: str, kind: str, old: Language, new: Language) -> str:
    return dict(zip(_suggested(old, kind), _suggested(new, kind), strict=True)).get(name, name)


@lru_cache(16)
def _board_text(board: Board) -> str:
    return json.dumps(board.to_dict(stories=True), ensure_ascii=False)


@lru_cache(16)
def _board_in(text: str) -> Board:
    return read_board(StoredField(files.parse_json(text)))
