"""What the public views share."""

from functools import partial
from typing import Any

import panel as pn
import param
from bokeh.document import Document

from monopoly_panel.drawing.assets import theme
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.models.table import Table, bare_table, still_table
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.text import language as languages
from monopoly_panel.ui.assets import source as read_source
from monopoly_panel.ui.components.component import Component, Data
from monopoly_panel.ui.components.stretching import Stretching
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.lookup import host_for
from monopoly_panel.ui.hosts.notebook import set_up_panel, shown_after_the_scripts
from monopoly_panel.ui.panel_internals import KnowsItsPages

PYTHON_ONLY = -1  # the precedence of a parameter that is not sent to the browser


def table_of(source: Any) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, Game):
        return still_table(source)
    if isinstance(source, pn.viewable.Viewable):
        return table_of(source.model)  # type: ignore[attr-defined]
    return bare_table(load_board(source))


class View(KnowsItsPages, Stretching, Component, Follower):
    """It follows its table while a page shows it, and the bots play meanwhile."""

    source = param.Parameter(precedence=PYTHON_ONLY, doc="What it shows.")
    language = param.String(
        constant=True, precedence=PYTHON_ONLY, doc="By default the table's, or else the browser's."
    )
    frame = Data({}, doc="The language and the look, unless the app's frame gives them.")

    __abstract = True

    def __init__(self, source: Any, **params: Any) -> None:
        browsers = languages.preferred(str(pn.state.headers.get("Accept-Language", "")))
        code = params.get("language") or getattr(source, "language", None) or browsers
        self.say = languages.language(code)
        if not isinstance(source, Table):  # whatever made a table has done it
            set_up_panel()
        super().__init__(source=source, **{"margin": 5, **params, "language": code})
        self.table = self._table_for(self.source)
        self._hosts: dict[object, Host] = {}  # of the pages that it is on by itself
        self._present: list[object] = []

    def __repr__(self, depth: int = 0) -> str:
        return f"{type(self).__name__}({self.table!r})"

    def _table_for(self, source: Any) -> Table:
        if not (table := table_of(source)).seats:
            raise TypeError(f"{type(self).__name__} needs a game, and a board alone has none.")
        return table

    @param.depends("source", watch=True)
    def _change_source(self) -> None:
        change = partial(self._change_table, self._table_for(self.source))
        if self.host:
            self.host.call(change)
        else:
            change()

    def _change_table(self, table: Table) -> None:
        host = self.host
        self.close()
        self.table = table
        self.follow_afresh()
        if host:
            self.open(host)

    def open(self, host: Host) -> None:
        if host.loop:
            self.table.run_on(host.loop)
            if isinstance(self.table, OfflineTable) and not host.served:
                self.table.keep_in(Library(LOCAL_USER))
        super().open(host)
        self.table.attend(self, True)

    def close(self) -> None:
        super().close()
        self.table.attend(self, False)

    def rendered(self, page: object, document: Document, has_comm: bool) -> None:
        if self.is_part:
            return
        self._hosts[page] = host = host_for(document, has_comm)
        host.views.add(self)
        self.own_styles = (*type(self).own_styles, theme(), read_source("views/view.css"))
        self._draw_frame()
        if self.host is None:
            self.catch_up(host)
        # As drawing, so that in a notebook no bot moves someone's chart before the output is up.
        host.watch_visitor(lambda it: host.draw(partial(self._set_presence, page, it)))

    @follows("table.board")
    def _draw_frame(self) -> None:
        if self._hosts:
            is_dark, colours = pn.config.theme == "dark", look_of(self.table.board).page_style
            self.put(frame={"language": self.language, "dark": is_dark, "colours": colours})

    def removed(self, page: object) -> None:
        if host := self._hosts.pop(page, None):
            host.call(partial(self._set_presence, page, False))

    def _set_presence(self, page: object, is_present: bool) -> None:
        """On several pages at once, it works on the newest's host."""
        others = [it for it in self._present if it is not page and it in self._hosts]
        self._present = [*others, page] if is_present and page in self._hosts else others
        if self._present:
            self.open(self._hosts[self._present[-1]])
        else:
            self.close()

    def receive(self, data: Any) -> None:
        if data == "up":
            for host in list(self._hosts.values()):
                host.page_is_up()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        usual: Any = super()._repr_mimebundle_
        return shown_after_the_scripts(self) or usual(include, exclude)

    @property
    def _neighbours(self) -> list["View"]:
        """Those of the same table that stand by themselves on its page."""
        return [it for it in (self.host.views if self.host else ()) if it.table is self.table]

    def press_space(self, position: int) -> None:
        """A neighbouring board was clicked."""

    def press_player(self, seat: int) -> None:
        """A neighbouring list of players was."""
