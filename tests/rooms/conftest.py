import pytest

from tests.support.games import NAMES, position
from tests.support.rooms import create, join, launch


@pytest.fixture
def playing(hub):
    def start(*players, seats=3, **rest):
        tabs = [create(hub, NAMES[0])]
        tabs += [join(hub, name, tabs[0].room.code) for name in NAMES[1:seats]]
        launch(tabs, position(*players, seats=seats, **rest))
        return tabs

    return start
