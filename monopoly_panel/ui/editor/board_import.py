"""Custom Board Seed: a board from a pasted code or an uploaded file."""

from collections.abc import Callable
from functools import partial

import param
from panel.viewable import Viewable

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import MAX_BOARD_BYTES, board_from_text
from monopoly_panel.formats.files import decode
from monopoly_panel.messages import Message
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import (
    TextAreaInput,
    box,
    button,
    html,
    text_field,
    upload,
)
from monopoly_panel.ui.screen import Section
from monopoly_panel.ui.visit import Visit

# Up to this length it is read at once, so that a click on Start that follows it finds the board.
SHORT = 8000
READING = Message("The board is still being read.")
UNREADABLE = Message("The pasted code cannot be read. Mend it, or choose a board.")
Source = str | bytes  # a pasted text, or a file's content
LOBBY_CODE = "lobby-code"  # the note that has the text of the lobby's box


def forget_code(visit: Visit, note_name: str) -> None:
    visit.note(note_name).update(lambda _: {"text": ""})


class BoardImport(Section):
    """What a visitor gives is only ever read as a board, and never as a path."""

    code = param.String(doc="The text in the box. It is saved, for the next visit.")
    outcome = param.String(constant=True, doc="HTML that says how the last reading went.")
    problem = param.ClassSelector(
        class_=Message, constant=True, doc="Why the box's text is not the board, or None."
    )

    def __init__(
        self,
        visit: Visit,
        note_name: str,
        use: Callable[[Board], object],
        chosen: Callable[[], Board] | None = None,
    ) -> None:
        """A lobby says which board is `chosen`. There, a code is loaded as soon as it is pasted."""
        self._use, self._note, self._needs_click = use, visit.note(note_name), chosen is None
        self._source: Source = ""
        self._board: Board | None = None
        super().__init__(visit, code=str(self._note.data.get("text", "")))
        if chosen:
            self._read(self.code, lambda _: self.clear_unless(chosen()))

    def __panel__(self) -> Viewable:
        say = self.say
        code = text_field(
            self.param.code,
            TextAreaInput,
            label=say("Custom Board Seed"),
            placeholder="MBD1.…",
            max_length=MAX_BOARD_BYTES + 1,
        )
        load = button(say("Load board"), lambda: self._read(self.code))
        file = upload(say("Or a file with a code or a board"), MAX_BOARD_BYTES, self._read)
        return box("tight", code, load, file, html(self.param.outcome))

    def clear(self) -> None:
        self.code = ""
        self._read("")

    def clear_unless(self, board: Board) -> None:
        """The box never shows one board while another is played."""
        if self._board not in (None, board):
            self.clear()

    @param.depends("code", watch=True)
    def _take_code(self) -> None:
        text = self.code[: MAX_BOARD_BYTES + 1]
        self._note.update(lambda _: {"text": text})
        if not self._needs_click:
            self._read(self.code)

    def _read(self, source: Source, use: Callable[[Board], object] | None = None) -> None:
        self._source, self._board = source, None
        finish = partial(self._finish, source, use or self._use)
        if isinstance(source, str) and not source.strip():
            self.publish(outcome="", problem=None)
        elif len(source) <= SHORT:
            finish(_board_in(source))
        else:
            self.publish(outcome=markup.progress(self.say, self.say(READING)), problem=READING)
            self.page.compute(lambda: _board_in(source) if self._source is source else None, finish)

    def _finish(
        self, source: Source, use: Callable[[Board], object], result: Board | DataError | None
    ) -> None:
        if self._source is not source or result is None:
            return
        if isinstance(result, DataError):
            outcome = markup.text(self.say.error(result), "warning")
            self.publish(outcome=outcome, problem=UNREADABLE if isinstance(source, str) else None)
            return
        if isinstance(source, bytes):
            self.code = ""
        self._board, loaded = result, self.say("Loaded: {name}", name=result.name)
        self.publish(outcome=markup.text(loaded, "ready"), problem=None)
        use(result)


def _board_in(source: Source) -> Board | DataError:
    try:
        text = source if isinstance(source, str) else decode(source, MAX_BOARD_BYTES)
        return board_from_text(text)
    except DataError as error:
        return error
