"""What the public views share."""

from functools import partial
from typing import Any

import panel as pn
import param
from bokeh.document import Document
from param.parameters import NoNone

from monopoly_panel.drawing.assets import theme
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.formats.boards import load_board
from monopoly_panel.formats.position_code import is_code
from monopoly_panel.game import Game
from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.game import GameModel
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.text import language as languages
from monopoly_panel.ui.assets import source as read_source
from monopoly_panel.ui.components.component import Component
from monopoly_panel.ui.components.stretching import Stretching
from monopoly_panel.ui.hosting.lookup import page_for
from monopoly_panel.ui.hosting.output import set_up_panel
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.hosting.picture import Picture, Pictured, picture_of
from monopoly_panel.ui.panel_workarounds import KnowsItsPages


def driver_of(source: Any) -> Driver:
    if isinstance(source, pn.viewable.Viewable):
        source = source.model  # type: ignore[attr-defined]
    if isinstance(source, GameModel):
        return source.driver
    source = Game.from_code(source) if is_code(source) else source
    return Driver.showing(source if isinstance(source, Game) else load_board(source))


class View(Pictured, KnowsItsPages, Stretching, Component):
    """It has its own model of the table, which is up to date while a page shows the view.

    A view `in_app` is part of a screen instead: it uses that screen's model, and the app's theme.
    """

    source = param.ClassSelector(class_=object, precedence=-1, doc="What it shows.")
    model = param.ClassSelector(
        class_=GameModel, allow_None=NoNone, precedence=-1, doc="What it draws."
    )
    language = param.String(
        constant=True, precedence=-1, doc="By default the table's, or else the browser's."
    )
    frame = param.Dict({}, doc="The language and the look, unless the app's frame gives them.")

    _rename = {"source": None, "model": None, "language": None}
    __abstract = True

    def __init__(self, source: Any, *, in_app: bool = False, **params: Any) -> None:
        browsers = languages.preferred(str(pn.state.headers.get("Accept-Language", "")))
        code = params.get("language") or getattr(source, "language", None) or browsers
        self.say, self._in_app = languages.language(code), in_app
        self._pages: dict[object, tuple[Page, Callback]] = {}  # each with its way to unsubscribe
        if not in_app:
            set_up_panel()
            self.own_styles = (*self.own_styles, theme(), read_source("views/view.css"))
        params = {"margin": 0 if in_app else 5, **params, "language": code}
        super().__init__(source=source, **params)
        is_screens = in_app and isinstance(self.source, GameModel)
        self.model = self.source if is_screens else GameModel(self._driver_for(self.source))

    def __repr__(self, depth: int = 0) -> str:
        return f"{type(self).__name__}({self.model!r})"

    def _driver_for(self, source: Any) -> Driver:
        if not (driver := driver_of(source)).seats:
            raise TypeError(f"{type(self).__name__} needs a game, and a board alone has none.")
        return driver

    @param.depends("source", watch=True)
    def _change_source(self) -> None:
        self.model.use(self._driver_for(self.source))
        for key, (page, unsubscribe) in list(self._pages.items()):
            unsubscribe()
            self._pages[key] = page, page.while_present(partial(self._subscribe, page))

    @param.depends("model.board", watch=True)
    def _draw_frame(self) -> None:
        if not self._in_app:
            is_dark, colours = pn.config.theme == "dark", look_of(self.model.board).page_style
            self.frame = self.frame | {
                "language": self.language,
                "dark": is_dark,
                "colours": colours,
            }

    def shown_on(self, document: Document, has_comm: bool) -> tuple[Callback, None]:
        if self._in_app:
            return lambda: None, None
        page, key = page_for(document, has_comm), object()
        page.views.add(self)
        self.frame = self.frame | {"served": page.served}
        self.model.driver.clock.call(self.model.refresh)
        self._pages[key] = page, page.while_present(partial(self._subscribe, page))
        return partial(self._leave, key), None

    def _leave(self, key: object) -> None:
        _, unsubscribe = self._pages.pop(key)
        unsubscribe()

    def _subscribe(self, page: Page) -> Callback:
        driver = self.model.driver
        if page.loop:
            driver.run_on(page.loop)
            if isinstance(driver, OfflineDriver) and not page.served:
                driver.save_in(Library(LOCAL_USER))
        return self.model.subscribe(page.run)

    def picture(self) -> Picture:
        return picture_of(self.say, self.model.driver)

    @property
    def _neighbours(self) -> set["View"]:
        """The views of the same table that stand by themselves on its pages."""
        views = (view for page, _ in self._pages.values() for view in page.views)
        return {view for view in views if view.model.driver is self.model.driver}

    def press_space(self, position: int) -> None:
        """A neighbouring board was clicked."""

    def press_player(self, seat: int) -> None:
        """A neighbouring list of players was clicked."""
