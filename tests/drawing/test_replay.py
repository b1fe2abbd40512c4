"""A game taken away as one HTML file."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import monopoly_panel as mp
from tests.support.browser import click, dialog, expect_line, log, phone
from tests.support.games import play_out, position

SEED = 987654321987
HOSTILE = "</script><b>$data"


def test_the_file_steps_through_the_game_with_no_network(visitor, tmp_path):
    game = play_out(mp.Game([HOSTILE, "আশা", "Mita"], seed=SEED), turns=150)
    game.to_html(path := tmp_path / "game.html")
    assert path.stat().st_size < 120_000
    assert str(SEED) not in path.read_text("utf-8")
    page = visitor(path.as_uri(), offline=True, **phone())
    for move in (len(game.history), 40, 0):
        page.get_by_role("slider", name="Move").fill(str(move))
        then = game.rewound(move)
        expect(page.locator(".space.owned")).to_have_count(len(then.snapshot()["assets"]))
        expect(page.locator(".people b")).to_have_text(
            ["Bankrupt" if player.bankrupt else f"৳{player.cash:,}" for player in then.players]
        )
    expect(log(page)).to_have_text("")
    click(page, "Next move")
    expect_line(page, f"{HOSTILE} rolled")
    position_ = str(game.rewound(1).players[0].position)
    expect(page.locator(".token").first).to_have_attribute("data-position", position_)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    serious = [
        violation
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] != "moderate"
    ]
    assert serious == []


def test_the_end_screen_offers_it(open_table, visitor, tmp_path):
    page = open_table(position(actions=[{"seat": 1, "do": "resign"}]))
    with page.expect_download() as download:
        dialog(page, "Asha wins!").get_by_text("Download the replay").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = visitor(path.as_uri())
    page.keyboard.press("ArrowRight")
    expect_line(page, "Asha won")
