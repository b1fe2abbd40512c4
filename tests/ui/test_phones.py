"""Emulated phones, with touch: upright and sideways, crowded or not, in both languages."""

import pytest
from playwright.sync_api import expect

from monopoly_panel.text.language import language
from tests.support.browser import button, click, dialog, expect_phone_layout, phone
from tests.support.games import BOARDS, NAMES, built, card, position
from tests.support.rooms import stored_game
from tests.support.servers import wait_until

UPRIGHT = [(360, 640), (390, 844)]
SIZES = [*UPRIGHT, (640, 360), (844, 390), (720, 340)]
LONG_NAME = "Mohammad Abdur Rahman II"


@pytest.mark.parametrize("code", ["en", "bn"])
@pytest.mark.parametrize("seats", [2, 8])
def test_a_table_and_its_dialogs(open_table, seats, code):
    say = language(code)
    scenario = position(
        {"name": LONG_NAME, "position": 19, "cash": 3000},
        seats=seats,
        board="dhaka",
        assets={1: 0, 3: 0, 5: 0, 21: 1, 37: 1, 39: built(1, 5)},
        dice=[[2, 2], [5, 5], [2, 4]],
        chest=card("money", 5),
        settings={"turn_timer": 60, "round_limit": 30, "jackpot": True},
    )
    page = open_table(scenario, **phone(), locale=code, reduced_motion="reduce")
    for presses, title in [
        ([], None),
        (["Trade"], "Trade"),
        (["Close", "Menu"], "Menu"),
        (["Close", "Roll dice"], "Buy Property?"),
        (["Auction"], "Property Auction"),
        (["Pass"] * seats + ["Roll dice"], "Community Chest"),
        (["OK", "Roll dice"], "Debt to Pay"),
    ]:
        for name in presses:
            move = page.locator(".board").get_attribute("data-move")
            click(page, say(name))
            if name == "Pass":
                expect(page.locator(".board")).not_to_have_attribute("data-move", move)
        if title:
            dialog(page, say(title))
        expect_phone_layout(page, SIZES)


@pytest.mark.parametrize("code", ["en", "bn"])
def test_every_board_is_readable_with_eight_owners_hotels_and_a_timer(open_table, code):
    say = language(code)
    for board in BOARDS:
        owned = {at: seat % 8 for seat, at in enumerate((5, 6, 9, 11, 14, 16, 19, 25, 28, 29, 31))}
        owned |= {at: built(7, level) for at, level in {21: 3, 23: 4, 24: 5, 37: 4, 39: 5}.items()}
        players = {"name": LONG_NAME}, *({"position": at} for at in (9, 11, 21, 23, 39, 39, 39))
        scenario = position(*players, seats=8, board=board, assets=owned, dice=[[4, 6]])
        scenario |= {"actions": [{"seat": 0, "do": "roll"}], "settings": {"turn_timer": 60}}
        page = open_table(scenario, **phone(), locale=code)
        expect(button(page, say("End turn"))).to_be_enabled()
        expect_phone_layout(page, [(360, 640), (720, 340)])
        page.close()


@pytest.mark.parametrize("code", ["en", "bn"])
def test_a_lesson(visitor, server, code):
    for step in ("lesson=4&step=4", "lesson=5"):
        page = visitor(f"{server.url}/app?{step}", **phone(), locale=code)
        expect(page.locator(".task")).to_be_visible()
        expect_phone_layout(page, SIZES)


def expect_clear_of_the_keyboard(page, field):
    """Where a keyboard takes its room from the page, the browser scrolls too early."""
    for width, height in SIZES[:4]:
        page.set_viewport_size({"width": width, "height": height})
        field.tap()
        page.set_viewport_size({"width": width, "height": height * 55 // 100})
        expect(field).to_be_focused()
        expect(field).to_be_in_viewport(ratio=0.99)
        is_on_top = """it => {
            const { x, y, width, height } = it.getBoundingClientRect();
            return it.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === it;
        }"""
        wait_until(lambda js=is_on_top: field.evaluate(js), 30)
        field.blur()


@pytest.mark.newest
def test_a_room_of_eight_and_the_keyboard(returning, server, server_database):
    code = stored_game(server_database, NAMES)
    page = returning(server.url, f"/app?room={code}", "Asha", **phone(), reduced_motion="reduce")
    expect(button(page, "Roll dice")).to_be_enabled()
    expect_phone_layout(page, SIZES)
    click(page, "Trade", "Chat")
    expect_clear_of_the_keyboard(page, page.get_by_label("Message"))
    click(page, "Close chat")
    expect_clear_of_the_keyboard(page, page.get_by_label("Cash you give"))


def test_the_keyboard_in_the_lobby(visitor, server):
    page = visitor(f"{server.url}/app?screen=lobby", **phone())
    expect_clear_of_the_keyboard(page, page.get_by_label("Starting money"))
