"""Custom Board Seed: a board from a pasted code or an uploaded file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import panel as pn

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import DataError
from monopoly_panel.formats.boards import MAX_BOARD_BYTES, board_from_text
from monopoly_panel.formats.files import decode
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, shown
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.upload import Upload
from monopoly_panel.ui.components.widgets import (
    box,
    button,
    html,
    on_change,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.follower import Follower
from monopoly_panel.ui.visit import Visit

# Up to this length it is read at once, so that a click on Start that follows it finds the board.
SHORT = 8000
READING = Message("The board is still being read.")
UNREAD = Message("The pasted code cannot be read. Mend it, or choose a board.")
Given = str | bytes


class BoardImport(Follower, Model):
    """What a visitor gives is only ever read as a board, and never as a path."""

    problem: Message | None = shown("Why the box's text is not the board, or None.")

    def __init__(
        self,
        visit: Visit,
        note_name: str,
        use: Callable[[Board], object],
        chosen: Callable[[], Board] | None = None,
    ) -> None:
        """A lobby says which board is `chosen`. There, a code needs no click to count."""
        super().__init__()
        say = self._say = visit.say
        self._use, self._note = use, visit.note(note_name)
        self._given: Given = ""
        self._board: Board | None = None
        text = str(self._note.data.get("text", ""))
        self._code = styled(
            pn.widgets.TextAreaInput,
            label=say("Custom Board Seed"),
            placeholder="MBD1.…",
            max_length=MAX_BOARD_BYTES + 1,
            value=text,
        )
        self._outcome = html()
        on_change(self._code, self._keep, "value_input")
        if chosen:
            on_change(self._code, self._read, "value_input")
            self._read(text, lambda _: self.clear_unless(chosen()))
        load = button(say("Load board"), lambda: self._read(typed_in(self._code)))
        file = Upload(say, say("Or a file with a code or a board"), MAX_BOARD_BYTES, self._read)
        self.layout = box("tight", self._code, load, file, self._outcome)

    def clear(self) -> None:
        self._code.param.update(value=typed_in(self._code))  # or else the browser hears no change
        self._code.param.update(value="", value_input="")
        self._read("")

    def clear_unless(self, board: Board) -> None:
        """The box never shows one board while another is played."""
        if self._board not in (None, board):
            self.clear()

    def _keep(self, text: str) -> None:
        with suppress(OSError):
            self._note.update(lambda _: {"text": text[: MAX_BOARD_BYTES + 1]})

    def _read(self, given: Given, use: Callable[[Board], object] | None = None) -> None:
        self._given, self._board = given, None
        finish = partial(self._finish, given, use or self._use)
        if given == "" or (isinstance(given, str) and given.isspace()):
            self._show("", None)
        elif len(given) <= SHORT:
            finish(_board_in(given))
        else:
            self._show(markup.progress(self._say, self._say(READING)), READING)
            self.compute(lambda: _board_in(given) if self._given is given else None, finish)

    def _finish(
        self, given: Given, use: Callable[[Board], object], found: Board | DataError | None
    ) -> None:
        if self._given is not given or found is None:
            return
        if isinstance(found, DataError):
            problem = UNREAD if isinstance(given, str) else None
            self._show(markup.text(self._say.error(found), "warning"), problem)
            return
        if isinstance(given, bytes):
            self.clear()
        self._board = found
        self._show(markup.text(self._say("Loaded: {name}", name=found.name), "ready"), None)
        use(found)

    def _show(self, outcome: str, problem: Message | None) -> None:
        set_html(self._outcome, outcome)
        self.publish(problem=problem)


def _board_in(given: Given) -> Board | DataError:
    try:
        return board_from_text(given if isinstance(given, str) else decode(given, MAX_BOARD_BYTES))
    except DataError as error:
        return error
