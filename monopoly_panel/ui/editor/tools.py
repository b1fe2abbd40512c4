"""The editor's tabs for the board as a whole: Open, Share and Balance."""

import statistics
from collections.abc import Callable
from functools import partial
from io import BytesIO

import param
from panel.viewable import Viewable

from monopoly_panel.drawing.report import histogram
from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import BUILT_IN, board_toml, built_in, warnings_for_code
from monopoly_panel.formats.mbd1 import write_code
from monopoly_panel.models.editor import BALANCE_GAMES, BoardEditor
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import FileDownload, box, button, file_name, html
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.editor.forms import EditorTab
from monopoly_panel.ui.editor.my_boards import MyBoards
from monopoly_panel.ui.screen import Screen


class OpenTab(EditorTab):
    def __init__(self, screen: Screen, editor: BoardEditor, edit: Callable[[str], None]) -> None:
        """`edit` opens one of the visitor's own boards."""
        super().__init__(screen, editor)
        library = self.visit.library
        self._my_boards = library and MyBoards(self.visit, library.boards, editor, edit)

    def __panel__(self) -> Viewable:
        say, start_from = self.say, partial(self.screen.attempt, self.editor.start_from)
        title = html(markup.text(say("My boards"), tag="h2"))
        boards = map(built_in, BUILT_IN)
        return box(
            "",
            *([title, self._my_boards] if self._my_boards else []),
            html(markup.text(say("Start from another board. Undo brings yours back."))),
            Choices(
                [Choice(say.known(board.name), partial(start_from, board)) for board in boards]
            ),
            BoardImport(self.visit, "editor-code", lambda board: start_from(board, True)),
        )

    def poll(self) -> None:
        if self._my_boards:
            self._my_boards.poll()


class ShareTab(EditorTab):
    def __panel__(self) -> Viewable:
        toml = self._download(self.say("Download as TOML"), ".toml", board_toml)
        code = self._download(self.say("Download as a code"), ".mbdseed.txt", write_code)
        is_playable = self.editor.param.problem.rx.is_(None)
        return box("", box("pair", toml, code), html(self._code), visible=is_playable)

    def _download(self, label: str, suffix: str, write: Callable[[Board], str]) -> Viewable:
        editor = self.editor
        return FileDownload(
            "download",
            label=label,
            filename=param.bind(lambda board: file_name(board.name, suffix), editor.param.board),
            callback=lambda: BytesIO(write(editor.board).encode()),
        )

    @param.depends("editor.board")
    def _code(self) -> str:
        board = self.editor.board
        warnings = [*map(self.say, warnings_for_code(board))]
        return markup.render("code", self.say, code=write_code(board), warnings=warnings)


class BalanceTab(EditorTab):
    def __panel__(self) -> Viewable:
        lead = self.say("Four bots play {count} games on this board.", count=BALANCE_GAMES)
        check = button(self.say("Check the balance"), self._check)
        return box("", html(markup.text(lead)), check, html(self._report))

    def _check(self) -> None:
        check = partial(self.editor.check_balance, self.page.run)
        self.screen.refusal = None
        self.page.compute(check, refused=self.screen.refuse)

    @param.depends("editor.balance", "editor.games_checked")
    def _report(self) -> str:
        say, board, result = self.say, self.editor.board, self.editor.balance
        if result is None:
            done = self.editor.games_checked
            return markup.progress(say, say("Check the balance"), done, BALANCE_GAMES)
        step, counts = histogram(result.lengths)
        groups = [
            (board.spaces[min(group)], *wins)
            for group, wins in zip(board.groups, result.group_wins, strict=True)
        ]
        median = round(statistics.median(result.lengths))
        return markup.render(
            "balance", say, result=result, median=median, step=step, counts=counts, groups=groups
        )
