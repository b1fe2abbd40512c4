"""Many pages at once, on servers that handle clicks on worker threads."""

import asyncio
import threading

import panel as pn
import pytest

import monopoly_panel as mp
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.room_store import RoomStore
from monopoly_panel.ui.views import players
from tests.support.games import NAMES, game_at, position
from tests.support.rooms import stored_game
from tests.support.servers import APP, panel_serve
from tests.support.socket_page import MOVES, SocketPage, in_a_loop, serving, until

RICH = {"starting_money": 10**6, "turn_timer": 0}
ROUNDS = 25


def move_on(page):
    return page.values("BoardView", "scene")[0]["move"]


async def everyone_clicks_at_once(pages):
    """Every page that may move clicks three times. Each round must make one move, seen by all."""
    await until(lambda: all(page.components("BoardView") for page in pages))
    for made in range(ROUNDS):
        await asyncio.gather(*(page.report() for page in pages))
        for page in pages:
            while page.button("OK"):
                await page.press("OK")
        for click in [page.button(*MOVES) for page in pages] * 3:
            if click:
                click()
        await asyncio.gather(*(page.report() for page in pages))
        await until(lambda made=made: all(move_on(page) > made for page in pages))
        assert {move_on(page) for page in pages} == {made + 1}


@pytest.mark.server
@in_a_loop
async def test_rooms_under_num_threads(tmp_path):
    url = f"sqlite:///{tmp_path / 'rooms.sqlite'}"
    codes = [
        stored_game(url, NAMES[:3], position(seats=3, seed=seed, settings=RICH)) for seed in (1, 2)
    ]
    with panel_serve(APP, "--num-threads=4", env={"MONOPOLY_PANEL_DATABASE": url}) as server:

        async def play(code):
            tabs = [
                SocketPage(name).open(server.port, "/app", f"?room={code}")
                for name in NAMES[:3] * 2
            ]
            await everyone_clicks_at_once(await asyncio.gather(*tabs))

        await asyncio.gather(*map(play, codes))
    store = RoomStore(Database(url))
    assert [store.load(code, now=0).state["game"]["moves"] for code in codes] == [ROUNDS] * 2


@in_a_loop
async def test_one_table_served_to_many_moves_on_the_loop_only():
    table = mp.play(NAMES[:2], seed=1, settings=RICH, speed="instant")
    threads = set()
    table.model.param.watch(lambda _: threads.add(threading.current_thread()), "moves")
    with pn.config.set(nthreads=4):
        async with serving(table) as open_page:
            await everyone_clicks_at_once(await asyncio.gather(*map(open_page, NAMES)))
    assert (len(table.game.history), threads) == (ROUNDS, {threading.current_thread()})


@in_a_loop
async def test_code_on_another_thread_moves_the_table_on_its_loop():
    table = mp.play(["Asha", "Rafi"], game=game_at(dice=[[4, 6]]), speed="instant")
    threads = []
    table.model.param.watch(lambda _: threads.append(threading.current_thread()), "moves")
    async with serving(table) as open_page:
        page = await open_page()
        events = await asyncio.to_thread(table.apply, mp.Action(0, "roll"))
        assert (type(events[0]).__name__, threads) == ("Rolled", [threading.current_thread()])
        await until(lambda: page.button("End turn"))
        with pytest.raises(mp.IllegalAction):
            await asyncio.to_thread(table.apply, mp.Action(0, "roll"))


@in_a_loop
async def test_a_table_that_a_script_moved_before_serving_it_goes_on():
    table = mp.play(["Asha", "Rafi"], game=game_at(dice=[[4, 6]]), speed="fast")
    table.apply(mp.Action(0, "roll"))
    async with serving(table) as open_page:
        await (await open_page()).press("End turn")
    assert table.game.waiting_on == 1


@in_a_loop
async def test_each_visitor_of_one_served_app_has_their_own_screens():
    async with serving(pn.Column(mp.play())) as open_page:
        asha, rafi = await open_page("Asha"), await open_page("Rafi")
        await asha.press("Play here")
        await rafi.report()
        assert [bool(page.button("Start game")) for page in (asha, rafi)] == [True, False]


@pytest.mark.logs_error("ZeroDivisionError")
@in_a_loop
async def test_a_failure_is_logged_and_shown_and_can_be_tried_again(monkeypatch, caplog):
    async with serving(mp.play(game=game_at(dice=[[1, 3]]), speed="instant")) as open_page:
        page = await open_page()
        with monkeypatch.context() as patch:
            patch.setattr(players, "_row", lambda *_: 1 / 0)
            await page.press("Roll dice")
        assert page.values("Shell", "page")[0]["failed"]
        assert "ZeroDivisionError" in caplog.text
        await page.report(redraw=True)
        assert (page.values("Shell", "page")[0]["failed"], move_on(page)) == (False, 1)
