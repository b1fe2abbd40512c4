"""A table of one's own, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, play_against_the_bot
from tests.support.servers import ROOT, panel_serve


@pytest.fixture(scope="module")
def url():
    with panel_serve(ROOT / "tests" / "support" / "composed_app.py") as server:
        yield f"{server.url}/composed_app"


@pytest.mark.lowest
def test_it_plays_with_its_dialogs_keys_and_timer(visitor, url):
    page = visitor(url)
    page.locator(".space[data-position='39']").click()
    expect(button(dialog(page, "Boardwalk"), "Close")).to_be_focused()
    page.keyboard.press("Escape")
    play_against_the_bot(page)
    expect(page.locator(".space.spotlit")).to_have_attribute("data-position", "3")
    expect(page.locator(".player").first).to_contain_text("$1,440")
    click(page, "Asha's portfolio")
    expect(dialog(page, "Asha")).to_contain_text("Asha bought Baltic Avenue")


def test_a_replay_and_a_lesson_bring_their_own_controls(visitor, url):
    page = visitor(f"{url}?of=replay")
    click(page, "Next move")
    expect_line(page, "Asha rolled")
    page.get_by_role("slider", name="Move").fill("25")
    expect(page.locator(".board")).to_have_attribute("data-move", "25")
    page = visitor(f"{url}?of=lesson")
    click(page, "ছক্কা চালুন")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_sizes_colours_and_fonts_reach_the_page(visitor, url):
    page = visitor(f"{url}?of=looks")
    boards = page.locator(".board")
    for at, side in enumerate(["300px", "200px"]):
        expect(boards.nth(at)).to_have_css("width", side)
        expect(boards.nth(at)).to_have_css("height", side)
    expect(page.locator(".middle").first).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(page.locator(".token").first).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(page.locator(".player").first).to_have_css("font-family", "monospace")
    page.get_by_role("button", name="Resize").click()
    expect(boards.first).to_have_css("width", "400px")
    expect(page.locator(".app")).to_have_css("width", "500px")
    expect(page.locator(".player").first).to_be_hidden()
