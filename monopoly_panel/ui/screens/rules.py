"""How to Play."""

import panel as pn

from monopoly_panel.engine.settings import Settings
from monopoly_panel.storage.boards import BUILT_IN, built_in
from monopoly_panel.text.rulebook import rulebook
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.widgets import box, html, set_html, styled
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit


class HowToPlay(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        say = self.say
        boards = {say.known(built_in(board).name): board for board in BUILT_IN}
        self._board = styled(pn.widgets.Select, label=say("With the figures of"), options=boards)
        self._sections = html(classes="panel")
        self.layout = box("page", self.heading(say("How to Play")), self._board, self._sections)
        self.follow(self._board, "value")

    def refresh(self) -> None:
        sections = rulebook(self.say, built_in(self._board.value), Settings())
        set_html(self._sections, render("rules", self.say, sections=sections, first=1, tag="h2"))
