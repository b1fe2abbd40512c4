"""The choices made before an offline game."""

import json
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import param

from monopoly_panel.bots.bot import LEVELS, Bot
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import PRESETS, Settings, read_settings, starting_money_in
from monopoly_panel.engine.state import MAX_PLAYERS, MIN_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.boards import BUILT_IN, built_in, load_board
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.rooms.limits import IDLE_CHOICES
from monopoly_panel.seats import Seat
from monopoly_panel.text.language import Language, language
from monopoly_panel.text.names import BOT_NAMES, TOKENS
from monopoly_panel.timing.pace import SPEEDS

HUMAN = "human"


class Entrant(Model):
    """One row of Setup Players."""

    player_name = param.String(doc="As typed.")
    token: param.Selector[str] = param.Selector(objects=list(TOKENS), doc="Taking one swaps it.")
    kind: param.Selector[str] = param.Selector(objects=[HUMAN, *LEVELS], doc="Who plays the seat.")

    def __init__(self, lobby: "Lobby", **params: Any) -> None:
        super().__init__(**params)
        self._lobby = lobby

    def set(self, name: str, value: object) -> None:
        had = self.token
        with batch():
            super().set(name, value)
            for other in self._lobby.entrants:
                if other is not self and other.token == self.token:
                    other.publish(token=had)
            self._lobby.publish_entrants(self._lobby.entrants)


