"""The app, as code holds it and as Panel renders it."""

from dataclasses import replace
from functools import partial
from typing import Any, Self

import panel as pn
from bokeh.document import Document
from panel.viewable import Viewable

import monopoly_panel.ui.views  # noqa: F401 - a page must know its components before it opens
from monopoly_panel.analysis.odds import landing_odds
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.notation import Move
from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game
from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.driver import Driver
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.models.game import GameModel
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.text.language import ENGLISH, Language, language, preferred
from monopoly_panel.ui.components.stretching import Stretching
from monopoly_panel.ui.hosting.lookup import page_for
from monopoly_panel.ui.hosting.notebook import in_a_session
from monopoly_panel.ui.hosting.picture import Picture, Pictured, picture_of
from monopoly_panel.ui.hosting.template import TITLE, use_own_template
from monopoly_panel.ui.navigation import Navigator, Opening
from monopoly_panel.ui.panel_workarounds import KnowsItsPages, OwnStyleOnly
from monopoly_panel.ui.routes import Place

_SCREEN_NAMES = {"home": "first screen", "course": "lessons", "editor": "board editor"}


class App(Pictured, KnowsItsPages, OwnStyleOnly, Stretching, pn.Column):
    """Displays inline in a notebook, and `.servable()` serves it. It is a Panel layout.

    Each page that shows it has its own screens. A table that it was given is shared by them all.

    >>> table = mp.play(["Asha", mp.Bot("normal")], seed=7)
    >>> events = table.apply("roll")
    >>> table.model.phase
    'buy'
    """

    own_styles = ()

    def __init__(self, opening: Opening, drivers: Drivers | None = None) -> None:
        super().__init__(margin=0)
        # A wrong one is refused here, and not on a page.
        self._last_language = language(opening.language or ENGLISH)
        self.language = opening.language
        self._opening, self._last_place = opening, opening.place
        self._own = self._last_used = drivers or Drivers()
        self._game_models: dict[Driver, GameModel] = {}
        self._made_for = pn.state.curdoc
        self._was_rendered = False  # if so, it is the page that knows whose saves these are

    def __panel__(self) -> Viewable:
        return self

    def __bool__(self) -> bool:
        """Panel's layouts are lists, and this one is filled only when it is rendered."""
        return True

    def __repr__(self, depth: int = 0, max_depth: int = 10) -> str:
        route = self._last_place.route
        is_at_table = route in ("table", "lesson", "replay") and self._driver
        what = repr(self.model) if is_at_table else f"the {_SCREEN_NAMES.get(route, route)}"
        return f"<Bangladeshi Monopoly, showing {what}>"

    def servable(self, title: str | None = TITLE, *args: Any, **kwargs: Any) -> Self:
        """Make this the page that `panel serve` shows. In a notebook it changes nothing."""
        return super().servable(title, *args, **kwargs)

    @property
    def _driver(self) -> Driver | None:
        drivers = self._own if self._own.offline else self._last_used
        replay: Driver | None = self._opening.place.arguments.get("driver")
        return drivers.offline or replay or self._own.lesson

    @property
    def model(self) -> GameModel:
        """The Param model of its offline game or, until there is one, of its replay or lesson."""
        if (driver := self._driver) is None:
            raise AttributeError(
                "No game has started yet. Start one, or give play() players or learn() a lesson."
            )
        if driver not in self._game_models:
            model = self._game_models[driver] = driver.clock.call(partial(GameModel, driver))
            driver.subscribe(model.refresh)
        return self._game_models[driver]

    @property
    def game(self) -> Game:
        """The live Game. Move it with its `apply`, and the table follows."""
        return self.model.game

    @property
    def players(self) -> list[PlayerModel]:
        """A Param model of each player, in seat order."""
        return self.model.players

    def player(self, who: int | str) -> PlayerModel:
        """The Param model of the player with this name or seat.

        >>> mp.play(["Asha", "Rafi"]).player("Asha").cash
        15000
        """
        return self.model.player(who)

    def apply(self, action: Move) -> list[Event]:
        """Move the game, and the view follows. It takes what `Game.apply` takes.

        >>> events = mp.play(["Asha", "Rafi"]).apply("roll")
        """
        events, driver = self.model.apply(action), self.model.driver
        if isinstance(driver, OfflineDriver) and not (self._was_rendered or in_a_session()):
            driver.save_in(Library(LOCAL_USER))
        return events

    def picture(self) -> Picture:
        """For the package's own use: the last screen, for where the app cannot run."""
        say, place, drivers = self._last_language, self._last_place, self._own
        driver = {"table": drivers.offline, "lesson": drivers.lesson}.get(place.route)
        if driver := driver or place.arguments.get("driver"):
            return picture_of(say, driver)
        board = place.arguments.get("board") or self._opening.board or load_board()
        odds = dict(enumerate(landing_odds(board))) if place.route == "odds" else {}
        return Picture(say, board, values=odds)

    def shown_on(self, document: Document, has_comm: bool) -> tuple[Callback, Viewable]:
        self._was_rendered, page = True, page_for(document, has_comm)
        has_one_user = not page.served or document is self._made_for
        drivers = self._own if has_one_user else Drivers(shared=self._own.offline)
        # A notebook's user expects to find the app where they left it.
        opening = self._opening if page.served else replace(self._opening, place=self._last_place)
        navigator = Navigator(page, opening, drivers, partial(self._note_place, drivers))
        return navigator.end, navigator.shell

    def _note_place(self, drivers: Drivers, place: Place, say: Language) -> None:
        if drivers is self._own:
            self._last_place, self._last_language = place, say
        if drivers.offline:
            self._last_used = drivers

    def server_doc(
        self, doc: Document | None = None, title: str | None = None, location: Any = True
    ) -> Document:
        document = super().server_doc(doc, title, location)
        if (page := page_for(document)).served:
            say = language(self.language or preferred(page.languages))
            if document.title in (TITLE, "Panel Application"):
                document.title = say(TITLE)
            use_own_template(document, say)
        return document
