"""The buttons and dialogs of a table."""

from typing import Any

import param
from panel.viewable import Children

from monopoly_panel.models.table import Table
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choices
from monopoly_panel.ui.components.dialog import Dialog
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.table.commands.base import Commands
from monopoly_panel.ui.table.commands.lookup import commands_for
from monopoly_panel.ui.views.view import PYTHON_ONLY, View, table_of


class Controls(View):
    """Plays a table: its buttons and dialogs. A lesson adds its words, and a replay its slider."""

    source = param.Parameter(constant=True, precedence=PYTHON_ONLY, doc="What it plays.")
    parts = Children()

    _esm = script("views/view.js", "shell/keys.js", "views/controls.js")

    def __init__(self, source: Any, *, commands: Commands | None = None, **params: Any) -> None:
        """The app gives `commands` that lead to its other screens, and places `beside` itself."""
        super().__init__(source, **params)
        self.commands = self.adopt(commands or commands_for(self.say, self.table))
        self._main = Choices(css_classes=["main" if commands else "large"])
        self._tools, self._banner = Choices(css_classes=["tools"]), Fragment()
        self.dialog = Dialog("overlay" if commands else "in-flow")
        self._passing = Fragment("over-board" if commands else "")
        self.beside = [*self.commands.cards, self._tools, self._banner, *self.commands.later_cards]
        self.parts = (
            [self._main, self._passing, self.dialog]
            if commands
            else [
                *self.commands.cards,
                self._banner,
                self._main,
                self._tools,
                *self.commands.later_cards,
                self._passing,
                self.dialog,
            ]
        )

    def _table_for(self, source: Any) -> Table:
        if type(table := table_of(source)) is Table:
            raise TypeError("Controls needs a table to play at, such as mp.play(game=game).")
        return table

    def press_space(self, position: int) -> None:
        self.commands.press_space(position)

    def press_player(self, seat: int) -> None:
        self.commands.press_player(seat)

    @follows("commands.sheet")
    def _draw_dialog(self) -> None:
        self.dialog.present(self.commands.sheet)

    @follows("commands.main", "commands.tools")
    def _draw_buttons(self) -> None:
        self._main.offer(filter(None, [self.commands.main]))
        self._tools.offer(self.commands.tools)

    @follows("commands.passing")
    def _draw_passing(self) -> None:
        self._passing.put(markup=self.commands.passing)

    @follows("commands.banner")
    def _draw_banner(self) -> None:
        self._banner.put(markup=markup.text(self.commands.banner, "banner warning"))
