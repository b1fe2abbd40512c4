"""How long one visitor can hold up the rest: `python -m tests.benchmarks.nobody_waits`."""

import argparse
import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

import psutil
from playwright.sync_api import expect, sync_playwright

import monopoly_panel as mp
from monopoly_panel.formats.boards import board_toml
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.offline.autosave import Autosave
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.seats import seats_for
from monopoly_panel.storage.database import Database, database_url
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.library import Library
from monopoly_panel.timing.clock import LoopClock
from monopoly_panel.ui.saved_items import PAGE_SIZE
from tests.benchmarks import costly_visitor
from tests.benchmarks.online_load import RoomOfFour
from tests.support.browser import DESKTOP, button, click, heading, launch
from tests.support.games import NAMES, play_out
from tests.support.rooms import create, secret_of, wait_for
from tests.support.servers import Server
from tests.support.socket_page import SocketPage, until

PATIENCE = 120_000
ROOMS, GUESTS = 5, 6


def long_game(turns):
    """Everyone is so rich that nobody loses."""
    game = mp.Game(NAMES[:4], seed=1, settings={"starting_money": 10**9})
    bot = mp.Bot("easy", seed=1)
    while game.state.turns < turns and game.winner is None:
        game.apply(bot.choose(game))
    return game


def largest_board():
    cards = [{"action": "money", "value": amount, "story": "গল্প " * 44} for amount in range(1, 201)]
    return mp.load_board({"extends": "dhaka", "name": "Large", "chance": cards, "chest": cards})


def median_ms(work, times=60):
    def once():
        start = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start)

    return statistics.median(once() for _ in range(times))


def store(visitor, game, name="", bot=None):
    """Gives the save's id."""
    players = [bot or player.name for player in game.players]
    offline = OfflineGame(game, seats_for(players, game), speed="instant")
    offline.name = name
    Autosave(offline, Library(key_of(secret_of(visitor))).games).save()
    return offline.autosave.game_id


def short_game(seed):
    return play_out(mp.Game(NAMES[:4], seed=seed, settings={"round_limit": 38}), mp.Bot("easy"))


def costs_at(turns, library):
    table = OfflineDriver(OfflineGame(long_game(turns), seats_for(NAMES[:4]), speed="instant"))
    table.save_in(library)
    bot, chance, replay = mp.Bot("easy", seed=1), random.Random(1), ReplayDriver(table.offline)
    move = median_ms(lambda: table.apply(bot.choose(table.game)), 200)
    undo = median_ms(table.undo, 200)
    seek = median_ms(lambda: replay.go_to(chance.randrange(replay.length)), 200)
    costs = f"a move {move:.1f} ms, an undo {undo:.1f} ms, a seek {seek:.1f} ms"
    print(f"{library.games.owner}, at {turns} turns: {costs}")


@contextmanager
def watching(server, what):
    seen, start = len(server.output), time.perf_counter()
    yield
    took = time.perf_counter() - start
    time.sleep(0.5)
    held = max(map(int, re.findall(r"held (\d+)", server.output[seen:])), default=5)
    print(f"{what:<44} took {took:5.1f} s, held the loop {held:4} ms", flush=True)


