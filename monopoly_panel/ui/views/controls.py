"""The buttons and dialogs of a table."""

from typing import Any

import param
from bokeh.document import Document
from panel.viewable import Children

from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.hosting.lookup import page_for
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.table.controls import TableControls
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.standalone import standalone_parts
from monopoly_panel.ui.views.view import View, driver_of


class Controls(View):
    """Plays a table: its buttons and dialogs. A lesson adds its words, and a replay its slider."""

    source = param.ClassSelector(class_=object, constant=True, precedence=-1, doc="What it plays.")
    pieces = Children(doc="The buttons, the cards and the dialog, from top to bottom.")

    _esm = script("views/view.js", "shell/keys.js", "views/controls.js")

    def __init__(self, source: Any, *, table: TableControls | None = None, **params: Any) -> None:
        """The app gives its own `table` controls, and puts some of them beside the board."""
        super().__init__(source, in_app=table is not None, **params)
        if table:
            self._table, self.pieces = table, table.over_the_board()
        else:
            context = DialogContext(self.say, self.model, Page())
            self._table = TableControls(context, standalone_parts(context))
            self.pieces = self._table.in_a_column()

    def _driver_for(self, source: Any) -> Driver:
        return driver_of(source)

    def shown_on(self, document: Document, has_comm: bool) -> tuple[Callback, None]:
        if not self._in_app:
            self._table.context.page = page_for(document, has_comm)
        return super().shown_on(document, has_comm)

    def _subscribe(self, page: Page) -> Callback:
        stops = super()._subscribe(page), self._table.subscribe(page.run)
        return lambda: [stop() for stop in stops]

    def press_space(self, position: int) -> None:
        self._table.press_space(position)

    def press_player(self, seat: int) -> None:
        self._table.press_player(seat)
