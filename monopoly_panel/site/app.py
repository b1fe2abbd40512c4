"""The app as the site runs it, under Pyodide. `web/worker.js` calls `prepare` and then `start`."""

import gc
import json
import random
import warnings
from collections.abc import Callable
from typing import Any

from bokeh.core.json_encoder import serialize_json
from bokeh.document import Document

from monopoly_panel.formats.boards import load_board
from monopoly_panel.game import Game
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import human_seats
from monopoly_panel.storage.items import empty_bins
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.records import Records
from monopoly_panel.text.language import language, language_codes
from monopoly_panel.ui.application import App
from monopoly_panel.ui.hosting.site import SitePage
from monopoly_panel.ui.navigation import Opening
from monopoly_panel.ui.routes import Place


def prepare() -> None:
    """What every visit needs. The memory is then kept, and later visits begin from it.

    So this must leave no file open and nothing scheduled, and must know nothing of the visitor.
    """
    warnings.filterwarnings("ignore", "reference already known")
    (library := Library(LOCAL_USER)).game_to_continue()
    library.games.content(library.last_opened("game"))
    library.database.engine.dispose()  # it keeps the statements that it has compiled
    for code in language_codes():
        language(code)
    study(load_board())
    # Panel, Bokeh and Jinja do much of their work only the first time that something is drawn.
    game, drivers = Game(["Asha", "Rafi"]), Drivers()
    drivers.for_game(OfflineGame(game, human_seats(game)))
    for route in ("home", "lobby", "table"):
        document = Document()
        document.add_root(App(Opening(Place(route)), drivers).get_root(document))
        document.to_json()
    gc.collect()
    gc.freeze()  # or every collection would walk through all of this


def start(post_text: Callable[[str], object], opening: str) -> Callable[[str], None]:
    """Show the app. Messages go both ways as JSON, and this gives the function that hears them."""

    def post(message: dict[str, Any]) -> None:
        records.save()  # first, so that a move that is shown has been stored
        post_text(serialize_json(message))

    def store(added: dict[str, str], removed: list[str]) -> None:
        post_text(json.dumps({"store": {"added": added, "removed": removed}}))

    def hear(text: str) -> None:
        match json.loads(text):
            case {"patch": patch}:
                page.apply(patch)
            case {"stored": changes}:
                records.take_in(**changes)
            case {"isPresent": is_present}:
                page.follow(is_present)
            case {"canBeInstalled": can_be_installed}:
                page.can_be_installed = can_be_installed
            case {"isKept": is_kept}:
                page.may_lose_things = not is_kept

    random.seed()  # or every visit that begins from the kept memory would draw the same numbers
    given, database, document = json.loads(opening), shared_database(is_server=False), Document()
    (records := Records(database, store)).take_in(given["records"])
    empty_bins(database)
    page = SitePage(document, post, given["offersOnline"])
    document.add_root(App(Opening(Place())).get_root(document))
    page.show()
    return hear
