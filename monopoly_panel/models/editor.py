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
from monopoly_panel.engine.board import DECKS, Board
from monopoly_panel.engine.board_reader import CARD_ACTIONS, MOST_CARDS
from monopoly_panel.engine.errors import BoardError, RefusalError
from monopoly_panel.engine.messages import Message
from monopoly_panel.models.model import Model
from monopoly_panel.storage.boards import load_board

Path = tuple[str | int, ...]
MOST_UNDOS = 200
MOST_TYPED = 2000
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

    board = param.ClassSelector(class_=Board, default=load_board(), instantiate=False)
    changed = param.Event()

    def __init__(self, board: Board) -> None:
        super().__init__(board=board)
        self.data: dict[str, Any] = board.to_dict(stories=True) | {"id": "custom"}
        self.problem: BoardError | None = None
        self.revision = 0  # counts the changes that did not come from typing in a field
        self.games_checked: int | None = None
        self.balance: Result | None = None
        self._past: deque[dict[str, Any]] = deque(maxlen=MOST_UNDOS)
        self._last_path: Path | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def get(self, path: Path) -> Any:
        value: Any = self.data
        for key in path:
            value = value.get(key) if isinstance(value, dict) else value[key]
        return value

    def set(self, path: Path, value: Any) -> None:
        """A run of typing in one field is one step to undo."""
        if value == self.get(path):
            return
        if path != self._last_path:
            self._past.append(copy.deepcopy(self.data))
        self.get(path[:-1])[path[-1]] = value[:MOST_TYPED] if isinstance(value, str) else value
        self._check(path)

    def _replace(self, data: dict[str, Any]) -> None:
        self._past.append(self.data)
        self.data, self.revision = data, self.revision + 1
        self._check()

    def undo(self) -> None:
        if self._past:
            self.data, self.revision = self._past.pop(), self.revision + 1
            self._check()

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
        elif index < MOST_CARDS:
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
            raise self.problem
        return self.board

    def _check(self, path: Path | None = None) -> None:
        self._last_path, self.balance = path, None
        try:
            self.board, self.problem = Board.from_dict(self.data), None
        except BoardError as error:
            self.problem = error
        self.param.trigger("changed")

    def to_text(self) -> str:
        """Everything, mistakes included, for the browser to keep."""
        kept = {"version": 1, "typed": self.data, "board": self.board.to_dict(stories=True)}
        return json.dumps(kept, ensure_ascii=False)

    def restore(self, text: str) -> None:
        """Take up what `to_text` gave. Anything else is ignored."""
        try:
            kept = json.loads(text)
            board = Board.from_dict(kept["board"])
            typed = dict(kept["typed"])
        except (ValueError, TypeError, KeyError, RecursionError):
            return
        self.board = board
        self._replace(typed if typed.keys() == self.data.keys() else board.to_dict(stories=True))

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
            self.balance = result if board is self.board else None
        finally:
            _BALANCE_CHECKS.release()
            self._show_progress(None)

    def _show_progress(self, games: int | None) -> None:
        self.games_checked = games
        self.param.trigger("changed")
