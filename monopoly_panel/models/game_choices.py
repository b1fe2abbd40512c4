"""The board and the settings that a lobby chooses, offline or in a room."""

from typing import Any

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import PRESETS, Settings, starting_money_in
from monopoly_panel.formats.boards import BUILT_IN, built_in, load_board
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model
from monopoly_panel.rooms.limits import IDLE_CHOICES
from monopoly_panel.text.settings import HOUSE_RULES
from monopoly_panel.timing.pace import SPEEDS

OWN_MIX = "own"  # never "", which Panel's Select takes for its first option
SMALL_PRICES = ("dhoni", "buet")
_AS_IN_SETTINGS = ("auctions", "undo", "turn_timer", "time_limit", "round_limit")
SETTINGS = (*_AS_IN_SETTINGS, "house_rules", "money_typed")


class GameChoices(Model):
    board = param.ClassSelector(
        class_=Board, default=load_board(), instantiate=False, doc="The board to play on."
    )
    own_board = param.String(doc="The board's id, if it is one of the editor's.")
    custom_board = param.ClassSelector(
        class_=Board, doc="The last board that was not built in, so that it can be chosen again."
    )
    code_problem = param.ClassSelector(
        class_=Message, allow_refs=True, doc="Why a pasted code is not the board, or None."
    )
    money_typed = param.String(doc="The starting money as typed; empty for the board's default.")
    auctions = param.Boolean(True, doc="Whether an asset can be auctioned.")
    undo = param.Boolean(True, doc="Whether a move can be taken back.")
    turn_timer = param.Integer(Settings().turn_timer, doc="In seconds; 0 for none.")
    time_limit = param.Integer(doc="In minutes; 0 for none.")
    round_limit = param.Integer(doc="In rounds; 0 for none.")
    house_rules: param.ListSelector = param.ListSelector(
        default=[], objects=list(HOUSE_RULES), doc="The names of those that are on."
    )
    preset: param.Selector[str] = param.Selector(
        objects=[*PRESETS, OWN_MIX], doc="The preset that the rules match. Setting it sets them."
    )
    dropped_rules = param.List(item_type=str, doc="Those that the last preset turned off.")
    speed: param.Selector[str] = param.Selector(
        default="normal", objects=list(SPEEDS), doc="The pace of the game."
    )

    def __init__(self, **choices: Any) -> None:
        super().__init__()
        self.choose(**choices)

    @property
    def settings(self) -> Settings:
        plain = {name: getattr(self, name) for name in _AS_IN_SETTINGS}
        rules: dict[str, Any] = dict.fromkeys(self.house_rules, True)
        return Settings(starting_money=starting_money_in(self.money_typed), **plain, **rules)

    def choose(self, settings: Settings | None = None, **others: object) -> None:
        """Set several parameters at once, and those that make up `settings`."""
        if settings is not None and settings != self.settings:
            others |= {name: getattr(settings, name) for name in _AS_IN_SETTINGS}
            others["house_rules"] = [name for name in HOUSE_RULES if getattr(settings, name)]
            if settings.starting_money != self.settings.starting_money:
                others.setdefault("money_typed", str(settings.starting_money or ""))
        self.publish(**others)

    def use_board(self, board: Board, own_board: str = "") -> None:
        """A board whose prices are too small for the usual bids comes with scaled ones."""
        before, after = (one.id in SMALL_PRICES for one in (self.board, board))
        rules = {*self.house_rules}
        if after and not before:
            rules.add("scaled_bids")
        elif before and not after and rules == {"scaled_bids"}:
            rules.clear()
        house_rules = [name for name in HOUSE_RULES if name in rules]
        self.publish(board=board, own_board=own_board, house_rules=house_rules)

    @param.depends("board", watch=True)
    def _remember_custom_board(self) -> None:
        if self.board not in [*map(built_in, BUILT_IN)]:
            self.custom_board = self.board

    @param.depends("preset", watch=True)
    def _apply_preset(self) -> None:
        if self.preset in PRESETS:
            settings = self.settings.with_preset(self.preset)
            dropped = [name for name in self.house_rules if not getattr(settings, name)]
            self.choose(settings)
            self.dropped_rules = dropped

    @param.depends(*SETTINGS, watch=True)
    def _match_preset(self) -> None:
        settings = self.settings
        if self.preset == OWN_MIX or settings.with_preset(self.preset) != settings:
            self.dropped_rules = []
        matching = (name for name in PRESETS if settings.with_preset(name) == settings)
        self.preset = next(matching, OWN_MIX)

    @param.depends("money_typed", "board")
    def money_note(self) -> Message | None:
        """Why what was typed is not used."""
        if not self.money_typed.strip() or starting_money_in(self.money_typed):
            return None
        return Message(
            "That is not a positive whole number up to a billion, so everyone starts with the"
            " board's default of {amount}.",
            amount=self.board.money(self.board.start_money),
        )


class RoomChoices(GameChoices):
    idle_limit: param.Selector[int] = param.Selector(
        objects=list(IDLE_CHOICES), doc="The seconds that a player has for a decision."
    )
    stands_in = param.Boolean(doc="Whether a bot plays for an absent player without being asked.")
