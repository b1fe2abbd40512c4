"""Uses each part of the app once, so that the build learns which files the site needs."""

import asyncio
import codecs
from importlib import import_module

from bokeh.document import Document

import monopoly_panel as mp
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.offline.autosave import Autosave
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.site import app
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.text.language import language_codes
from monopoly_panel.ui.hosting.site import SitePage
from monopoly_panel.ui.navigation import Navigator, Opening
from monopoly_panel.ui.routes import ROUTES, Place, address_in

# Those that people's files may be in.
ENCODINGS = "cp1252 cp437 latin-1 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
QUERIES = (
    "screen=home screen=lobby screen=saves screen=course screen=odds screen=rules screen=made_by"
    " editor=1 lesson=1 lesson=16 lesson=20 game={id} replay={id} replay={id}&review=1"
)


async def rehearse() -> None:
    app.prepare()
    app.start(lambda _: None, '{"records": {}, "offersOnline": true}')('{"patch": {"events": []}}')
    for name in ENCODINGS.split():
        codecs.lookup(name)
    import_module("jinja2.debug")  # or a mistake in a template would hide behind its absence
    for route in ROUTES.values():
        if not route.needs_server:
            route.import_screen()
    levels = ["easy", "normal", "hard", "expert"]
    game = mp.simulate(levels, 1, seed=1, max_turns=12, progress=lambda _: None).game(0)
    mp.advise(mp.Game(["Asha", "Rafi"]))
    (autosave := Autosave(OfflineGame(game, ()), Library(LOCAL_USER).games)).save(must_save=True)
    for code in language_codes():
        await _open_screens(code, QUERIES.format(id=autosave.game_id).split())


async def _open_screens(language: str, queries: list[str]) -> None:
    page, failures = SitePage(document := Document(), lambda _: None, True), list[Exception]()
    navigator = Navigator(page, Opening(Place(), language), Drivers(), lambda *_: None)
    page.on_failure.add(failures.append)
    document.add_root(navigator.shell.get_root(document))
    page.show()
    navigator.shell.receive({})
    for query in queries:
        navigator.go_to_address(address_in(query))
        while navigator.shell.progress is not None:
            await asyncio.sleep(0.01)
    navigator.visit.say.date(0)
    navigator.visit.go("maker")
    navigator.end()
    if failures:
        raise failures[0]
