"""Export everything in one browser and Import everything in another, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, click, expect_line, phone
from tests.support.servers import FILES


def test_a_game_goes_from_one_browser_to_another(visitor, server):
    saves = f"{server.url}/app?screen=saves"
    first = visitor(f"{server.url}/app")
    click(first, "Play here", "Start game", "Roll dice")
    expect_line(first, "rolled")
    first.goto(saves)
    with first.expect_download() as download:
        click(first, "Export everything")
    expect(first.get_by_role("alert")).to_contain_text("Exported: games (1)")

    second = visitor(saves, **phone())
    upload, alert = second.get_by_label("Import everything"), second.get_by_role("alert")
    upload.set_input_files(FILES / "save-1.json")
    expect(alert).to_contain_text("This is one saved game.")
    upload.set_input_files(download.value.path())
    expect(alert).to_contain_text("Added: games (1)")
    expect(button(second, "Continue: Player 1, Doyel")).to_be_visible()
    second.get_by_label("Upload a saved game").set_input_files(download.value.path())
    expect(alert).to_contain_text("is here already")
    expect(second.get_by_role("listitem")).to_have_count(1)
    click(second, "Continue: Player 1, Doyel")
    expect_line(second, "rolled")
