"""A board being edited."""

import asyncio
import copy
import re
import threading
from contextlib import suppress
from typing import Any

import param

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.simulation import simulate, worker_pool
from monopoly_panel.engine.board import DECKS, SIZE, Board, Card
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import parse_whole
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Scheduler
from monopoly_panel.models.saved_board import SavedBoard
from monopoly_panel.storage.changes import changed, value_at

Path = tuple[str | int, ...]
MAX_TYPED = 2000
BALANCE_GAMES = 300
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
# So that visitors cannot queue up work without end.
_BALANCE_CHECKS = threading.BoundedSemaphore(4)


class BoardEditor(SavedBoard):
    """The changes that its forms make, and the balance check."""

    games_checked = param.Integer(None, constant=True, doc="Of a running balance check, or None.")
    balance = param.ClassSelector(
        class_=Result, constant=True, doc="What the check found, until the board changes."
    )
    position = param.Integer(1, bounds=(0, SIZE - 1), doc="The space that is being edited.")
    deck: param.Selector[str] = param.Selector(objects=list(DECKS), doc="The deck, likewise.")
    card = param.Integer(bounds=(0, None), doc="The card of that deck, from 0.")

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
        cards[self.open_card] = self._new_card(action, cards[self.open_card].get("story", ""))
        self.edit(self.data | {self.deck: cards})

    def _new_card(self, action: str, story: str = "") -> dict[str, Any]:
        bail, salary = self.data["bail"], self.data["salary"]
        usual = {"goto": 0, "back": 3, "repairs": {"house": bail, "hotel": salary}}
        value = usual.get(action, bail if CARD_ACTIONS[action] else None)
        return {"action": action, "value": value, "story": story}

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
        """Play bot games in another process, so that nobody's table waits for them."""
        board = self.playable()
        if self.games_checked is not None or not _BALANCE_CHECKS.acquire(blocking=False):
            raise RefusalError(Message("Other checks are running. Try again in a moment."))

        def show_progress(games: int | None) -> None:
            schedule(lambda: self.publish(games_checked=games))

        show_progress(0)
        try:
            result = await asyncio.to_thread(
                simulate,
                ["normal"] * 4,
                BALANCE_GAMES,
                board,
                seed=1,
                executor=worker_pool(1),
                progress=show_progress,
            )
            schedule(lambda: self.publish(balance=result if board is self.board else None))
        finally:
            _BALANCE_CHECKS.release()
            show_progress(None)
