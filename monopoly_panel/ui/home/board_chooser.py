"""Choose Board Theme, for the offline lobby and for a room's host."""

import param
from panel.viewable import Viewable
from param.parameters import NoNone

from monopoly_panel.drawing.palette import grid_cell
from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.formats.mbd1 import code_among
from monopoly_panel.messages import Message
from monopoly_panel.models.game_choices import GameChoices
from monopoly_panel.storage import board_drafts
from monopoly_panel.storage.board_drafts import own_boards, playable_in
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import html, look_tiles
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.editor.my_boards import titles
from monopoly_panel.ui.screen import Section, card
from monopoly_panel.ui.visit import Visit

PASTED = "pasted"
HAS_MISTAKE = Message(
    "That board has a mistake in the editor. This is its last version that can be played."
)


class BoardChooser(Section):
    choices = param.ClassSelector(
        class_=GameChoices, allow_None=NoNone, doc="Its board is chosen here."
    )

    def __init__(self, visit: Visit, choices: GameChoices, note_name: str) -> None:
        """A pasted code is saved under `note_name`."""
        super().__init__(visit, choices=choices)
        self._boards = visit.library.boards if visit.library else None
        self._tiles = look_tiles(self._pick_tile, BUILT_IN)
        if choices.own_board:  # which may have been edited since
            self._use_own_board(choices.own_board)
        self._pasted = BoardImport(visit, note_name, self._use_pasted, lambda: choices.board)
        choices.code_problem = self._pasted.param.problem
        param.bind(self._pasted.clear_unless, choices.param.board, watch=True)
        self.poll()

    def __panel__(self) -> Viewable:
        return card(self.say("Choose Board Theme"), self._tiles, html(self._preview), self._pasted)

    @param.depends("choices.board")
    def _preview(self) -> str:
        return markup.render("preview", self.say, board=self.choices.board, cell=grid_cell)

    @param.depends("choices.board", "choices.own_board", "choices.custom_board", watch=True)
    def poll(self) -> None:
        say, choices = self.say, self.choices
        own = [board for board in own_boards(self._boards) if not board.is_damaged]
        tiles = {say.known(built_in(name).name): name for name in BUILT_IN}
        tiles |= {
            f"✎ {title}": board.id for board, title in zip(own, titles(say, own), strict=True)
        }
        chosen = choices.own_board if choices.own_board in tiles.values() else ""
        is_custom = choices.board == choices.custom_board
        if choices.custom_board and not (chosen and is_custom):
            tiles[say("Your board")] = PASTED
        self._tiles.offer(tiles, chosen or (PASTED if is_custom else choices.board.id))

    def _use_pasted(self, board: Board) -> None:
        """A code or a file is kept at once. A board that is being typed changes at each key."""
        if not self._pasted.code or code_among(self._pasted.code):
            self._keep(board)
        self.choices.use_board(board)

    def _keep(self, board: Board) -> None:
        try:
            if self._boards:
                board_drafts.keep(self._boards, board)
        except RefusalError as error:
            self.visit.tell(Message("This is not saved. {why}", why=error.reason))

    def _pick_tile(self, board_id: str) -> None:
        choices = self.choices
        if self._pasted.code and not self._pasted.problem and choices.custom_board:
            self._keep(choices.custom_board)
        if board_id in BUILT_IN:
            choices.use_board(built_in(board_id))
        elif board_id == PASTED:
            choices.use_board(choices.custom_board or choices.board)
        else:
            self._use_own_board(board_id)
        self._pasted.clear()

    def _use_own_board(self, board_id: str) -> None:
        visit, choices = self.visit, self.choices
        if self._boards is None:
            return
        try:
            saved = self._boards.read(board_id)
            board = playable_in(saved) if saved.revision else choices.board
        except RefusalError as error:
            visit.tell(error.reason)
        else:
            choices.use_board(board, board_id if saved.revision else "")
            if saved.label.get("has_mistake"):
                visit.tell(HAS_MISTAKE)
