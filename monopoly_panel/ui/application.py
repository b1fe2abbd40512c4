"""The app, as code holds it and as Panel renders it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Self

import panel as pn
from bokeh.document import Document
from panel.viewable import Viewable

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.game import Game
from monopoly_panel.models.offline_table import OfflineTable
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.models.table import Table
from monopoly_panel.models.tables import Tables
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.text.language import ENGLISH, language, preferred
from monopoly_panel.ui.components.stretching import Stretching
from monopoly_panel.ui.hosts.lookup import host_for
from monopoly_panel.ui.hosts.notebook import in_a_session, shown_after_the_scripts
from monopoly_panel.ui.hosts.page import TITLE, dress_page
from monopoly_panel.ui.navigation import Navigator, Opening
from monopoly_panel.ui.panel_internals import FilledForEachPage, OwnStyleOnly
from monopoly_panel.ui.route import Route

_SCREEN_NAMES = {"home": "first screen", "course": "lessons", "editor": "board editor"}


class App(FilledForEachPage, OwnStyleOnly, Stretching, pn.Column):
    """Displays inline in a notebook, and `.servable()` serves it. It is a Panel layout.

    Wherever it is shown has screens of its own. A table that it was given is shared by them all.
    """

    own_styles = ()

    def __init__(self, opening: Opening, tables: Tables | None = None) -> None:
        super().__init__(margin=0)
        language(opening.language or ENGLISH)  # a wrong one is refused here, and not on a page
        self.language = opening.language
        self._opening, self._last_route = opening, opening.route
        self._own = self._last_used = tables or Tables()
        self._made_for = pn.state.curdoc
        self._was_rendered = False  # if so, it is the view that knows whose saves these are

    def __panel__(self) -> Viewable:
        return self

    def __bool__(self) -> bool:
        """Panel's layouts are lists, and this one is filled only when it is rendered."""
        return True

    def __repr__(self, depth: int = 0, max_depth: int = 10) -> str:
        screen = self._last_route.screen
        is_at_table = screen in ("table", "lesson", "replay") and self._model
        shown = repr(self._model) if is_at_table else f"the {_SCREEN_NAMES.get(screen, screen)}"
        return f"<Bangladeshi Monopoly, showing {shown}>"

    def servable(self, title: str | None = TITLE, *args: Any, **kwargs: Any) -> Self:
        return super().servable(title, *args, **kwargs)

    @property
    def _model(self) -> Table | None:
        tables = self._own if self._own.offline else self._last_used
        replay: Table | None = self._opening.route.arguments.get("table")
        return tables.offline or replay or self._own.lesson

    @property
    def model(self) -> Table:
        """The Param model of its offline game or, until there is one, of its replay or lesson."""
        if self._model is None:
            raise AttributeError("No game has started yet. Start one, or give play() its players.")
        return self._model

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def players(self) -> list[PlayerModel]:
        return self.model.players

    def apply(self, action: Action | Mapping[str, Any]) -> list[Event]:
        """Move the game, and the view follows."""
        events = (model := self.model).apply(action)
        if isinstance(model, OfflineTable) and not (self._was_rendered or in_a_session()):
            model.keep_in(Library(LOCAL_USER))
        return events

    def fill(self, document: Document, has_comm: bool) -> tuple[Viewable, Callable[[], None]]:
        """Each rendering starts a visit, as only then is its host known."""
        self._was_rendered, host = True, host_for(document, has_comm)
        has_one_user = not host.served or document is self._made_for
        tables = self._own if has_one_user else Tables(shared=self._own.offline)
        # A notebook's user expects to find the app where they left it.
        opening = self._opening if host.served else replace(self._opening, route=self._last_route)
        navigator = Navigator(host, opening, tables, partial(self._note_route, tables))
        return navigator.shell, navigator.end

    def _note_route(self, tables: Tables, route: Route) -> None:
        if tables is self._own:
            self._last_route = route
        if tables.offline:
            self._last_used = tables

    def server_doc(
        self, doc: Document | None = None, title: str | None = None, location: Any = True
    ) -> Document:
        document = super().server_doc(doc, title, location)
        if (host := host_for(document)).served:
            say = language(self.language or preferred(host.languages))
            if document.title in (TITLE, "Panel Application"):
                document.title = say(TITLE)
            dress_page(document, say)
        return document

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        usual: Any = super()._repr_mimebundle_
        return shown_after_the_scripts(self) or usual(include, exclude)