def a_long_save(page, server, save):
    board = page.locator(".board")
    click(page, "Saved games")
    with watching(server, f"upload {save.stat().st_size / 1e6:.1f} MB, to its end screen"):
        page.get_by_label("Upload a saved game").set_input_files(save)
        button(page, "Download the replay").wait_for()
    with watching(server, "download its replay"), page.expect_download():
        click(page, "Download the replay")
    moves = int(board.get_attribute("data-move"))
    with watching(server, "undo in it"):
        click(page, "Close")
        for left in range(moves - 1, moves - 6, -1):
            click(page, "Undo")
            expect(board).to_have_attribute("data-move", str(left), timeout=PATIENCE)
    with watching(server, "download it"), page.expect_download():
        click(page, "Menu", "Download this game")
    with watching(server, "replay, and seek"):
        click(page, "Replay")
        for move in (moves - 9, 77, moves // 2):
            page.get_by_role("slider", name="Move").fill(str(move))
            expect(board).to_have_attribute("data-move", str(move), timeout=PATIENCE)
    with watching(server, "play on from its middle"):
        click(page, "Play on from here")
        page.wait_for_url(re.compile("game="))


def a_review(page, server, folder):
    (game := short_game(3)).save(folder / "short.json")
    page.goto(f"{server.url}/?screen=saves")
    page.get_by_label("Upload a saved game").set_input_files(folder / "short.json")
    button(page, "Download the replay").wait_for()
    with watching(server, f"review a game of {game.state.turns} turns"):
        click(page, "Review")
        heading(page, "Worst decisions")


def lists_and_boards(page, server, folder):
    for _ in range(98):
        store("Asha", long_game(60))
    with watching(server, "first screen, with 100 saves"):
        page.goto(server.url)
        button(page, "Continue").wait_for()
    with watching(server, "list them all"):
        click(page, "Saved games")
        for count in range(2 * PAGE_SIZE, 101, PAGE_SIZE):
            click(page, "Show more")
            expect(page.get_by_role("button", name="Replay")).to_have_count(count, timeout=PATIENCE)
    with watching(server, "a lobby of eight"):
        click(page, "Back", "Play here", *["Add bot"] * 6)
        expect(page.get_by_label("Played by")).to_have_count(8)
        page.reload()
        heading(page, "Game Lobby")
    (board := folder / "large.toml").write_text(board_toml(largest_board()), "utf-8")
    with watching(server, "play on a board of 400 long cards"):
        page.get_by_label("Or a file").set_input_files(board)
        page.get_by_text("Loaded: Large").wait_for()
        click(page, "Start game", "Roll dice")
    with watching(server, "its odds"):
        page.goto(f"{server.url}/?screen=odds")
        page.locator("canvas").first.wait_for()
    with watching(server, "edit it, undo, and share it"):
        page.goto(f"{server.url}/?editor=1")
        page.get_by_label("Name", exact=True).press_sequentially("Our lane", delay=100)
        click(page, "Cards", "Remove card", "Undo", "Share")
        with page.expect_download():
            click(page, "Download as TOML")


async def arrive(port, number, code):
    page = await SocketPage(f"Pupil {number}").open(port, query=f"?room={code}")
    fields = {"Your name": page.name, "Password, if it has one": "ilish"}
    if number % 3 == 0:
        await page.fill_in("Join", fields | {"Password, if it has one": "ilsh"})
        await until(lambda: page.shows("not the room"))
    await page.fill_in("Join", fields)
    await until(lambda: page.button("Ready"))
    return page


def a_class_arrives(server):
    with closing(Database(database_url())) as database:
        hub = Hub(database, LoopClock())
        codes = [
            create(hub, f"Host {number}", password="ilish").room.code for number in range(ROOMS)
        ]

    async def together():
        pages = (arrive(server.port, *guest) for guest in enumerate(codes * GUESTS))
        for page in await asyncio.gather(*pages):
            page.close()

    with watching(server, f"{ROOMS * GUESTS} join at once, a third with a typo"):
        wait_for(together())


async def what_others_wait(server, label, seed):
    """A room's moves, a new page, /health and a review, none of them the costly visitor's."""
    room = RoomOfFour(seed, database_url(), "instant")
    for player in room.players:
        await player.open(server.port, query=f"?room={room.code}")
    await room.play(time.perf_counter() + 1, seconds=20)
    await asyncio.sleep(1)
    moves = sorted(room.latencies())
    health = median_ms(lambda: urlopen(f"{server.url}/health").close(), 10)
    game_id, start = store("Nila", short_game(seed)), time.perf_counter()
    page = await SocketPage("Nila").open(server.port)
    opened = time.perf_counter()
    await page.report(trips=1, query=f"?replay={game_id}&review=1")
    await until(lambda: page.shows("Worst decisions"))
    print(
        f"{label}: a room's move {statistics.median(moves):.0f} ms (19 of 20 within"
        f" {moves[-2]:.0f}), /health {health:.0f} ms, a new page {1000 * (opened - start):.0f} ms,"
        f" a review {time.perf_counter() - opened:.1f} s",
        flush=True,
    )
    for tab in (page, *room.players):
        tab.close()


def beside_a_costly_visitor(server, longest):
    greedy, names = costly_visitor.NAME, [f"Expert {seat}" for seat in range(8)]
    store(greedy, longest, "download")
    for seed in range(8):
        game = mp.Game(names, seed=seed, settings={"starting_money": 10**6})
        store(greedy, game, "play", mp.Bot("expert"))
    for seed in range(10, 20):
        store(greedy, short_game(seed), "review")
    wait_for(what_others_wait(server, "alone", 1))
    command = sys.executable, "-m", costly_visitor.__name__, str(server.port)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as visitor:
        try:
            assert visitor.stdout.readline()
            with watching(server, "the costliest visitor"):
                wait_for(what_others_wait(server, "beside them", 2))
        finally:
            visitor.kill()
    time.sleep(3)
    busy = psutil.Process(server.process.pid).cpu_percent(2)
    print(f"3 seconds after their tabs have closed, the server uses {busy:.0f}% of a core")


def in_a_browser(server, folder, longest):
    longest.save(save := folder / "long.json")
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(viewport=DESKTOP)
        kept = json.dumps(json.dumps({"secret": secret_of("Asha")}))
        context.add_init_script(f"localStorage['monopoly-panel'] ??= {kept}")
        (page := context.new_page()).set_default_timeout(PATIENCE)
        with watching(server, "the server's first visit"):
            page.goto(server.url)
            button(page, "Play here").wait_for()
        a_long_save(page, server, save)
        lists_and_boards(page, server, folder)
        a_review(page, server, folder)
    a_class_arrives(server)


def main():
    parser, parts = argparse.ArgumentParser(description=__doc__), ["saves", "fairness", "browser"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parts = parser.parse_args().parts
    with tempfile.TemporaryDirectory() as name:
        for owner in ("local", "served") * ("saves" in parts):
            os.environ["MONOPOLY_PANEL_DATA"] = str(Path(name, owner))
            for turns in (300, 3000):
                costs_at(turns, Library(owner))
        os.environ["MONOPOLY_PANEL_DATA"], longest = name, long_game(85_000)
        for seat in (1, 2, 3):
            longest.apply(mp.Action(seat, "resign"))
        with Server("tests.benchmarks.watched_server", "--port={port}", "--no-browser") as server:
            if os.name == "posix":
                os.nice(10)  # so that the clients' work is not taken for the server's
            if "browser" in parts:
                in_a_browser(server, Path(name), longest)
            if "fairness" in parts:
                beside_a_costly_visitor(server, longest)
            assert "Traceback" not in server.output, server.output[-3000:]


if __name__ == "__main__":
    main()