class GameChoices(Model):
    """The board and the settings, offline or in a room."""

    board = param.ClassSelector(
        class_=Board, default=load_board(), instantiate=False, doc="To play on."
    )
    settings = param.ClassSelector(
        class_=Settings, default=Settings(), instantiate=False, doc="The rules."
    )
    money_typed = param.String(doc="The starting money as typed; empty for the board's default.")
    money_note: Message | None = shown("Why what was typed is not used, or None.")
    preset = param.String(constant=True, doc="The preset that the house rules match, if any.")
    custom_board: Board | None = shown("Kept, so that a look at a built-in one does not lose it.")
    own_board = param.String(constant=True, doc="The board's id, if it is one of the editor's.")
    code_problem: Message | None = shown("Why a pasted code is not the board, or None.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.choose(money_typed=str(self.settings.starting_money or ""))

    def choose(self, **choices: object) -> None:
        """Set several at once."""
        with batch():
            self.publish(**choices)
            self._follow_setting("")

    def _follow_setting(self, name: str) -> None:
        if name == "board":
            self.publish(own_board="")
        if name == "money_typed":
            self.publish(settings=replace(self.settings, starting_money=self.money_typed))  # type: ignore[arg-type]
        board, settings = self.board, self.settings
        self.publish(
            money_note=self._money_note(),
            preset=next((it for it in PRESETS if settings.with_preset(it) == settings), ""),
            custom_board=self.custom_board if board in [*map(built_in, BUILT_IN)] else board,
        )

    def use_preset(self, name: str) -> None:
        if name in PRESETS:
            self.settings = self.settings.with_preset(name)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def _money_note(self) -> Message | None:
        if not self.money_typed.strip() or starting_money_in(self.money_typed):
            return None
        return Message(
            "That is not a positive whole number up to a billion, so everyone starts with the"
            " board's default of {amount}.",
            amount=self.board.money(self.board.start_money),
        )


class RoomChoices(GameChoices):
    TERMS = ("board", "settings", "idle_limit", "speed")

    idle_limit: param.Selector[int] = param.Selector(
        objects=list(IDLE_CHOICES), doc="The seconds for a decision."
    )
    speed: param.Selector[str] = param.Selector(objects=list(SPEEDS), doc="The pace of the game.")


class Lobby(GameChoices):
    """Ready to play as it is: one human, first, and one bot."""

    entrants = param.List(constant=True, item_type=Entrant, doc="In the order of play.")
    rows = param.List(constant=True, doc="Each entrant's name, token and kind.")
    problem: Message | None = shown("Why the game cannot start, or None.")
    seed = param.Parameter(doc="The next game's seed; None for a new one each time.")
    speed: param.Selector[str] = param.Selector(
        default="normal", objects=list(SPEEDS), doc="The next game's pace."
    )

    def __init__(self, say: Language | None = None, **params: Any) -> None:
        """`say` is the language of the names that it suggests."""
        super().__init__(**params)
        self._say = say or language()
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
        entrant = Entrant(
            self,
            player_name=next(spare for spare in _suggested(self._say, kind) if spare not in names),
            token=next(token for token in TOKENS if token not in tokens),
            kind=kind,
        )
        self.publish_entrants([*self.entrants, entrant])

    def remove(self, entrant: Entrant) -> None:
        if not self.why_not_remove():
            self.publish_entrants([other for other in self.entrants if other is not entrant])

    def move_up(self, entrant: Entrant) -> None:
        order = [other for other in self.entrants if other is not entrant]
        order.insert(max(0, self.entrants.index(entrant) - 1), entrant)
        self.publish_entrants(order)

    def publish_entrants(self, entrants: list[Entrant]) -> None:
        rows = [[it.player_name, it.token, it.kind] for it in entrants]
        with batch():
            self.publish(entrants=entrants, rows=rows)
            self.publish(problem=self._why_not_start())

    def _why_not_start(self) -> Message | None:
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

    def speak(self, say: Language) -> None:
        """The names that it suggested change with the language."""
        with batch():
            for it in self.entrants:
                it.publish(player_name=_translated(it.player_name, it.kind, self._say, say))
            self._say = say
            self.publish_entrants(self.entrants)

    def to_dict(self) -> dict[str, Any]:
        """The choices, as they are kept. The seed stays here."""
        custom = self.custom_board
        return {
            # As one text, so that two tabs' boards are never merged into a third.
            "board": json.dumps([self.board != custom and self.board.id, self.own_board]),
            "custom_board": _board_text(custom) if custom else "",
            "settings": self.settings.to_dict(),
            "money": self.money_typed,
            "entrants": [
                {
                    "name": _translated(name, kind, self._say, language()),
                    "token": token,
                    "kind": kind,
                }
                for name, token, kind in self.rows
            ],
        }

    def restore(self, kept: dict[str, Any]) -> None:
        """Take up what `to_dict` gave. Raises DataError, with nothing changed."""
        keys = StoredField(kept).record(("board", "custom_board", "settings", "money", "entrants"))
        custom = _board_in(str(keys["custom_board"].value)) if keys["custom_board"].value else None
        theme, own = StoredField(files.parse_json(str(keys["board"].value))).items(2, 2)
        board = custom if custom and not theme.value else built_in(theme.choice(BUILT_IN))
        settings, rows = read_settings(keys["settings"]), self._read_rows(keys["entrants"])
        with batch():
            self.choose(board=board, custom_board=custom, own_board=str(own.value))
            self.choose(settings=settings, money_typed=str(keys["money"].value))
            if rows != self.rows:
                self.publish_entrants(
                    [Entrant(self, player_name=it[0], token=it[1], kind=it[2]) for it in rows]
                )

    def _read_rows(self, field: Field) -> list[list[str]]:
        rows, free = [], list(TOKENS)
        for row in field.items(MIN_PLAYERS, MAX_PLAYERS):
            keys = row.record(("name", "token", "kind"))
            kind, token = keys["kind"].choice([HUMAN, *LEVELS]), keys["token"].choice(TOKENS)
            # Two tabs may have given one token to two players.
            free.remove(token := token if token in free else free[-1])
            name = _translated(str(keys["name"].value), kind, language(), self._say)
            rows.append([name, token, kind])
        return rows

    def start(self) -> OfflineGame:
        if reason := self.problem or self.code_problem:
            raise DataError(reason)
        game = Game([it.player_name for it in self.entrants], self.board, self.seed, self.settings)
        seats = [
            Seat(player.name, entrant.token, None if entrant.kind == HUMAN else Bot(entrant.kind))
            for player, entrant in zip(game.players, self.entrants, strict=True)
        ]
        return OfflineGame(game, seats, speed=self.speed)


@cache
def _suggested(say: Language, kind: str) -> list[str]:
    numbered = [say("Player {number}", number=it + 1) for it in range(MAX_PLAYERS)]
    return numbered if kind == HUMAN else [*map(say.taught, BOT_NAMES), *numbered]


def _translated(name: str, kind: str, old: Language, new: Language) -> str:
    return dict(zip(_suggested(old, kind), _suggested(new, kind), strict=True)).get(name, name)


@lru_cache(16)
def _board_text(board: Board) -> str:
    return json.dumps(board.to_dict(stories=True), ensure_ascii=False)


@lru_cache(16)
def _board_in(text: str) -> Board:
    return read_board(StoredField(files.parse_json(text)))
