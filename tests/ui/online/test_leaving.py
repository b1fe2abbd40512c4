"""A page that is gone leaves no watcher, no timer and no memory behind."""

import gc

import monopoly_panel as mp
from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.ui.hosting import served
from monopoly_panel.ui.navigation import Navigator
from tests.support.games import NAMES, position
from tests.support.rooms import stored_game
from tests.support.socket_page import in_a_loop, serving, until


def remaining(kind):
    gc.collect()
    return sum(type(found) is kind for found in gc.get_objects())


@in_a_loop
async def test_a_closed_tab_of_a_room_is_freed(tmp_path, monkeypatch, caplog):
    caplog.set_level("WARNING", "panel")  # a debug record would keep its event, and so its page
    monkeypatch.setenv("MONOPOLY_PANEL_DATABASE", url := f"sqlite:///{tmp_path / 'rooms.sqlite'}")
    code = stored_game(url, NAMES[:2], position(dice=[[4, 6]]), speed="normal")
    soon = {"check_unused_sessions_milliseconds": 100, "unused_session_lifetime_milliseconds": 3000}
    before = [remaining(kind) for kind in (Navigator, RoomDriver)]
    async with serving(mp.play(), **soon) as open_page:
        asha, rafi = [await open_page(name, f"?room={code}") for name in NAMES[:2]]
        await asha.press("Roll dice")
        live = (hub := await shared_hub()).rooms[code]
        assert (len(live.tabs), remaining(RoomDriver)) == (2, before[1] + 2)
        rafi.close()
        await until(lambda: len(live.tabs) == 1)
        asha.close()
        await until(lambda: not hub.rooms)
        await until(
            lambda: remaining(Navigator) <= before[0] and remaining(RoomDriver) <= before[1]
        )


@in_a_loop
async def test_a_page_that_falls_silent_counts_as_gone_until_it_speaks(monkeypatch):
    table = mp.play(["Asha", "Rafi"])
    async with serving(table) as open_page:
        page = await open_page()
        assert table.model.driver.offline.clocks.playing_since
        with monkeypatch.context() as patch:
            patch.setattr(served, "MAX_SILENCE", 0)
            await until(lambda: not table.model.driver.offline.clocks.playing_since)
        await page.report()
        await until(lambda: table.model.driver.offline.clocks.playing_since)
