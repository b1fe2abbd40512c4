"""What was typed or clicked counts, with 400 ms between a click and its answer."""

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.formats.mbd1 import write_code
from tests.support.browser import button, click, expect_line, table_url
from tests.support.games import NAMES, position
from tests.support.link import Link
from tests.support.rooms import stored_game
from tests.support.servers import APP, FILES, SCENARIO_APP, panel_serve

CODE = (FILES / "board.mbdseed.txt").read_text()


@pytest.fixture(scope="module")
def link(server_database):
    env = {"MONOPOLY_PANEL_DATABASE": server_database, "BOKEH_ALLOW_WS_ORIGIN": "*"}
    with panel_serve(APP, SCENARIO_APP, env=env) as server, Link(server.port, 0.4) as slow:
        yield slow


def click_quickly(target, times, apart=120):
    """As a finger does: in one place, whatever is there by then."""
    expect(target).to_be_enabled()
    target.hover()
    for count in range(1, times + 1):
        target.page.mouse.down(click_count=count)
        target.page.mouse.up(click_count=count)
        target.page.wait_for_timeout(apart)


@pytest.mark.newest
def test_chat_arrives_as_typed_and_its_keys_play_no_move(returning, link, server_database):
    code = stored_game(server_database, NAMES[:2], position())
    page = returning(link.url, f"/app?room={code}", "Asha")
    expect(button(page, "Roll dice")).to_be_enabled()
    (box := page.get_by_label("Message")).click()
    page.keyboard.type("hello\nno deal\nthird", delay=60)
    click(page, "Send")
    page.keyboard.type("are you there", delay=60)
    expect(page.locator(".chat-lines p")).to_have_text(["Asha third", "Asha no deal", "Asha hello"])
    page.reload()
    expect(box).to_have_value("are you there")
    expect(page.locator(".board")).to_have_attribute("data-move", "0")


@pytest.mark.parametrize("apart", [120, 400])
def test_five_clicks_on_build_make_a_hotel_and_a_double_click_ends_no_turn(visitor, link, apart):
    page = visitor(table_url(link, position(assets={1: 0, 3: 0}, dice=[[4, 6]])))
    click(page, "Build")
    click_quickly(button(page, "Build: Baltic Avenue"), 5, apart)
    expect_line(page, "hotel")
    click_quickly(button(page, "Sell: Baltic Avenue"), 2, apart)
    expect(page.locator(".board")).to_have_attribute("data-move", "7")
    click(page, "Close")
    click_quickly(button(page, "Roll dice"), 2, apart)
    expect(button(page, "End turn")).to_be_enabled()
    expect(page.locator(".board")).to_have_attribute("data-move", "8")


def test_a_second_click_on_bid_lapses_when_the_price_changes(visitor, link):
    scenario = position({"position": 36, "cash": 9000}, {"cash": 9000}, dice=[[1, 2]])
    page = visitor(table_url(link, scenario | {"assets": {"37": {"owner": 1}}}, bots=[1]))
    click(page, "Roll dice", "Auction")
    click_quickly(page.get_by_role("dialog").get_by_role("button", name="100").first, 2)
    expect_line(page, "Rafi bid")
    click(page, "Pass")
    expect_line(page, "Asha passed")
    expect(page.get_by_role("log").first.get_by_text("Asha bid")).to_have_count(1)


def test_an_offer_outlasts_another_dialog_a_refusal_and_a_reload(visitor, link):
    page = visitor(table_url(link, position(assets={5: 0, 1: 1, 12: 0})))
    ticked, cash = page.get_by_role("checkbox", name="Reading"), page.get_by_label("Cash you ask")
    click(page, "Trade")
    ticked.check()
    cash.press_sequentially("1275", delay=50)
    click(page, "Mortgage", "Mortgage: Electric Company")
    expect(button(page, "Unmortgage: Electric Company")).to_be_visible()
    click(page, "Close", "Send offer", "Decline")
    expect_line(page, "declined")
    page.reload()
    click(page, "Trade")
    expect(ticked).to_be_checked()
    expect(cash).to_have_value("1275")


def test_the_lobby_keeps_what_was_typed_and_plays_the_pasted_board(visitor, link):
    page = visitor(f"{link.url}/app?screen=lobby")
    code, name = page.get_by_label("Custom Board Seed"), page.get_by_label("Name of player 1")
    name.clear()
    name.press_sequentially("Asha Rahman", delay=50)
    click_quickly(button(page, "Add bot"), 3)
    click(page, "House rules")
    page.get_by_label("Preset").select_option(label="Quick (about 30 minutes)")
    expect(page.get_by_role("checkbox", name="Quick start")).to_be_checked()
    page.get_by_label("Preset").select_option(label="Our own mix")
    code.fill(CODE[:-30])
    expect(button(page, "Start game")).to_be_disabled()
    page.reload()
    expect(name).to_have_value("Asha Rahman")
    expect(code).to_have_value(CODE[:-30])
    expect(page.get_by_label("Played by")).to_have_count(5)
    click(page, "House rules")
    expect(page.get_by_role("checkbox", name="Quick start")).to_be_checked()
    expect(button(page, "Start game")).to_be_disabled()
    page.get_by_role("radio", name="Classic").check()
    expect(code).to_have_value("")
    code.fill(f"Here is my board: {write_code(mp.load_board(CODE))} Enjoy!")
    click(page, "Start game")
    expect(page.get_by_role("button", name="Keane Bridge")).to_be_visible()


def test_quick_clicks_on_next_all_count(visitor, link):
    page = visitor(table_url(link, position(assets={1: 0, 3: 0})))
    click(page, "Build")
    click_quickly(button(page, "Build: Baltic Avenue"), 4)
    expect(page.locator(".board")).to_have_attribute("data-move", "4")
    click(page, "Close", "Menu", "Replay")
    click_quickly(button(page, "Next move"), 3)
    expect(page.get_by_role("slider", name="Move")).to_have_value("3")
