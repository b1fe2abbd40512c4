import pytest

from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from tests.support.games import NAMES, position
from tests.support.rooms import create, join, launch


@pytest.fixture
def new_process(database_url, clock, monkeypatch):
    """Makes hubs that share only the database. They poll, as the clock is not for threads."""
    monkeypatch.setattr(Database, "listen", lambda *_: None)
    hubs = []

    def make():
        hubs.append(Hub(Database(database_url), clock))
        return hubs[-1]

    yield make
    for hub in hubs:
        hub.database.close()


@pytest.fixture
def hub(new_process):
    return new_process()


@pytest.fixture
def playing(hub):
    def start(*players, seats=3, **rest):
        tabs = [create(hub, NAMES[0])]
        tabs += [join(hub, name, tabs[0].room.code) for name in NAMES[1:seats]]
        launch(tabs, position(*players, seats=seats, **rest))
        return tabs

    return start
