"""My games and boards, in real Chromium."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.formats.mbd1 import write_code
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.keys import key_of
from monopoly_panel.storage.library import Library
from tests.support.browser import button, click, expect_line, heading
from tests.support.games import NAMES, position
from tests.support.rooms import secret_of, stored_game
from tests.support.servers import FILES


@pytest.fixture
def me(returning, server, server_database, request):
    """A visitor's first page, and their saved games."""
    with closing(Database(server_database)) as database:
        library = Library(key_of(secret_of(request.node.name)), database=database)
        yield returning(server.url, "/app", request.node.name), library.games


def test_a_game_is_renamed_downloaded_deleted_and_brought_back(me, server):
    page, games = me
    click(page, "Play here", "Start game", "Roll dice")
    expect_line(page, "rolled")
    games.write(Document("a" * 16), {}, {"is_damaged": True})
    page.goto(f"{server.url}/app?screen=saves")
    expect(page.get_by_role("listitem").first).to_contain_text("aaaa.jsonThis file is damaged")
    click(page, "Rename: Player 1, Doyel")
    page.keyboard.type("<b>Eid</b>" + "!" * 31 + "\n")
    expect(page.get_by_role("alert")).to_contain_text("at most 40")
    for key in ["Backspace"] * 31 + ["Enter"]:
        page.keyboard.press(key)
    button(page, "Download: <b>Eid</b>").focus()
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert len(mp.Game.load(download.value.path()).history) == 1
    click(page, "Delete: <b>Eid</b>", "Undo: <b>Eid</b>", "Delete: <b>Eid</b>")
    expect(button(page, "Undo: <b>Eid</b>")).to_be_visible()
    page.reload()
    click(page, "Recently deleted", "Restore: <b>Eid</b>")
    expect(button(page, "Continue: <b>Eid</b>")).to_be_visible()
    click(
        page,
        *(f"{label}: {'a' * 16}.json" for label in ("Delete", "Delete for good", "Yes, delete")),
    )
    expect(page.get_by_role("listitem")).to_have_count(1)
    assert games.ids(deleted=True) == []
    click(page, "Back")
    expect(button(page, "Continue")).to_contain_text("<b>Eid</b> · Player 1, Doyel · Dhaka City")


def test_a_replay_has_a_way_back_and_playing_on_makes_a_named_copy(me, server):
    page, _ = me
    click(page, "Saved games")
    upload, save = page.get_by_label("Upload a saved game"), (FILES / "save-1.json").read_bytes()
    upload.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": save[:900]})
    expect(page.get_by_role("alert")).to_contain_text("It stops in the middle")
    upload.set_input_files(FILES / "save-1.json")
    page.get_by_label("Speed").select_option(label="Fast")
    moves = str(len(json.loads(save)["history"]))
    click(page, "Menu", "Replay", "Next move", "Back to game")
    expect(page.locator(".board")).to_have_attribute("data-move", moves)
    click(page, "Menu", "Replay", "Next move", "Play on from here")
    expect(page.get_by_label("Speed")).to_have_value("Fast")
    expect(page.locator(".board")).to_have_attribute("data-move", "1")
    page.goto(f"{server.url}/app?screen=saves")
    expect(page.get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_role("listitem").first).to_contain_text("(copy)")


def test_boards_are_kept_followed_in_a_second_tab_and_offered_in_the_lobby(me, visitor):
    page, _ = me
    click(page, "Board editor")
    page.get_by_label("Space", exact=True).focus()
    for name in ("Community Chest", "Kazipara"):
        page.keyboard.press("ArrowDown")
        expect(page.get_by_label("Name", exact=True)).to_have_value(name)
    page.get_by_label("Name", exact=True).fill("Our lane")
    page.wait_for_url(lambda url: len(url.partition("editor=")[2]) == 16)
    other = visitor(page.url, context=page.context)
    click(other, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("changed in another tab")
    other.close()
    page.reload()
    click(page, "Redo", "Open", "Rename: Dhaka City")
    page.keyboard.type("Ours\n")
    expect(button(page, "Edit: Ours")).to_be_visible()
    click(page, "Classic", "Back", "Board editor", "Undo")
    expect(page.get_by_role("button", name="Our lane")).to_be_visible()
    click(page, "Back", "Play here")
    page.get_by_role("radio", name="Ours").check()
    click(page, "Start game")
    expect(page.get_by_role("button", name="Our lane")).to_be_visible()


def test_enter_in_a_password_field_acts_and_the_first_screen_offers_rejoin(me, server):
    page, _ = me
    click(page, "Play online")
    page.get_by_label("Your name").fill("Asha")
    page.get_by_label("Set a password").press_sequentially("cha\n")
    heading(page, "Online Room")
    page.goto(f"{server.url}/app")
    click(page, "Rejoin: Asha's room")
    heading(page, "Online Room")


def test_play_online_lists_a_seat_in_an_empty_room(returning, server, server_database):
    stored_game(server_database, NAMES[-2:], position())
    page = returning(server.url, "/app?screen=online", NAMES[-1])
    page.get_by_role("button", name="Rejoin").first.click()
    expect(page.locator(".board")).to_be_visible()


def test_a_lesson_that_needs_another_board_says_so(me, server):
    page, _ = me
    page.goto(f"{server.url}/app?screen=lobby")
    page.get_by_label("Custom Board Seed").fill('extends = "dhaka"\nstart_money = 1500')
    expect(page.get_by_role("radio", name="Your board")).to_be_checked()
    page.goto(f"{server.url}/app?lesson=5")
    expect(page.get_by_role("alert")).to_contain_text("This lesson cannot be played on")


def test_a_friends_board_is_kept_and_half_a_code_does_not_block_the_editors_board(me, server):
    page, code = me[0], write_code(mp.load_board({"extends": "dhaka", "name": "Rafi's"}))
    page.goto(f"{server.url}/app?screen=lobby")
    page.get_by_label("Custom Board Seed").fill(code)
    expect(page.get_by_role("radio", name="✎ Rafi's")).to_be_attached()
    page.get_by_label("Custom Board Seed").fill(code[:900])
    expect(button(page, "Start game")).to_be_disabled()
    click(page, "Back", "Board editor", "Open")
    expect(button(page, "Edit: Rafi's")).to_be_visible()
    click(page, "Play this board", "Start game", "Roll dice")
