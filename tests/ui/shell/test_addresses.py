"""Back, Forward, reload and shared links, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, heading, phone
from tests.support.games import NAMES, built, position
from tests.support.rooms import stored_game


def test_back_and_forward_go_through_the_screens_and_a_lessons_steps(visitor, server):
    page = visitor(f"{server.url}/app?utm=mine&game=chess")
    click(page, "Learn")
    page.get_by_label("Board").select_option(label="Classic")
    expect(page).to_have_url(re.compile("board=classic"))
    click(page, "Start: Jail", "More", "Close")
    click(page, "Skip step")
    expect(page).to_have_url(re.compile(r"\?utm=mine&game=chess&lesson=6&step=2&board=classic$"))
    page.reload()
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    expect(page.get_by_role("button", name="Boardwalk")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    for title in ("Learn", "Bangladeshi Monopoly"):
        page.go_back()
        heading(page, title)
    expect(page).to_have_url(f"{server.url}/app?utm=mine&game=chess")
    page.go_forward()
    heading(page, "Learn")


def test_each_screen_can_be_linked_to(visitor, server):
    page = visitor(f"{server.url}/app")
    for name, query, title in [
        ("How to Play", "screen=rules", "How to Play"),
        ("Saved games", "screen=saves", "Saved games"),
        ("Made By", "screen=made_by", "Made By"),
        ("Play online", "screen=online", "Room Setup"),
        ("Board editor", "editor=1", "Board editor"),
    ]:
        click(page, name)
        expect(page).to_have_url(f"{server.url}/app?{query}")
        page.go_back()
        heading(page, "Bangladeshi Monopoly")
        page.go_forward()
        heading(page, title)
        click(page, "Back")
    page.goto(f"{server.url}/app?screen=odds&board=classic")
    expect(page.locator(".name").get_by_text("Boardwalk")).to_be_visible()
    page.goto(f"{server.url}/app?lesson=99&screen=%00&step=-1")
    heading(page, "Bangladeshi Monopoly")


def test_a_lobby_a_game_and_its_replay_outlast_a_reload_and_back_closes_dialogs(visitor, server):
    page = visitor(f"{server.url}/app", **phone())
    click(page, "Play here", "Add bot")
    expect(page.get_by_label("Name of player 3")).to_be_visible()
    page.get_by_label("Name of player 1").fill("আশা")
    click(page, "House rules")
    page.get_by_role("checkbox", name="Quick start").check()
    page.get_by_role("radio", name="Classic").check()
    expect(page.get_by_label("Starting money")).to_have_attribute("placeholder", "1,500")
    page.reload()
    expect(page.get_by_role("radio", name="Classic")).to_be_checked()
    click(page, "House rules")
    expect(page.get_by_role("checkbox", name="Quick start")).to_be_checked()
    expect(page.get_by_label("Name of player 1")).to_have_value("আশা")
    expect(page.get_by_label("Name of player 3")).to_be_visible()

    click(page, "Start game")
    expect(page).to_have_url(re.compile(r"\?game=[0-9a-f]{16}$"))
    game = page.url
    page.reload()
    expect_line(page, "আশা was dealt")
    click(page, "Menu", "Keys")
    dialog(page, "Keys")
    page.go_back()
    dialog(page, "Menu")
    page.wait_for_function("history.state.monopoly.spare")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    click(page, "Mortgage", "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_back()
    heading(page, "Game Lobby")
    page.go_forward()
    click(page, "Mortgage")
    page.get_by_role("button", name="Mortgage: ").first.tap()
    expect_line(page, "আশা mortgaged")

    click(page, "Close", "Menu", "Replay", "Next move")
    expect(page).to_have_url(game.replace("game=", "replay=") + "&move=1")
    page.reload()
    expect(page.get_by_text("Move 1 of 1")).to_be_visible()
    page.go_back()
    expect(button(page, "Undo")).to_be_enabled()
    expect(page).to_have_url(game)
    stranger = visitor(game)
    expect(stranger.get_by_role("alert")).to_contain_text("not saved for this browser")


def test_a_second_tab_shows_the_same_game(visitor, server):
    first = visitor(f"{server.url}/app?screen=lobby")
    click(first, "Start game")
    expect(first).to_have_url(re.compile("game="))
    second = visitor(first.url, context=first.context)
    click(second, "Roll dice")
    expect_line(first, "Player 1 rolled")


def test_a_rooms_replay_has_an_address_and_a_way_back(returning, server, server_database):
    scenario = position({"position": 36}, assets={37: 1, 39: built(1, 5)}, dice=[[1, 2]])
    code = stored_game(server_database, NAMES[:2], scenario)
    page = returning(server.url, f"/app?room={code}", "Asha")
    click(page, "Roll dice", "Declare bankruptcy", "Yes, go bankrupt", "Replay", "Next move")
    expect(page).to_have_url(f"{server.url}/app?room={code}&move=1")
    page.reload()
    expect(page.get_by_text("Move 1 of 2")).to_be_visible()
    page.go_back()
    click(dialog(page, "Rafi wins!"), "Review")
    expect(page).to_have_url(f"{server.url}/app?room={code}&review=1&move=2")


def test_a_running_room_has_no_review(returning, server, server_database):
    code = stored_game(server_database, NAMES[:2], position())
    page = returning(server.url, f"/app?room={code}&move=0&review=1", "Asha")
    expect(page).to_have_url(f"{server.url}/app?room={code}")
    expect(button(page, "Roll dice")).to_be_visible()
