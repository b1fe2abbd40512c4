"""The board editor."""

import io
import re
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.analysis.report import histogram
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.engine.fields import Field
from monopoly_panel.models.editor import BALANCE_GAMES, BoardEditor
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.boards import BUILT_IN, board_toml, built_in, warnings_for_code
from monopoly_panel.storage.mbd1 import write_code
from monopoly_panel.ui import markup
from monopoly_panel.ui.board.view import BoardView
from monopoly_panel.ui.parts.board_import import BoardImport
from monopoly_panel.ui.parts.choices import Choice, Choices
from monopoly_panel.ui.parts.widgets import (
    box,
    button,
    download,
    html,
    on_change,
    set_html,
    styled,
    typed_in,
)
from monopoly_panel.ui.screens.editor_forms import EditorForms
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit

DRAFT = "board draft"


class EditorScreen(Screen):
    def __init__(self, visit: Visit, board: Board | None = None) -> None:
        """With no board, it takes up the draft that this browser has kept."""
        super().__init__(visit)
        say = self.say
        self.editor = BoardEditor(board or visit.board)
        self._may_restore, self._built, self._refusal = board is None, None, ""
        self._forms = EditorForms(say, self.editor, self.request_refresh)
        self._pages: dict[str, Callable[[], list[Viewable]]] = {
            say("Spaces"): self._forms.space,
            say("Cards"): self._forms.cards,
            say("Money"): self._money_page,
            say("Open"): self._open_page,
            say("Share"): self._share_page,
            say("Balance"): self._balance_page,
        }
        self._tabs = styled(pn.widgets.RadioButtonGroup, options=list(self._pages))
        self._view = BoardView(say, self.editor.playable(), [], self._pick_space, every_space=True)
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
                box("panel", self._tabs, self._form, self._notes, self._actions),
            ),
        )
        self.follow(self.editor, "changed")
        self._has_draft = board is None
        on_change(self._tabs, self.request_refresh)

    @property
    def address(self) -> dict[str, str]:
        """A board given in code is what a reload opens, until it has been edited."""
        return {"editor": "1"} if self._has_draft else {}

    def refresh(self) -> None:
        say, editor, chosen = self.say, self.editor, self._forms.chosen
        if self._may_restore and self.visit.key:
            self._may_restore = False
            editor.restore(self.visit.remembered(DRAFT))
        if editor.revision or editor.can_undo:
            self.visit.remember(DRAFT, editor.to_text())
            self._has_draft = True
        if self._built != (wanted := (self._tabs.value, editor.revision, *chosen.values())):
            self._built, self._refusal = wanted, ""  # type: ignore[assignment]
            self._form.objects = self._pages[self._tabs.value]()
        problem = say.error(editor.problem) if editor.problem else ""
        set_html(self._problem, markup.text(problem or self._refusal, "banner warning"))
        self._view.draw(say, editor.board, [])
        if not problem:
            set_html(self._notes, self._notes_on(editor.playable()))
        self._view.put(marks={"spotlit": [chosen["position"]]})
        nothing = "" if editor.can_undo else say("There is nothing to undo.")
        play = Choice(say("Play this board"), self._play, problem, "primary")
        self._actions.offer([Choice(say("Undo"), editor.undo, nothing), play])

    def place(self) -> dict[str, Any]:
        return {"board": None} if self.editor.can_undo else {}

    def _notes_on(self, board: Board) -> str:
        say, tab, chosen = self.say, self._tabs.value, self._forms.chosen
        if tab == say("Cards"):
            return markup.text(
                say.card(board, board.deck(chosen["deck"])[chosen["card"]]), "story result"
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
        self._tabs.value = self.say("Spaces")
        self._forms.choose("position", position)

    def _money_page(self) -> list[Viewable]:
        percent = styled(
            pn.widgets.TextInput,
            "grow",
            label=self.say("Scale every sum to this percentage"),
            value="100",
        )

        def scale() -> None:
            try:
                self.editor.scale(Field(typed_in(percent).rstrip("% ")).whole(1, 1_000_000))
            except RefusalError as error:
                self._refuse(error)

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
        try:
            await self.editor.check_balance()
        except RefusalError as error:
            self._refuse(error)

    def _refuse(self, error: RefusalError) -> None:
        self._refusal = self.say.error(error)
        self.request_refresh()

    def _play(self) -> None:
        lobby = self.visit.lobby or Lobby(self.say)
        lobby.board = self.editor.playable()
        self.visit.go("lobby", lobby=lobby)
