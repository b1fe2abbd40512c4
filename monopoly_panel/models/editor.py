"""A board being edited."""

import asyncio
import copy
import json
import threading
from collections import deque
from typing import Any

import param

from monopoly_panel.analysis.result import Result
from monopoly_panel.analysis.simulation import simulate, worker_pool
from monopoly_panel.engine.board import DECKS, SIZE, Board
from monopoly_panel.errors import BoardError, RefusalError
from monopoly_panel.fields import StoredField
from monopoly_panel.formats import board_reader
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS, read_board
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, batch, shown

Path = tuple[str | int, ...]
MAX_UNDOS = 200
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
# So that visitors cannot queue up work without end.
_BALANCE_CHECKS = threading.BoundedSemaphore(4)


class BoardEditor(Model):
    """`data` is what was typed, right or wrong. `board` is the last that could be played."""

    data: dict[str, Any] = shown("The board as plain data, with any mistakes.")
    board: Board = shown("The last version of it that could be played.")
    problem: Message | None = shown("The first mistake, with its key, or None.")
    revision = param.Integer(
        constant=True, doc="Counts the changes that were not typed in a field."
    )
    can_undo = param.Boolean(constant=True, doc="Whether there is a change to take back.")
    games_checked = param.Integer(None, constant=True, doc="Of a running balance check, or None.")
    balance: Result | None = shown("What the check found, until the board changes.")
    position = param.Integer(1, bounds=(0, SIZE - 1), doc="The space that is being edited.")
    deck: param.Selector[str] = param.Selector(objects=list(DECKS), doc="The deck, likewise.")
    card = param.Integer(bounds=(0, None), doc="The card of that deck, from 0.")

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._past: deque[dict[str, Any]] = deque(maxlen=MAX_UNDOS)
        self._last_path: Path | None = None
        self.publish(board=board)
        self._check(board.to_dict(stories=True) | {"id": "custom"})

    def value_at(self, path: Path) -> Any:
        return _value_at(self.data, path)

    def type_in(self, path: Path, value: Any) -> None:
        """A run of typing in one field is one step to undo."""
        if value == self.value_at(path):
            return
        if path != self._last_path:
            self._past.append(self.data)
        data = copy.deepcopy(self.data)
        _value_at(data, path[:-1])[path[-1]] = (
            value[:MAX_TYPED] if isinstance(value, str) else value
        )
        self._check(data, path)

    def _replace(self, data: dict[str, Any]) -> None:
        self._past.append(self.data)
        self._check(data)

    def undo(self) -> None:
        if self._past:
            self._check(self._past.pop())

    def start_from(self, board: Board) -> None:
        self._replace(board.to_dict(stories=True) | {"id": "custom"})

    def recolour(self, position: int, colour: str) -> None:
        """A street joins the group that has its new colour, or starts one."""
        data = copy.deepcopy(self.data)
        others = [it for it in data["spaces"] if "colour" in it and it["position"] != position]
        spare = min(set(range(len(others) + 1)) - {it["group"] for it in others})
        group = next((it["group"] for it in others if it["colour"] == colour), spare)
        data["spaces"][position] |= {"colour": colour, "group": group}
        self._replace(data)

    def put_card(self, deck: str, index: int, action: str | None) -> None:
        """Give a card another action, add one at the end, or with None remove it."""
        data = copy.deepcopy(self.data)
        cards = data[deck]
        if action is None:
            cards[index : index + 1] = [] if cards[1:] else cards
        elif index < MAX_CARDS:
            usual = {
                "goto": 0,
                "back": 3,
                "repairs": {"house": data["bail"], "hotel": data["salary"]},
            }
            value = usual.get(action, data["bail"] if CARD_ACTIONS[action] else None)
            story = cards[index].get("story", "") if index < len(cards) else ""
            cards[index : index + 1] = [{"action": action, "value": value, "story": story}]
        self._replace(data)

    def scale(self, percent: int) -> None:
        """Scale every sum of money, rounding half up."""

        def scaled(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: scaled(item) for key, item in value.items()}
            return (
                [*map(scaled, value)] if isinstance(value, list) else (value * percent + 50) // 100
            )

        data = self.playable().to_dict(stories=True)
        for table in (data, *data["spaces"]):
            table |= {key: scaled(table[key]) for key in _SCALED if key in table}
        for card in (card for deck in DECKS for card in data[deck]):
            if (
                card["action"] in ("money", "birthday", "repairs")
                and scaled(card["value"]) != card["value"]
            ):
                card["value"] = scaled(card["value"])
                # A text of its own that names a sum would now be wrong.
                if any(map(str.isdigit, card.get("text", ""))):
                    del card["text"]
        self._replace(data)

    def playable(self) -> Board:
        """The board, or else its problem is raised."""
        if self.problem:
            raise RefusalError(self.problem)
        return self.board

    def _check(self, data: dict[str, Any], typed_at: Path | None = None) -> None:
        self._last_path = typed_at
        with batch():
            try:
                self.publish(board=board_reader.Board.from_dict(data), problem=None)
            except BoardError as error:
                self.publish(problem=Message("{what}: {why}", what=error.key, why=error.reason))
            revision = self.revision + (typed_at is None)
            self.publish(data=data, revision=revision, can_undo=bool(self._past), balance=None)
            self._follow_setting("")

    def _follow_setting(self, name: str) -> None:
        self.publish(card=min(self.card, len(self.data[self.deck]) - 1))

    def to_text(self) -> str:
        """Everything, mistakes included, for the browser to keep."""
        kept = {"version": 1, "typed": self.data, "board": self.board.to_dict(stories=True)}
        return json.dumps(kept, ensure_ascii=False)

    def restore(self, text: str) -> None:
        """Take up what `to_text` gave. Anything else is ignored."""
        try:
            kept = json.loads(text)
            board = read_board(StoredField(kept["board"]))
            typed = dict(kept["typed"])
        except (ValueError, TypeError, KeyError, RecursionError):
            return
        with batch():
            self.publish(board=board)
            self._replace(
                typed if typed.keys() == self.data.keys() else board.to_dict(stories=True)
            )

    async def check_balance(self) -> None:
        """Play bot games in another process, so that nobody's table waits for them."""
        board = self.playable()
        if self.games_checked is not None or not _BALANCE_CHECKS.acquire(blocking=False):
            raise RefusalError(Message("Other checks are running. Try again in a moment."))
        loop = asyncio.get_running_loop()
        self._show_progress(0)
        try:
            result = await asyncio.to_thread(
                simulate,
                ["normal"] * 4,
                BALANCE_GAMES,
                board,
                seed=1,
                executor=worker_pool(1),
                progress=lambda done: loop.call_soon_threadsafe(self._show_progress, done),
            )
            self.publish(balance=result if board is self.board else None)
        finally:
            _BALANCE_CHECKS.release()
            self._show_progress(None)

    def _show_progress(self, games: int | None) -> None:
        self.publish(games_checked=games)


def _value_at(data: Any, path: Path) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else data[key]
    return data
