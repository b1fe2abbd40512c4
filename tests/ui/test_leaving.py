"""A screen that is gone leaves no watcher, no timer and no memory behind."""

import gc
import weakref

from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from monopoly_panel.ui.application import App
from tests.support.games import position
from tests.support.rooms import create, join, launch, move


def test_a_closed_tab_of_a_room_is_freed(tmp_path, clock):
    hub = Hub(Database(f"sqlite:///{tmp_path / 'rooms.sqlite'}"), clock)
    asha = create(hub, "Asha")
    rafi = join(hub, "Rafi", asha.room.code)
    launch([asha, rafi], position(dice=[[4, 6]]), speed="normal")
    app = App("room", online=RoomModel(hub, rafi.live, rafi.key))
    app._arrive()
    move(asha, "roll")
    assert len(asha.live.tabs) == 3
    app._leave()
    remains = [weakref.ref(it) for it in (app, app.screen, app.screen.table)]
    del app
    gc.collect()
    assert (len(asha.live.tabs), [it() for it in remains]) == (2, [None] * 3)
    for tab in (asha, rafi):
        tab.attend(tab, False)
    assert clock.pending == 0
