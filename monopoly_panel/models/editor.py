"""A board being edited."""

import copy
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import param
from param.parameters import NoNone

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.simulation import simulate
from monopoly_panel.background import in_turn
from monopoly_panel.engine.board import DECKS, SIZE, Board, Card
from monopoly_panel.errors import BoardError
from monopoly_panel.fields import parse_whole
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS
from monopoly_panel.models.base import Scheduler
from monopoly_panel.models.document import DocumentModel
from monopoly_panel.storage.board_drafts import EditedBoard, tidy, typed_form
from monopoly_panel.storage.changes import changed, value_at
from monopoly_panel.storage.items import Items

Path = tuple[str | int, ...]
MAX_TYPED = 2000
BALANCE_GAMES = 300
_WORDS = ("story", "text")  # a card keeps them when its effect changes
_SCALED = (
    "salary",
    "start_money",
    "bail",
    "utility_multipliers",
    "price",
    "house_cost",
    "rents",
    "tax",
)
_SCALED_ON_CARDS = {
    **dict.fromkeys(("money", "birthday", "pay_each", "repairs"), "value"),
    "nearest_utility": "times",
}


class BoardEditor(DocumentModel[EditedBoard]):
    """The changes that its forms make, and the balance check."""

    board = param.ClassSelector(
        class_=Board, allow_None=NoNone, constant=True, doc="The last version that could be played."
    )
    problem = param.ClassSelector(
        class_=BoardError, constant=True, doc="The first mistake, if any."
    )
    games_checked = param.Integer(None, constant=True, doc="Of a running balance check, or None.")
    balance = param.ClassSelector(
        class_=Result, constant=True, doc="What the check found, until the board changes."
    )
    position = param.Integer(1, bounds=(0, SIZE - 1), doc="The space that is being edited.")
    deck: param.Selector[str] = param.Selector(objects=list(DECKS), doc="The deck, likewise.")
    card = param.Integer(bounds=(0, None), doc="The card of that deck, from 0.")

    def __init__(self, board: Board, boards: Items | None = None) -> None:
        super().__init__()
        self._is_checking = False
        self.document = EditedBoard.of(boards, board, is_own=False)
        self._show()

    @property
    def is_own(self) -> bool:
        return self.document.draft.is_own

    def start_afresh(self, board: Board) -> None:
        self.document = EditedBoard.of(self.document.items, board, is_own=False)
        self._show()

    def start_from(self, board: Board, is_own: bool = False) -> None:
        """The board that was open stays in the list, and Undo goes back to it."""
        self.sync()
        old = self.document
        if old.items and self.is_own and old.is_saved:
            self.document = EditedBoard.of(old.items, board, past=[old.stored.id], is_own=is_own)
            self._change(self.document.draft)
            tidy(old.items)
        else:
            self._change(replace(old.draft.edited(typed_form(board)), is_own=is_own or self.is_own))

    def _follow_data(self, is_typed: bool) -> None:
        board, problem = self.document.checked()
        self.publish(board=board, problem=problem)

    def value_at(self, path: Path) -> Any:
        return value_at(self.data, path)

    def type_in(self, path: Path, value: Any) -> None:
        value = value[:MAX_TYPED] if isinstance(value, str) else value
        # A field that has just been replaced can still have a key on its way.
        with suppress(LookupError, TypeError):
            if str(value) != str(self.value_at(path)) and (
                value or self.value_at(path) is not None
            ):
                self.edit(changed(self.data, [(path, value)]), path)

    def recolour(self, colour: str) -> None:
        """The open street joins the group that has its new colour, or starts one."""
        data = copy.deepcopy(self.data)
        street = data["spaces"][self.position]
        others = [space for space in data["spaces"] if "colour" in space and space is not street]
        spare = min(set(range(len(others) + 1)) - {space["group"] for space in others})
        group = next((space["group"] for space in others if space["colour"] == colour), spare)
        street |= {"colour": colour, "group": group}
        self.edit(data)

    def add_card(self) -> None:
        cards = self.data[self.deck]
        if len(cards) < MAX_CARDS:
            with param.batch():
                self.edit(self.data | {self.deck: [*cards, self._new_card("money")]})
                self.card = len(cards)

    def remove_card(self) -> None:
        cards = list(self.data[self.deck])
        del cards[self.open_card]
        if cards:
            self.edit(self.data | {self.deck: cards})

    def set_card_action(self, action: str) -> None:
        cards = list(self.data[self.deck])
        words = {key: text for key, text in cards[self.open_card].items() if key in _WORDS}
        cards[self.open_card] = self._new_card(action) | words
        self.edit(self.data | {self.deck: cards})

    def _new_card(self, action: str) -> dict[str, Any]:
        bail, salary = self.data["bail"], self.data["salary"]
        usual = {"goto": 0, "back": 3, "repairs": {"house": bail, "hotel": salary}}
        value = usual.get(action, bail if CARD_ACTIONS[action] else None)
        return {"action": action, "value": value, "story": ""}

    def scale(self, percent: int) -> None:
        """Scale every sum of money, rounding half up."""

        def scaled(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: scaled(item) for key, item in value.items()}
            return (
                [*map(scaled, value)] if isinstance(value, list) else (value * percent + 50) // 100
            )

        data = self.playable().to_dict(stories=True)
        data["look"] = self.board.look
        for table in (data, *data["spaces"]):
            table |= {key: scaled(table[key]) for key in _SCALED if key in table}
        for card in (card for deck in DECKS for card in data[deck]):
            key = _SCALED_ON_CARDS.get(card["action"], "")
            if key in card and scaled(card[key]) != card[key]:
                card[key] = scaled(card[key]) or int(key == "times")
                # A text of its own that names a sum would now be wrong.
                if any(map(str.isdigit, card.get("text", ""))):
                    del card["text"]
        self.edit(data)

    def playable(self) -> Board:
        """The board, or else its problem is raised."""
        if self.problem:
            raise self.problem
        return self.board

    @property
    def contradicts_itself(self) -> bool:
        """Whether the chosen card has a text of its own, which names another sum than its own."""
        card = self.playable_card
        has_sum = card.action in ("money", "birthday", "pay_each", "back")
        sums = {abs(card.value or 0)} if has_sum else {card.times} - {0}
        sums |= {card.house, card.hotel} if card.action == "repairs" else set()
        named = {parse_whole(digits) for digits in re.findall(r"\d(?:[\d,]*\d)?", card.text)}
        return bool(named and sums - named)

    @property
    def open_card(self) -> int:
        """`card`, or the last one if the deck has become shorter."""
        return min(self.card, len(self.data[self.deck]) - 1)

    @property
    def playable_card(self) -> Card:
        """The open card, as it is in `board`."""
        return self.board.deck(self.deck)[: self.card + 1][-1]

    @param.depends("data", watch=True)
    def _forget_balance(self) -> None:
        self.publish(balance=None)

    async def check_balance(self, schedule: Scheduler) -> None:
        """Play bot games, unless a check is running already."""
        board = self.playable()
        if self._is_checking:
            return

        def show_progress(games: int | None) -> None:
            schedule(lambda: self.publish(games_checked=games))

        self._is_checking = True
        show_progress(0)
        try:
            bots = ["normal"] * 4
            result = await in_turn(simulate, bots, BALANCE_GAMES, board, 1, progress=show_progress)
            schedule(lambda: self.publish(balance=result if board is self.board else None))
        finally:
            self._is_checking = False
            show_progress(None)
