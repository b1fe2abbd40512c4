"""The app, as code holds it and as Panel renders it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.model import Model
from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.game import Game
from monopoly_panel.models.keeping import Keeper
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.storage.autosaves import LOCAL_USER, Autosaves
from monopoly_panel.text.language import ENGLISH, language, preferred
from monopoly_panel.ui.addresses import Route
from monopoly_panel.ui.hosts import host_for
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.notebook import in_a_session, shown_after_the_scripts
from monopoly_panel.ui.hosts.page import TITLE, dress_page
from monopoly_panel.ui.navigation import Navigator, Opening
from monopoly_panel.ui.parts.component import OwnStyleOnly


class App(Viewer):
    """Displays inline in a notebook, and `.servable()` serves it.

    Wherever it is shown has screens of its own. A table that it was given is shared by them all.
    """

    def __init__(self, opening: Opening) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        language(opening.language or ENGLISH)  # a wrong one is refused here, and not on a page
        self._opening = opening
        self._table: LocalTable | None = None
        self._was_rendered = False  # if so, it is the view that knows whose saves these are
        self._note_route(opening.route)
        self._view = AppView(self._navigator_for, opening.language)

    def __panel__(self) -> Viewable:
        return self._view

    def servable(self, title: str | None = TITLE, *args: Any, **kwargs: Any) -> Viewable:
        return super().servable(title, *args, **kwargs)

    @property
    def model(self) -> LocalTable:
        """The Param model of the offline game that was last on screen."""
        if self._table is None:
            raise AttributeError("No game has started yet. Start one, or give play() its players.")
        return self._table

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def players(self) -> list[PlayerModel]:
        return self.model.players

    def apply(self, action: Action | Mapping[str, Any]) -> list[Event]:
        """Move the game, and the view follows."""
        events = self.model.apply(action)
        if not (self.model.keeper or self._was_rendered or in_a_session()):
            self.model.unsaved = Keeper(self.model, Autosaves(LOCAL_USER)).save()
        return events

    def _note_route(self, route: Route) -> None:
        self._last_route = route
        if route.screen == "table":
            self._table = route.arguments["table"]

    def _navigator_for(self, host: Host) -> Navigator:
        """A notebook has one user, who expects to find the app where they left it."""
        self._was_rendered = True
        route = self._opening.route if host.served else self._last_route
        return Navigator(host, replace(self._opening, route=route), self._note_route)


class AppView(OwnStyleOnly, pn.Column):
    """Starts a visit each time that it is rendered, which is when its host is known."""

    def __init__(self, start: Callable[[Host], Navigator], fixed_language: str | None) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0)
        self._start, self._language = start, fixed_language
        self._navigators: dict[str, Navigator] = {}

    def server_doc(
        self,
        doc: Document | None = None,
        title: str | None = None,
        location: Any = True,
    ) -> Document:
        document = super().server_doc(doc, title, location)
        if (host := host_for(document)).served:
            say = language(self._language or preferred(host.languages))
            if document.title in (TITLE, "Panel Application"):
                document.title = say(TITLE)
            dress_page(document, say)
        return document

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        usual: Any = super()._repr_mimebundle_
        return shown_after_the_scripts(self) or usual(include, exclude)

    def _get_objects(
        self, model: Model, old_objects: Any, doc: Document, root: Model, comm: Any = None
    ) -> tuple[list[Model], list[Model]]:
        navigator = self._start(host_for(doc, has_comm=comm is not None))
        self._navigators[root.ref["id"]] = navigator
        return [navigator.shell._get_model(doc, root, model, comm)], []

    def _on_msg(self, ref: str, manager: Any, msg: Any) -> None:
        """On JupyterLab's thread, this would discard what the kernel's loop was about to send."""
        if navigator := self._navigators.get(ref):
            navigator.visit.host.run(partial(super()._on_msg, ref, manager, msg))

    def _cleanup(self, root: Model | None = None) -> None:
        """Panel calls this when a cell's output is cleared, or a session ends."""
        super()._cleanup(root)
        if root and (navigator := self._navigators.pop(root.ref["id"], None)):
            navigator.end()
            navigator.shell._cleanup(root)
