"""The static site in real browsers, from a subfolder of a plain file host."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.formats.boards import BUILT_IN
from monopoly_panel.site.folder import Site
from tests.support.browser import (
    CARELESS,
    button,
    click,
    dialog,
    expect_line,
    heading,
    log,
    new_page,
    phone,
    play_to_the_end,
)
from tests.support.games import game_at, play
from tests.support.learner import take_lesson
from tests.support.other_browsers import Firefox, WebKit
from tests.support.servers import FILES, wait_until
from tests.support.site import file_host, packs, start_game

pytestmark = pytest.mark.browser


@pytest.fixture
def host(tmp_path):
    Site(tmp_path / "monopoly").write(packs())
    with file_host(tmp_path) as running:
        running.site, running.folder = f"{running.url}/monopoly/", tmp_path / "monopoly"
        yield running


@pytest.fixture
def on_phone(visitor, host):
    """The test also fails if Python logs an error, as it would for a module that was left out."""
    logged = []

    def open_it(query="", **options):
        page = visitor("about:blank", **(options if "context" in options else phone() | options))
        page.on("console", lambda line: logged.append(line.text))
        page.goto(host.site + query)
        return page

    yield open_it
    assert [line for line in logged if re.search("Traceback|kept memory|not be kept", line)] == []


def at(game):
    return f"?position={game.to_code()}"


def parts_asked(host):
    return [path.rpartition("/")[2] for path in host.asked if ".pack" in path]


def wait_until_kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")


def test_a_game_against_all_four_bots_to_its_winner_and_its_review(on_phone):
    page = on_phone()
    expect(button(page, "Learn")).to_be_visible()
    for label in ("Play online", "Teach a class", "Use another device"):
        expect(button(page, label)).to_have_count(0)
    click(page, "Play here")
    for seat, level in enumerate(("Easy", "Normal", "Hard", "Expert"), start=1):
        if seat > 1:
            click(page, "Add bot")
        page.get_by_label("Played by").nth(seat).select_option(label=f"{level} bot")
    click(page, "House rules")
    page.get_by_label("Round limit").select_option(label="10 rounds")
    click(page, "Start game")
    page.get_by_label("Speed").select_option(label="Instant")
    click(play_to_the_end(page), "Review")
    expect(page).to_have_url(re.compile("review=1"))
    expect(page.locator("canvas").first).to_be_visible()
    page.go_back()
    click(page, "Rematch")
    expect(button(page, "Roll dice")).to_be_enabled()


def test_a_lesson_and_then_a_start_with_the_network_gone(on_phone, host):
    page = on_phone(reduced_motion="reduce")
    click(page, "Learn", "Start: Setting up and winning")
    take_lesson(page, 1)
    wait_until_kept(page)
    assert sorted(parts_asked(host)) == sorted(path.name for path in host.folder.glob("*.pack*"))
    assert sum(path.stat().st_size for path in host.folder.iterdir()) < 13e6

    host.answers_left, context = 0, page.context
    context.set_offline(True)
    page.close()
    page = on_phone("?screen=course", context=context)
    expect(page.get_by_text("✓ Done")).to_have_count(1)
    click(page, "Back")
    expect(page.get_by_text("This browser may clear your games")).to_be_visible()
    expect(page.get_by_text("now works without the internet")).to_be_visible()
    start_game(page)
    click(page, "Roll dice")
    expect_line(page, "Player 1 rolled")


def test_a_reload_in_the_middle_of_an_auction(on_phone):
    page = on_phone(at(play(game_at(dice=[[1, 2]]), "roll")))
    click(page, "Auction", "Bid +100")
    expect(dialog(page, "Property Auction")).to_contain_text("leads with")
    before = dialog(page, "Property Auction").inner_text()
    page.reload()
    expect(dialog(page, "Property Auction")).to_have_text(before, use_inner_text=True)
    click(page, "Pass")
    expect_line(page, "won")


def test_two_visits_from_the_kept_memory_do_not_share_their_luck(on_phone):
    page, seeds = on_phone(), set()
    button(page, "Play here").wait_for()
    for _ in range(2):
        page.goto(page.url.partition("?")[0] + at(game_at()))
        click(page, "Menu")
        with page.expect_download() as download:
            page.get_by_text("Download").first.click()
        seeds.add(mp.Game.load(download.value.path()).state.luck.seed)
    assert len(seeds) == 2


def test_two_tabs_lose_nothing(on_phone):
    first = on_phone(at(play(game_at(dice=[[1, 2]]), "roll")))
    dialog(first, "Buy Property?")
    same_game = on_phone(f"?{first.url.partition('?')[2]}", context=first.context)
    dialog(same_game, "Buy Property?")
    click(first, "Buy")
    expect_line(same_game, "Asha bought")
    click(same_game, "End turn")
    expect(button(first, "Roll dice")).to_be_enabled()

    click(same_game, "Menu", "Home")
    start_game(same_game)
    click(first, "Roll dice")
    expect_line(first, "Rafi rolled")
    third = on_phone("?screen=saves", context=first.context)
    expect(third.get_by_role("listitem")).to_have_count(2)
    click(third, "Continue: Asha, Rafi")
    expect_line(third, "Rafi rolled")


def test_things_go_to_a_server_and_come_from_one(on_phone, visitor, server):
    page = on_phone("?screen=saves")
    page.get_by_label("Import everything").set_input_files(FILES / "save-1.json")
    expect(page.get_by_text("This is one saved game.")).to_be_visible()
    page.get_by_label("Import everything").set_input_files(FILES / "export-1.zip")
    added = page.get_by_text("Added: games")
    things = added.text_content().removesuffix("OK")
    page.reload()
    with page.expect_download() as download:
        click(page, "Export everything")
    served = visitor(f"{server.url}/app?screen=saves")
    served.get_by_label("Import everything").set_input_files(download.value.path())
    expect(served.get_by_role("alert")).to_contain_text(things)


def test_the_editor_the_boards_the_coach_and_a_puzzle_in_bangla(on_phone):
    page = on_phone(viewport={"width": 1440, "height": 900})
    click(page, "Board editor")
    page.get_by_role("button", name="Kazipara").click()
    expect(name := page.get_by_label("Name", exact=True)).to_have_value("Kazipara")
    name.fill("আমাদের গলি")
    expect(page.get_by_role("button", name="আমাদের গলি")).to_be_visible()
    page.reload()
    click(page, "Share")
    with page.expect_download() as download:
        page.get_by_text("Download as TOML").click()
    assert mp.load_board(download.value.path()).spaces[3].name == "আমাদের গলি"
    click(page, "Balance", "Check the balance")
    expect(page.get_by_text("A typical game lasts")).to_be_visible(timeout=180_000)
    click(page, "Play this board")
    expect(page.get_by_role("radio")).to_have_count(len(BUILT_IN) + 1)
    click(page, "Start game", "Menu")
    page.get_by_role("checkbox", name="Offer a coach").check()
    click(page, "Close", "Coach")
    expect(dialog(page, "Coach")).to_contain_text("Roll")

    page.goto(page.url.partition("?")[0] + "?lesson=20&language=bn")
    expect(page).to_have_title("বাংলাদেশি মনোপলি")
    expect(page.locator(".lesson").get_by_role("heading")).to_contain_text("২০. ")


def test_a_new_version_is_offered_and_never_forced(on_phone, host):
    page = on_phone()
    start_game(page)
    wait_until_kept(page)
    game = page.url
    # The same files compressed at another time are other files.
    changed = packs()["game"][:4] + b"late" + packs()["game"][8:]
    Site(host.folder, "http://localhost:1/rooms").write({**packs(), "game": changed})
    host.asked.clear()

    context = page.context
    page.close()
    page = on_phone(context=context)
    click(page, "Later")
    expect(button(page, "Learn")).to_be_visible()
    expect(button(page, "Play online")).to_have_count(0)
    with page.expect_response("**/index.html"):
        page.reload()
    expect(button(page, "Learn")).to_be_visible()
    expect(button(page, "Update")).to_have_count(0)
    assert parts_asked(host) == []

    page.evaluate("localStorage.clear()")  # as good as a day later
    page.reload()
    expect(button(page, "Update")).to_be_visible()
    host.answers_left = 0
    click(page, "Update")
    expect(page.get_by_text("Still trying")).to_be_visible()
    host.answers_left = math.inf
    click(page, "Restart now")
    expect(button(page, "Play online")).to_be_visible()
    assert {name.split("-")[1] for name in parts_asked(host)} == {"game"}

    host.answers_left = 0
    page.goto(game)
    expect(button(page, "Roll dice")).to_be_enabled()
    kept = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
    names = page.evaluate(f"{kept}.then((all) => all.map((one) => one.url))")
    assert [sum(part in name for name in names) for part in ("-game-", "memory-")] == [1, 1]


def test_rooms_and_classes_are_on_the_server_that_was_named(on_phone, host, server):
    Site(host.folder, f"{server.url}/app").write(packs())
    page = on_phone("?language=en", locale="bn-BD")
    button(page, "Play online").wait_for()
    page.context.set_offline(True)
    click(page, "Play online")
    expect(page.get_by_text("you are offline")).to_be_visible()
    page.context.set_offline(False)
    page.route(f"{server.url}/app", lambda route: route.abort(), times=1)
    click(page, "OK", "Play online")
    expect(page.get_by_text("may be switched off")).to_be_visible()
    click(page, "OK", "Teach a class")
    heading(page, "Teach a class")
    expect(page).to_have_url(f"{server.url}/app?screen=teach")
    click(page, "Back")
    expect(page.get_by_text("Your own games are safe")).to_be_visible()


def test_a_broken_download_goes_on_from_where_it_was(on_phone, host):
    host.answers_left = 15
    page = on_phone(locale="en-GB")
    expect(page.get_by_text("Still trying")).to_be_visible()
    click(page, "বাংলা")
    expect(page).to_have_title("বাংলাদেশি মনোপলি")
    page.goto("about:blank")
    host.answers_left = math.inf
    page.goto(host.site)
    heading(page, "বাংলাদেশি মনোপলি")
    assert len(parts_asked(host)) == len(set(parts_asked(host)))


def test_a_failed_download_says_so_and_can_be_tried_again(on_phone, host):
    pack = next(host.folder.glob("*-game-*"))
    pack.write_bytes((whole := pack.read_bytes())[:-10])
    page = on_phone("?room=ABCDEF")
    expect(page.get_by_text("could not be downloaded")).to_be_visible()
    pack.write_bytes(whole)
    click(page, "Try again")
    expect(page.get_by_text("has no rooms and no classes")).to_be_visible()
    manifest = page.locator("link[rel=manifest]").get_attribute("href")
    assert json.loads((host.folder / manifest).read_text())["start_url"] == "./"


def test_a_browser_that_cannot_save_says_so_and_saves_once_it_can(chromium, host):
    with chromium.new_context(**phone()) as context:
        page = new_page(context)
        page.goto(host.site + at(play(game_at(dice=[[1, 2]]), "roll")))
        dialog(page, "Buy Property?")
        page.evaluate("""() => {
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function () { this.transaction.abort() };
        }""")
        click(page, "Buy")
        expect(page.get_by_text("is not saving your moves")).to_be_visible()
        page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
        expect(page.get_by_text("is not saving your moves")).to_have_count(0)
        page.reload()
        expect(log(page).get_by_text("Asha bought")).to_have_count(1)


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_few_turns_in_other_browsers(host, kind):
    def rolls():
        return sum("Doyel rolled" in line["name"] for line in browser.find(".lines summary"))

    with kind() as browser:
        browser.open(host.site)
        wait_until(
            lambda: rolls() >= 2 or browser.press_any(["Start game", "Play here", *CARELESS])
        )
        host.answers_left = 0
        browser.open(browser.evaluate("location.href"))
        wait_until(lambda: rolls() >= 2)
        wait_until(lambda: rolls() >= 3 or browser.press_any(CARELESS), 180)
