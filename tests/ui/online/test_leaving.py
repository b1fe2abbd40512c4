"""A page that is gone leaves no watcher, no timer and no memory behind."""

import gc

import pytest

import monopoly_panel as mp
from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.ui.hosting import served
from monopoly_panel.ui.navigation import Navigator
from monopoly_panel.ui.screen import Screen
from tests.support.games import NAMES, position
from tests.support.rooms import stored_game
from tests.support.socket_page import in_a_loop, serving, until


def remaining(kind):
    gc.collect()
    return sum(issubclass(type(found), kind) for found in gc.get_objects())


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
        [live] = (hub := await shared_hub()).open.values()
        assert (len(live.tabs), remaining(RoomDriver)) == (2, before[1] + 2)
        rafi.close()
        await until(lambda: len(live.tabs) == 1)
        asha.close()
        await until(lambda: not hub.open)
        await until(
            lambda: remaining(Navigator) <= before[0] and remaining(RoomDriver) <= before[1]
        )


@pytest.mark.slow
@pytest.mark.newest
@in_a_loop
async def test_a_screen_is_freed_when_its_visitor_moves_on_or_leaves(library, caplog):
    caplog.set_level("WARNING", "panel")
    soon = {"check_unused_sessions_milliseconds": 100, "unused_session_lifetime_milliseconds": 3000}
    names = ("home", "lobby", "saves", "course", "odds", "rules", "online", "teach")
    queries = [*(f"?screen={name}" for name in names), "?lesson=2", "?editor=1", "?replay=own", ""]
    table, before = mp.play(NAMES[:2]), remaining(Screen)
    async with serving(table, **soon) as open_page:
        page = await open_page()
        for trips, query in enumerate(queries, start=1):
            await page.report(trips=trips, query=query)
            await until(lambda trips=trips: page.values("Shell", "page")[0]["screen"] > trips)
        # The table is on show. The visit keeps its lobby choices, and with them one lobby screen.
        await until(lambda: remaining(Screen) <= before + 2)
        page.close()
        await until(lambda: remaining(Screen) <= before)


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
