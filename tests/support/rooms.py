"""Rooms without browsers. A visitor's secret is made from their name."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor

import monopoly_panel as mp
from monopoly_panel.formats.state import state_to_dict
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.keys import key_of
from monopoly_panel.timing.clock import LoopClock
from tests.support.games import action


def secret_of(name):
    return hashlib.sha256(name.encode()).hexdigest()


def admission(hub, name, client=None):
    return Admission(hub, key_of(secret_of(name)), client or name)


def wait_for(coroutine):
    """On a thread, as Playwright may be running a loop on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def open_tab(hub, name, live):
    """Its `close()` stands for closing the tab."""
    tab = RoomModel(hub, live, key_of(secret_of(name)))
    tab.close = tab.subscribe()
    return tab


def create(hub, name, seats=8, password="", is_listed=False):
    creating = admission(hub, name).create(name, "Adda", seats, password, is_listed)
    return open_tab(hub, name, wait_for(creating))


def join(hub, name, code, password="", watch=False):
    return open_tab(hub, name, wait_for(admission(hub, name).join(name, code, password, watch)))


def launch(tabs, scenario=None, speed="instant", stands_in=False):
    """Start a game, and if there is a scenario, put that in its place."""
    host = tabs[0]
    terms = host.room.board, host.room.settings, host.room.idle_limit, speed, stands_in
    host.do(setup.configure, *terms)
    for tab in tabs:
        tab.live.catch_up()
        tab.do(setup.set_ready, True, tab.room.stamp)

    def start(room, now, key):
        entry = setup.launch(room, now, key, room.stamp)
        if scenario:
            room.game = mp.Game.from_scenario(scenario).state
            room.board, room.settings = room.game.board, room.game.settings
        return entry | {"start": state_to_dict(room.game, room.memory)}

    host.live.catch_up()
    host.do(start)


def move(tab, *moves):
    for given in moves:
        seat = tab.room.seat_of(tab.key)
        chosen = action(tab.live.game, given, seat) if isinstance(given, str) else given
        tab.do(intentions.move, chosen, tab.room.stamp)


def stored_game(url, names, scenario=None, speed="instant"):
    """Leave a started game in a database, for servers to find. Gives its code."""
    hub = Hub(Database(url), LoopClock())
    tabs = [create(hub, names[0])]
    tabs += [join(hub, name, tabs[0].room.code) for name in names[1:]]
    launch(tabs, scenario, speed)
    for tab in tabs:
        tab.close()
    hub.database.close()
    return tabs[0].room.code
