"""Custom boards and house rules, in real Chromium."""

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from tests.support.browser import button, click, expect_line
from tests.support.servers import FILES

CODE = FILES / "board.mbdseed.txt"


def test_the_lobby_takes_a_code_and_a_preset(visitor, server):
    page = visitor(f"{server.url}/app")
    click(page, "Play here")
    page.get_by_label("Custom Board Seed").fill(CODE.read_text()[:-30])
    click(page, "Load board")
    expect(page.get_by_text("damaged in copying")).to_be_visible()
    notepad = {
        "name": "a.txt",
        "mimeType": "text/plain",
        "buffer": CODE.read_text().encode("utf-16"),
    }
    page.get_by_label("Or a file").set_input_files(notepad)
    expect(page.get_by_role("radio", name="Your board")).to_be_checked()
    click(page, "House rules")
    page.get_by_label("Preset").select_option(label="Quick (about 30 minutes)")
    expect(page.get_by_role("checkbox", name="Quick start")).to_be_checked()
    click(page, "Start game")
    expect(page.get_by_role("button", name="Keane Bridge")).to_be_visible()
    expect_line(page, "Player 1 was dealt")


@pytest.mark.lowest
def test_a_board_is_edited_checked_downloaded_and_played(visitor, server):
    page = visitor(f"{server.url}/app")
    click(page, "Board editor")
    page.get_by_role("button", name="Kazipara").click()
    name, price = page.get_by_label("Name", exact=True), page.get_by_label("Price", exact=True)
    expect(name).to_have_value("Kazipara")
    name.fill("<u>Lab</u>")
    expect(page.get_by_role("button", name="<u>Lab</u>")).to_be_visible()
    price.fill("cheap")
    expect(page.get_by_role("alert")).to_contain_text(
        "<u>Lab</u>, Price: 'cheap' is not a whole number"
    )
    expect(button(page, "Play this board")).to_be_disabled()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("'cheap'")
    page.get_by_role("button", name="<u>Lab</u>").click()
    expect(price).to_have_value("cheap")
    price.fill("৭০০")
    click(page, "Cards", "Add card")
    expect(page.get_by_text("Collect ৳500.")).to_be_visible()
    click(page, "Undo", "Money")
    page.get_by_label("Scale every sum").fill("10")
    click(page, "Scale")
    expect(page.get_by_label("Salary")).to_have_value("200")
    click(page, "Share")
    for label in ("Download as TOML", "Download as a code"):
        with page.expect_download() as download:
            page.get_by_text(label).click()
        board = mp.load_board(download.value.path())
        assert (board.spaces[3].name, board.spaces[3].price, len(board.chance)) == (
            "<u>Lab</u>",
            70,
            12,
        )
    click(page, "Balance", "Check the balance")
    expect(page.get_by_text("A typical game lasts")).to_be_visible(timeout=90_000)
    click(page, "Play this board", "Start game")
    expect(page.locator(".cash").first).to_have_text("৳1,500")
