"""A game against a bot, with its timer and dialogs, in each way of serving it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    button,
    click,
    dialog,
    expect_line,
    phone,
    play_against_the_bot,
    play_to_the_end,
)
from tests.support.needs import needs_fork
from tests.support.servers import ROOT, Server, panel_serve

APP = ROOT / "tests" / "support" / "hosted_app.py"


@pytest.mark.parametrize("way", ["serve", "show"])
def test_an_object_made_outside_any_session(visitor, way):
    with Server("tests.support.hosted_app", way, "{port}") as server:
        page = visitor(server.url, **phone())
        expect(page).to_have_title("Bangladeshi Monopoly")
        play_against_the_bot(page)
        expect_line(visitor(server.url), "Rafi rolled 4 and 6")


@pytest.mark.lowest
@needs_fork
def test_panel_serve_with_threads_processes_and_a_prefix(visitor):
    with panel_serve(APP, "--num-threads=4", "--num-procs=2", "--prefix=/games") as server:
        page = visitor(f"{server.url}/games/hosted_app", **phone())
        play_against_the_bot(page)
        page.reload()
        expect_line(page, "Rafi rolled 4 and 6")


@pytest.mark.newest
def test_a_game_is_played_to_its_winner_with_an_expression_beside_it(visitor):
    with panel_serve(APP.with_name("rx_app.py")) as server:
        page = visitor(f"{server.url}/rx_app")
        click(page, "Roll dice")
        play_to_the_end(page)
        cash = page.locator(".player .cash").nth(1).text_content()
        twice = 2 * int(re.sub(r"\D", "", cash))
        expect(page.get_by_text(f"Twice the bot's cash is {twice}.")).to_be_visible()
        assert twice != 2 * 15_000


def test_on_someones_own_page(visitor):
    with panel_serve(APP) as server:
        page = visitor(f"{server.url}/hosted_app?in=template")
        play_against_the_bot(page)
        expect(page).to_have_title("Our club")
        expect(page).to_have_url(re.compile(r"\?in=template&game=\w+$"))

        page = visitor(f"{server.url}/hosted_app?in=column", **phone(360, 640))
        expect(page.locator(".board")).to_be_in_viewport(ratio=1)
        assert page.evaluate("innerWidth") == 360
        click(page, "Roll dice")
        expect(button(dialog(page, "Buy Property?"), "Buy")).to_be_in_viewport(ratio=1)

        page = visitor(f"{server.url}/hosted_app?in=beside")
        click(page, "Roll dice", "Buy")
        expect(page.locator(".bk-data-table")).to_be_attached()
