"""The choices made before an offline game."""

import json
from dataclasses import replace
from typing import Any

import param

from monopoly_panel.bots.bot import LEVELS, Bot
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.board_reader import read_board
from monopoly_panel.engine.errors import DataError
from monopoly_panel.engine.fields import Field
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.settings import PRESETS, Settings, read_settings, starting_money_in
from monopoly_panel.engine.state import LEAST_PLAYERS, MOST_PLAYERS, PLAYER_NAME_LENGTH
from monopoly_panel.game import Game
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.model import Model
from monopoly_panel.models.seat import Seat
from monopoly_panel.rooms.limits import IDLE_CHOICES
from monopoly_panel.storage import files
from monopoly_panel.storage.boards import BUILT_IN, built_in, load_board
from monopoly_panel.text.language import Language, language
from monopoly_panel.text.palette import BOT_NAMES, TOKENS
from monopoly_panel.timing.pace import SPEEDS

HUMAN = "human"
LOBBY_VERSION = 1


class Entrant(Model):
    """One row of Setup Players."""

    player_name = param.String()
    token: param.Selector[str] = param.Selector(objects=list(TOKENS))
    kind: param.Selector[str] = param.Selector(objects=[HUMAN, *LEVELS])


class GameChoices(Model):
    """The board and the settings, offline or in a room."""

    board = param.ClassSelector(class_=Board, default=load_board(), instantiate=False)
    settings = param.ClassSelector(class_=Settings, default=Settings(), instantiate=False)
    money_typed = param.String(doc="The starting money as typed; empty for the board's default.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self.money_typed = str(self.settings.starting_money or "")
        self.custom_board: Board | None = None
        self._keep_custom_board()

    @param.depends("board", watch=True)
    def _keep_custom_board(self) -> None:
        """So that a look at a built-in board does not lose it."""
        if self.board not in map(built_in, BUILT_IN):
            self.custom_board = self.board

    @property
    def preset(self) -> str:
        """The preset that the house rules match, or else nothing."""
        return next(
            (name for name in PRESETS if self.settings.with_preset(name) == self.settings), ""
        )

    def use_preset(self, name: str) -> None:
        if name:
            self.settings = self.settings.with_preset(name)

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    @param.depends("money_typed", watch=True)
    def _read_money(self) -> None:
        self.change(starting_money=self.money_typed)

    @property
    def money_note(self) -> Message | None:
        if not self.money_typed.strip() or starting_money_in(self.money_typed):
            return None
        return Message(
            "That is not a positive whole number up to a billion, so everyone starts with the"
            " board's default of {amount}.",
            amount=self.board.money(self.board.start_money),
        )


class RoomChoices(GameChoices):
    TERMS = ("board", "settings", "idle_limit", "speed")

    idle_limit: param.Selector[int] = param.Selector(objects=list(IDLE_CHOICES))
    speed: param.Selector[str] = param.Selector(objects=list(SPEEDS))


class Lobby(GameChoices):
    """Ready to play as it is: one human, first, and one bot."""

    entrants = param.List(item_type=Entrant)
    seed = param.Parameter(doc="The next game's seed; None for a new one each time.")
    speed: param.Selector[str] = param.Selector(default="normal", objects=list(SPEEDS))
    edited = param.Event(doc="Fires when any entrant's name, token or kind changes.")

    def __init__(self, say: Language | None = None, **params: Any) -> None:
        """`say` is the language of the names that it suggests."""
        super().__init__(**params)
        self._say = say or language()
        self.add(HUMAN)
        self.add("normal")

    def why_not_add(self) -> Message | None:
        full = len(self.entrants) >= MOST_PLAYERS
        return Message("The table has only {count} seats.", count=MOST_PLAYERS) if full else None

    def why_not_remove(self) -> Message | None:
        few = len(self.entrants) <= LEAST_PLAYERS
        return Message("A game needs at least 2 players.") if few else None

    def add(self, kind: str) -> None:
        if self.why_not_add():
            return
        names = [entrant.player_name for entrant in self.entrants]
        tokens = [entrant.token for entrant in self.entrants]
        numbered = (self._say("Player {number}", number=it + 1) for it in range(MOST_PLAYERS))
        spares = numbered if kind == HUMAN else map(self._say.known, BOT_NAMES)
        entrant = Entrant(
            player_name=next(spare for spare in spares if spare not in names),
            token=next(token for token in TOKENS if token not in tokens),
            kind=kind,
        )
        entrant.param.watch(self._swap_tokens, "token")
        entrant.param.watch(
            lambda *_: self.param.trigger("edited"), ["player_name", "token", "kind"]
        )
        self.entrants = [*self.entrants, entrant]

    def remove(self, entrant: Entrant) -> None:
        if not self.why_not_remove():
            self.entrants = [other for other in self.entrants if other is not entrant]

    def move_up(self, entrant: Entrant) -> None:
        order = [other for other in self.entrants if other is not entrant]
        order.insert(max(0, self.entrants.index(entrant) - 1), entrant)
        self.entrants = order

    def _swap_tokens(self, change: param.parameterized.Event) -> None:
        for other in self.entrants:
            if other is not change.obj and other.token == change.new:
                other.token = change.old

    def why_not_start(self) -> Message | None:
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

    def to_text(self) -> str:
        """The choices, for the browser to keep. The seed stays here."""
        is_custom = self.board == self.custom_board
        kept = {
            "version": LOBBY_VERSION,
            "board": self.board.to_dict(stories=True) if is_custom else self.board.id,
            "settings": self.settings.to_dict(),
            "money": self.money_typed,
            "entrants": [[it.player_name, it.token, it.kind] for it in self.entrants],
        }
        return json.dumps(kept, ensure_ascii=False)

    def restore(self, text: str) -> None:
        """Take up what `to_text` gave. Raises ValueError, with nothing changed."""
        document = Field(files.parse_json(text))
        document.check_version(LOBBY_VERSION)
        keys = document.table(("version", "board", "settings", "money", "entrants"))
        is_custom = isinstance(keys["board"].value, dict)
        board = read_board(keys["board"]) if is_custom else built_in(keys["board"].choice(BUILT_IN))
        settings = read_settings(keys["settings"])
        rows = [row.items(3, 3) for row in keys["entrants"].items(LEAST_PLAYERS, MOST_PLAYERS)]
        entrants = [
            (str(name.value), token.choice(TOKENS), kind.choice([HUMAN, *LEVELS]))
            for name, token, kind in rows
        ]
        self.param.update(board=board, settings=settings, entrants=[])
        self.money_typed = str(keys["money"].value)
        for name, token, kind in entrants:
            self.add(kind)
            self.entrants[-1].publish(player_name=name, token=token)

    def start(self) -> LocalTable:
        if reason := self.why_not_start():
            raise DataError(reason)
        game = Game([it.player_name for it in self.entrants], self.board, self.seed, self.settings)
        seats = [
            Seat(player.name, entrant.token, None if entrant.kind == HUMAN else Bot(entrant.kind))
            for player, entrant in zip(game.players, self.entrants, strict=True)
        ]
        return LocalTable(game, seats, speed=self.speed)
