"""The board editor."""

import io
import re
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
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.models.table import bare_table
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.choices import Choice, Choices
from monopoly_panel.ui.components.widgets import (
    box,
    button,
    download,
    html,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.editor.board_import import BoardImport
from monopoly_panel.ui.editor.forms import EditorForms
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.views.board import BoardView
from monopoly_panel.ui.visit import Visit

DRAFT = "board draft"
# A board given in code is what a reload opens, until it has been edited.
IN_USE = {"editor": "1"}


class EditorScreen(Screen):
    def __init__(self, visit: Visit, board: Board | None = None) -> None:
        """With no board, it takes up the draft that this browser has kept."""
        super().__init__(visit, address={} if board else IN_USE)
        say = self.say
        self.editor = BoardEditor(board or visit.board)
        self._may_restore = board is None
        self._forms = EditorForms(say, self.editor)
        self._pages: dict[str, Callable[[], list[Viewable]]] = {
            say("Spaces"): self._forms.space,
            say("Cards"): self._forms.cards,
            say("Money"): self._money_page,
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

    @follows("visit.key")
    def _take_up_draft(self) -> None:
        if self._may_restore and self.visit.key:
            self._may_restore = False
            self.editor.restore(self.visit.remembered(DRAFT))

    @follows("editor.data", on_init=False)
    def _keep_draft(self) -> None:
        self.visit.remember(DRAFT, self.editor.to_text())
        self.publish(address=IN_USE)

    @follows("tabs.value", "editor.revision", "editor.position", "editor.deck", "editor.card")
    def _draw_form(self) -> None:
        self.publish(refusal=None)
        self._form.objects = self._pages[self.tabs.value]()

    @follows("editor.board", "editor.position")
    def _draw_board(self) -> None:
        self._table.publish(board=self.editor.board)
        self._view.highlight = [self.editor.position]

    @follows(
        *("tabs.value", "editor.board", "editor.problem", "editor.deck", "editor.card"),
        *("editor.balance", "editor.games_checked"),
    )
    def _draw_notes(self) -> None:
        if not self.editor.problem:
            set_html(self._notes, self._notes_on(self.editor.board))

    @follows("editor.problem", "editor.can_undo", "refusal")
    def _draw_buttons(self) -> None:
        say, editor = self.say, self.editor
        problem = say.reason(editor.problem)
        set_html(self._problem, markup.text(problem or say.reason(self.refusal), "banner warning"))
        nothing = "" if editor.can_undo else say("There is nothing to undo.")
        play = Choice(say("Play this board"), self._play, problem, "primary")
        self._actions.offer([Choice(say("Undo"), editor.undo, nothing), play])

    def place(self) -> dict[str, Any]:
        return {"board": None} if self.editor.can_undo else {}

    def _notes_on(self, board: Board) -> str:
        say, tab, editor = self.say, self.tabs.value, self.editor
        if tab == say("Cards"):
            return markup.text(
                say.card(board, board.deck(editor.deck)[editor.card]), "story result"
            )
        if tab == say("Share"):
            warnings = [say(warning) for warning in warnings_for_code(board)]
            return markup.render("code", say, code=write_code(board), warnings=warnings)
        return self._balance_notes(board) if tab == say("Balance") else ""

    def _balance_notes(self, board: Board) -> str:
        result, done = self.editor.balance, self.editor.games_checked
        if result is None:
            return markup.render("progress", self.say, done=done, total=BALANCE_GAMES)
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

        return [*self._forms.money(), box("inline", percent, button(self.say("Scale"), scale))]

    def _open_page(self) -> list[Viewable]:
        boards = [
            Choice(self.say.known(it.name), partial(self.editor.start_from, it))
            for it in map(built_in, BUILT_IN)
        ]
        lead = html(markup.text(self.say("Start from another board. Undo brings yours back.")))
        return [lead, Choices(boards), BoardImport(self.say, self.editor.start_from).layout]

    def _share_page(self) -> list[Viewable]:
        def content(write: Callable[[Board], str]) -> Callable[[], Any]:
            return lambda: io.BytesIO(write(self.editor.playable()).encode())

        if self.editor.problem:
            return []
        name = re.sub(r'[\s\\/:*?"<>|.]+', "-", self.editor.playable().name).strip("-") or "board"
        toml = download(self.say("Download as TOML"), f"{name}.toml", content(board_toml))
        code = download(self.say("Download as a code"), f"{name}.mbdseed.txt", content(write_code))
        return [box("pair", toml, code)]

    def _balance_page(self) -> list[Viewable]:
        lead = self.say("Four bots play {count} games on this board.", count=BALANCE_GAMES)
        return [html(markup.text(lead)), button(self.say("Check the balance"), self._check_balance)]

    async def _check_balance(self) -> None:
        with self.showing_refusal():
            await self.editor.check_balance()

    def _play(self) -> None:
        lobby = self.visit.lobby or Lobby(self.say)
        lobby.board = self.editor.playable()
        self.visit.go("lobby", lobby=lobby)
