"""A person's own boards. Each is stored as it was typed, even if it has mistakes."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import BoardError, DataError
from monopoly_panel.fields import StoredField
from monopoly_panel.formats import board_reader, files
from monopoly_panel.formats.board_reader import BOARD_KEYS, read_board
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.editing import EditedDocument
from monopoly_panel.storage.items import DAMAGED, Document, Items, Json, StaleError

MAX_UNTOUCHED = 5


@dataclass(frozen=True)
class Listed:
    id: str
    saved: float = 0
    name: str = ""
    colours: Sequence[str] = ()
    has_mistake: bool = False
    is_own: bool = True
    is_copy: bool = False
    is_damaged: bool = False


def typed_form(board: Board) -> Json:
    return board.to_dict(stories=True) | {"id": "custom", "look": board.look}


def draft_in(document: Document) -> Draft:
    """The draft that a document stores. Raises DataError."""
    draft, needed = Draft.stored_in(document), {*BOARD_KEYS} - {"version", "look"}
    if isinstance(draft.typed, dict) and needed <= draft.typed.keys():
        return draft
    return replace(draft, typed=playable_in(document).to_dict(stories=True))


def playable_in(document: Document) -> Board:
    """The last version that had no mistake. Raises DataError."""
    try:
        return read_board(StoredField(document.data.get("board") or document.data.get("typed")))
    except DataError:
        raise DataError(DAMAGED, source=document.id) from None


class EditedBoard(EditedDocument):
    _board: Board
    _problem_in: tuple[Json | None, BoardError | None] = None, None  # what was last checked

    @classmethod
    def of(cls, items: Items | None, board: Board, **draft: Any) -> Self:
        document = cls(items, Draft(typed_form(board), **draft))
        document._board = replace(board, id="custom")
        document._problem_in = document.draft.typed, None
        return document

    def checked(self) -> tuple[Board, BoardError | None]:
        """The last version that could be played, and the first mistake in this one."""
        if self._problem_in[0] is not (typed := self.draft.typed):
            try:
                self._board, self._problem_in = board_reader.Board.from_dict(typed), (typed, None)
            except BoardError as error:
                self._problem_in = typed, error
        return self._board, self._problem_in[1]

    def draft_in(self, stored: Document) -> Draft:
        draft, self._board = draft_in(stored), playable_in(stored)
        self._problem_in = None if "board" in stored.data else draft.typed, None
        return draft

    def contents(self) -> tuple[Json, Json]:
        board, problem = self.checked()
        colours = [space.colour for space in board.spaces]
        facts = {"name": board.name, "colours": colours, "has_mistake": bool(problem)}
        data, label = self.draft.stored(facts)
        return data | ({"board": board.to_dict(stories=True)} if problem else {}), label


def own_boards(boards: Items | None, deleted: bool = False) -> list[Listed]:
    """The newest first. There are none while the database is away."""
    with suppress(DatabaseAwayError):
        rows = boards.listed(deleted) if boards else []
        found = [Listed(row.id, row.saved, **row.label) for row in rows]
        return [replace(one, name=one.name or one.id) for one in found if one.is_own]
    return []


def keep(boards: Items, board: Board) -> None:
    """Add a board that was pasted or uploaded, unless it is there. Raises RefusalError."""
    board_id = hashlib.sha256(files.compact_json(typed_form(board))).hexdigest()[:16]
    with suppress(StaleError):
        boards.write(Document(board_id), *EditedBoard.of(None, board).contents())


def tidy(boards: Items) -> None:
    """Erase all but the newest few of the built-in boards that were opened and never edited."""
    with suppress(DatabaseAwayError):
        untouched = [row for row in boards.listed() if row.label.get("is_own") is False]
        for row in untouched[MAX_UNTOUCHED:]:
            boards.erase(row.id)
