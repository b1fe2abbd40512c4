"""The board editor."""

import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.drawing.report import histogram
from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.fields import Field
from monopoly_panel.formats.boards import BUILT_IN, board_toml, built_in, warnings_for_code
from monopoly_panel.formats.mbd1 import write_code
from monopoly_panel.models.editor import BALANCE_GAMES, BoardEditor
from monopoly_panel.models.table import bare_table
from monopoly_panel.storage.drafts import own_boards
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.download import Download, File, file_name
from monopoly_panel.ui.components.widgets import (
    box,
    button,
    html,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.editor.forms import CardForm, LookForm, MoneyForm, SpaceForm
from monopoly_panel.ui.editor.labels import mistake_words
from monopoly_panel.ui.editor.my_boards import MyBoards
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit


class EditorScreen(Screen):
    def __init__(self, visit: Visit, board: Board | None = None, board_id: str = "") -> None:
        """With neither, it opens the board that was edited last."""
        super().__init__(visit)
        say, shelf = self.say, visit.library.boards if visit.library else None
        self.editor = BoardEditor(board or visit.board, shelf)
        self._is_given, self._wanted = board is not None, board_id
        self._open_last_board()
        self._spaces, self._money = SpaceForm(say, self.editor), MoneyForm(say, self.editor)
        self._import = self.adopt(BoardImport(visit, "editor-code", self._take_in))
        self._mine = shelf and self.adopt(MyBoards(visit, shelf, self.editor, self._edit))
        self._pages: dict[str, Callable[[], list[Viewable]]] = {
            say("Spaces"): self._spaces.draw,
            say("Cards"): CardForm(say, self.editor).draw,
            say("Money"): self._money_page,
            say("Look"): LookForm(say, self.editor).draw,
            say("Open"): self._open_page,
            say("Share"): self._share_page,
            say("Balance"): self._balance_page,
        }
        self.tabs = styled(pn.widgets.RadioButtonGroup, options=list(self._pages))
        self._table = bare_table(self.editor.board)
        self._view = self.adopt(
            BoardView(self._table, language=say.code, margin=0, clickable=range(SIZE))
        )
        self._view.on_click(self._pick_space)
        self._form, self._problem, self._notes, self._actions = (
            box(""),
            html(classes="pinned"),
            html(),
            Choices(),
        )
        self.layout = box(
            "page",
            self.heading(say("Board editor")),
            self._problem,
            box(
                "columns",
                self._view,
                box("panel", self.tabs, self._form, self._notes, self._actions),
            ),
        )

    @follows("visit.key", on_init=False)
    def _open_last_board(self) -> None:
        """Also once a notebook's browser has said hello, which may bring a draft of version 1.0."""
        if (library := self.visit.library) and not (self._is_given or self.editor.board_id):
            own = [it.id for it in own_boards(library.boards)]
            wanted = (self._wanted, library.last_opened("board"), *own[:1])
            kept = library.boards.ids()
            if board_id := next((it for it in wanted if it in kept), ""):
                with self.showing_refusal():
                    self.editor.open(board_id)

    @follows("editor.board_id")
    def _name_the_board(self) -> None:
        """A board given in code is what a reload opens, until it has been edited."""
        board_id = self.editor.board_id
        self._is_given &= not board_id
        self.publish(address={} if self._is_given else {"editor": board_id or "1"})
        if board_id and self.visit.library:
            self.visit.library.note_opened("board", board_id)

    @follows("visit.pulse", on_init=False)
    def _follow_other_tabs(self) -> None:
        self.editor.follow()

    @follows("editor.news", on_init=False)
    def _tell_news(self) -> None:
        self.visit.tell(self.editor.news and self.editor.news[1])

    @follows("tabs.value", "editor.revision", on_init=False)
    def _forget_refusal(self) -> None:
        self.publish(refusal=None)

    @follows("tabs.value", "editor.revision", "editor.position", "editor.deck", "editor.card")
    def _draw_form(self) -> None:
        if (parts := self._pages[self.tabs.value]()) != self._form.objects:
            self._form.objects = parts

    @follows("editor.board", "editor.position")
    def _draw_board(self) -> None:
        self._table.publish(board=self.editor.board)
        self._spaces.draw_names()
        self._view.highlight = [self.editor.position]

    @follows(
        *("tabs.value", "editor.board", "editor.problem", "editor.deck", "editor.card"),
        *("editor.balance", "editor.games_checked"),
    )
    def _draw_notes(self) -> None:
        if not self.editor.problem:
            set_html(self._notes, self._notes_on(self.editor.board))

    @follows("editor.problem", "editor.can_undo", "editor.can_redo", "refusal")
    def _draw_buttons(self) -> None:
        say, editor = self.say, self.editor
        problem = mistake_words(say, editor, editor.problem) if editor.problem else ""
        set_html(self._problem, markup.text(problem or say.reason(self.refusal), "banner warning"))
        no_undo = "" if editor.can_undo else say("There is nothing to undo.")
        no_redo = "" if editor.can_redo else say("There is nothing to redo.")
        undo = Choice(say("Undo"), partial(self._attempt, editor.undo), no_undo, repeats=True)
        redo = Choice(say("Redo"), partial(self._attempt, editor.redo), no_redo, repeats=True)
        play = Choice(say("Play this board"), self._play, problem, "primary")
        self._actions.offer([undo, redo, play])

    def place(self) -> dict[str, Any]:
        return {} if self._is_given else {"board": None, "board_id": self.editor.board_id}

    def _attempt(self, change: Callable[..., object], *arguments: object) -> None:
        with self.showing_refusal():
            change(*arguments)

    def _edit(self, board_id: str) -> None:
        with self.showing_refusal():
            self.editor.open(board_id)
            self.tabs.value = self.say("Spaces")

    def _take_in(self, board: Board) -> None:
        self._attempt(self.editor.start_from, board, True)

    def _notes_on(self, board: Board) -> str:
        say, tab, editor = self.say, self.tabs.value, self.editor
        if tab == say("Cards"):
            card = say.card(board, board.deck(editor.deck)[editor.card])
            wrong = say("The card's text names another sum than the one that it uses.")
            return markup.text(card, "story result") + markup.text(
                wrong * editor.contradicts_itself, "warning"
            )
        if tab == say("Share"):
            warnings = [say(warning) for warning in warnings_for_code(board)]
            return markup.render("code", say, code=write_code(board), warnings=warnings)
        return self._balance_notes(board) if tab == say("Balance") else ""

    def _balance_notes(self, board: Board) -> str:
        result, done = self.editor.balance, self.editor.games_checked
        if result is None:
            return markup.progress(self.say, self.say("Check the balance"), done, BALANCE_GAMES)
        step, counts = histogram(result.lengths)
        groups = [
            (board.spaces[min(group)], *wins)
            for group, wins in zip(board.groups, result.group_wins, strict=True)
        ]
        median = round(statistics.median(result.lengths))
        return markup.render(
            "balance",
            self.say,
            result=result,
            median=median,
            step=step,
            counts=counts,
            groups=groups,
        )

    def _pick_space(self, position: int) -> None:
        self.tabs.value = self.say("Spaces")
        self.editor.position = position

    def _money_page(self) -> list[Viewable]:
        percent = styled(
            pn.widgets.TextInput,
            "grow",
            label=self.say("Scale every sum to this percentage"),
            value="100",
        )

        def scale() -> None:
            with self.showing_refusal():
                self.editor.scale(Field(typed_in(percent).rstrip("% ")).whole(1, 1_000_000))

        return [*self._money.draw(), box("inline", percent, button(self.say("Scale"), scale))]

    def _open_page(self) -> list[Viewable]:
        boards = [
            Choice(self.say.known(it.name), partial(self._attempt, self.editor.start_from, it))
            for it in map(built_in, BUILT_IN)
        ]
        lead = html(markup.text(self.say("Start from another board. Undo brings yours back.")))
        others: list[Viewable] = [lead, Choices(boards), self._import.layout]
        if not self._mine:
            return others
        self._mine.refresh()
        return [html(markup.text(self.say("My boards"), tag="h2")), self._mine.layout, *others]

    def _share_page(self) -> list[Viewable]:
        def file(suffix: str, write: Callable[[Board], str]) -> File:
            return file_name(self.editor.board.name, suffix), write(self.editor.board).encode()

        if self.editor.problem:
            return []
        toml = Download(self.say("Download as TOML"), partial(file, ".toml", board_toml))
        code = Download(self.say("Download as a code"), partial(file, ".mbdseed.txt", write_code))
        return [box("pair", toml, code)]

    def _balance_page(self) -> list[Viewable]:
        lead = self.say("Four bots play {count} games on this board.", count=BALANCE_GAMES)
        return [html(markup.text(lead)), button(self.say("Check the balance"), self._check_balance)]

    async def _check_balance(self) -> None:
        with self.showing_refusal():
            await self.editor.check_balance()

    def _play(self) -> None:
        editor, lobby = self.editor, self.visit.lobby
        lobby.keep()
        lobby.model.choose(board=editor.playable(), own_board=editor.board_id * editor.is_own)
        self.visit.go("lobby")
