"""Custom Board Seed: a board from a pasted code or an uploaded file."""

from collections.abc import Callable
from typing import Any

import panel as pn

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import MAX_BOARD_BYTES, board_from_text
from monopoly_panel.formats.files import decode
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import (
    box,
    button,
    html,
    set_html,
    styled,
    typed_in,
    upload,
)


class BoardImport:
    """What a visitor gives is only ever read as a board, and never as a path."""

    def __init__(self, say: Language, use: Callable[[Board], None]) -> None:
        self._say, self._use = say, use
        self._code = styled(
            pn.widgets.TextAreaInput,
            label=say("Custom Board Seed"),
            placeholder="MBD1.…",
            max_length=MAX_BOARD_BYTES + 1,
        )
        self._outcome = html()
        load = button(say("Load board"), lambda: self._read(lambda: typed_in(self._code)))
        file = upload(say("Or a file with a code or a board"), self._read_file)
        self.layout = box("tight", self._code, load, file, self._outcome)

    def _read_file(self, content: Any) -> None:
        self._read(lambda: decode(content, MAX_BOARD_BYTES))

    def _read(self, text: Callable[[], str]) -> None:
        try:
            board = board_from_text(text())
        except DataError as error:
            set_html(self._outcome, markup.text(self._say.error(error), "warning"))
        else:
            set_html(
                self._outcome, markup.text(self._say("Loaded: {name}", name=board.name), "ready")
            )
            self._use(board)
