"""The buttons and dialogs of a table."""

from functools import partial
from typing import Any

import param
from bokeh.document import Document
from panel.viewable import Children

from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.storage.keys import is_secret
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.hosting.lookup import page_for
from monopoly_panel.ui.hosting.page import CUT_OFF, NO_KERNEL, Page
from monopoly_panel.ui.hosting.served import cookie_url
from monopoly_panel.ui.table.controls import TableControls
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.standalone import standalone_parts
from monopoly_panel.ui.views.autosave import keep_game
from monopoly_panel.ui.views.view import View, driver_of


class Controls(View):
    """Plays a table: its buttons and dialogs. A lesson adds its words, and a replay its slider.

    With `autosave=True`, a served table keeps each visitor's game, and goes on with it when they
    come back. In a notebook, a table always saves.

    >>> table = mp.play(["Asha", mp.Bot("normal")])
    >>> page = pn.Row(mp.BoardView(table), mp.Controls(table, autosave=True))
    """

    source = param.ClassSelector(class_=object, constant=True, precedence=-1, doc="What it plays.")
    pieces = Children(doc="The buttons, the cards and the dialog, from top to bottom.")
    autosave = param.Boolean(constant=True, doc="Whether a served table keeps its visitor's game.")
    cookie = param.String(doc="The address at which the server keeps a copy of the secret.")
    answers = param.Integer(doc="It grows whenever the page asks if anyone is there.")
    lost = param.String(doc="What the page says when nobody is.")

    _esm = script(
        "views/view.js",
        "shell/keys.js",
        "shell/connection.js",
        "shell/storage.js",
        "views/controls.js",
    )

    def __init__(self, source: Any, *, table: TableControls | None = None, **params: Any) -> None:
        """The app gives its own `table` controls, and puts some of them beside the board."""
        super().__init__(source, in_app=table is not None, **params)
        if table:
            self._table, self.pieces = table, table.over_the_board()
        else:
            context = DialogContext(self.say, self.model, Page())
            self._table = TableControls(context, standalone_parts(context, self.autosave))
            self.pieces = self._table.in_a_column()

    def _driver_for(self, source: Any) -> Driver:
        return driver_of(source)

    def shown_on(self, document: Document, has_comm: bool) -> tuple[Callback, None]:
        if not self._in_app:
            page = self._table.context.page = page_for(document, has_comm)
            self.lost = self.say(CUT_OFF if page.served else NO_KERNEL)
            if self.autosave and page.served and isinstance(self.model.driver, OfflineDriver):
                self.cookie = cookie_url()
                self.model.driver.wait_for_library()
        return super().shown_on(document, has_comm)

    def _subscribe(self, page: Page) -> Callback:
        stops = super()._subscribe(page), self._table.subscribe(page.run)
        return lambda: [stop() for stop in stops]

    def receive(self, data: Any) -> None:
        context, driver = self._table.context, self.model.driver
        self.answers += 1
        wants_saving = self.autosave and context.page.served and isinstance(data, dict)
        if wants_saving and isinstance(driver, OfflineDriver) and is_secret(data.get("secret")):
            keep = partial(keep_game, driver, context.page, data["secret"])
            context.page.compute(keep, refused=context.refuse)

    def press_space(self, position: int) -> None:
        self._table.press_space(position)

    def press_player(self, seat: int) -> None:
        self._table.press_player(seat)
