"""The board editor."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.storage.board_drafts import own_boards
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.items import ID
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.editor.board_import import LOBBY_CODE, forget_code
from monopoly_panel.ui.editor.forms import CardForm, LookForm, MoneyForm, SpaceForm
from monopoly_panel.ui.editor.labels import mistake_words
from monopoly_panel.ui.editor.tools import BalanceTab, OpenTab, ShareTab
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.tabs import Tabs
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


async def load_board_draft(_visit: Visit, address: Address, _progress: Progress) -> Place:
    is_id = re.fullmatch(ID, address["editor"])
    return Place("editor", {"board_id": address["editor"]} if is_id else {})


class EditorScreen(Screen):
    editor = param.ClassSelector(class_=BoardEditor, allow_None=NoNone, doc="The board's model.")
    tabs = param.ClassSelector(class_=Tabs, allow_None=NoNone, doc="The forms beside the board.")

    def __init__(self, visit: Visit, board: Board | None = None, board_id: str = "") -> None:
        """With neither, it opens the board that was edited last."""
        editor = BoardEditor(board or visit.board, visit.library.boards if visit.library else None)
        super().__init__(visit, editor=editor)
        self._is_given, self._wanted_id = board is not None, board_id
        self._open_last_board()
        say, self._spaces = self.say, SpaceForm(self, editor)
        self.tabs = Tabs(
            {
                say("Spaces"): self._spaces,
                say("Cards"): CardForm(self, editor),
                say("Money"): MoneyForm(self, editor),
                say("Look"): LookForm(self, editor),
                say("Open"): OpenTab(self, editor, self._edit),
                say("Share"): ShareTab(self, editor),
                say("Balance"): BalanceTab(self, editor),
            }
        )

    def __panel__(self) -> Viewable:
        board = BoardView(
            self.editor.param.board,
            in_app=True,
            language=self.say.code,
            clickable=range(SIZE),
            highlight=self.editor.param.position,
        )
        board.on_click(self._pick_space)
        form = box("panel", self.tabs, Choices(self._buttons))
        return box(
            "page",
            self.heading(self.say("Board editor")),
            html(self._warning, "pinned"),
            box("columns", board, form),
        )

    @param.depends("editor.document_id")
    def address(self) -> dict[str, str]:
        return {} if self._is_given else {"editor": self.editor.document_id or "1"}

    def arguments(self) -> dict[str, Any]:
        return {} if self._is_given else {"board": None, "board_id": self.editor.document_id}

    def poll(self) -> None:
        # A notebook's browser says hello late, and may bring a board that version 1.0 kept there.
        if self._visitor != self.visit.key:
            self._open_last_board()
        self.editor.sync()
        self.tabs.section.poll()

    def _open_last_board(self) -> None:
        self._visitor, library = self.visit.key, self.visit.library
        if library and not (self._is_given or self.editor.document_id):
            newest = [board.id for board in own_boards(library.boards)[:1]]
            wanted, saved = (self._wanted_id, library.last_opened("board")), list[str]()
            with suppress(DatabaseAwayError):
                saved = library.boards.ids()
            if found := [board_id for board_id in (*wanted, *newest) if board_id in saved]:
                self.attempt(self.editor.open, found[0])

    @param.depends("editor.document_id", watch=True)
    def _note_open_board(self) -> None:
        """A board given in code is what a reload opens, until it has been edited."""
        if self.editor.document_id and self.visit.library:
            self._is_given = False
            self.visit.library.note_opened("board", self.editor.document_id)

    @param.depends("editor.news", watch=True)
    def _tell_news(self) -> None:
        self.visit.tell(self.editor.news[1] if self.editor.news else None)

    @param.depends("tabs.label", "editor.revision", watch=True)
    def _forget_refusal(self) -> None:
        self.refusal = None

    def _mistake(self) -> str:
        problem = self.editor.problem
        return mistake_words(self.say, self.editor, problem) if problem else ""

    @param.depends("editor.problem", "refusal")
    def _warning(self) -> str:
        return markup.text(self._mistake() or self.say.reason(self.refusal), "banner warning")

    @param.depends("editor.problem", "editor.can_undo", "editor.can_redo")
    def _buttons(self) -> list[Choice]:
        say, editor = self.say, self.editor
        no_undo = "" if editor.can_undo else say("There is nothing to undo.")
        no_redo = "" if editor.can_redo else say("There is nothing to redo.")
        return [
            Choice(say("Undo"), partial(self.attempt, editor.undo), no_undo, repeats=True),
            Choice(say("Redo"), partial(self.attempt, editor.redo), no_redo, repeats=True),
            Choice(say("Play this board"), self._play, self._mistake(), "primary"),
        ]

    def _edit(self, board_id: str) -> None:
        if self.attempt(self.editor.open, board_id):
            self.tabs.select(self._spaces)

    def _pick_space(self, position: int) -> None:
        self.editor.position = position
        self.tabs.select(self._spaces)

    def _play(self) -> None:
        editor, lobby = self.editor, self.visit.lobby.renew(self.say)
        lobby.use_board(editor.playable(), own_board=editor.document_id if editor.is_own else "")
        forget_code(self.visit, LOBBY_CODE)
        self.visit.go("lobby")
