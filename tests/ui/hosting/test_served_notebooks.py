"""`panel serve` on each shipped notebook, and on a course; and a position's link."""

import re
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from tests.support.browser import button, click, expect_line, heading, phone
from tests.support.games import play_out, position
from tests.support.notebooks import NOTEBOOKS, read_small
from tests.support.servers import ROOT, panel_serve

# What a visitor does first on each page, and what that brings up.
FIRST_PRESS = {
    "play": ("Roll dice", "Asha rolled"),
    "reactive": ("Roll dice", "Asha rolled"),
    "write_a_bot": ("Roll dice", "Asha rolled"),
    "write_a_lesson": ("Roll dice", "Nila rolled"),
    "bot_contest": ("Autoplay", "rolled"),
    "train_an_agent": ("Autoplay", "rolled"),
}
SHOWS = {
    "lessons": "The maths of the board",
    "odds": "What each group earns",
    "markov_chains": "Banani",
    "family_argument": "games on Dhaka City",
    "what_a_trade_is_worth": "Luck in all",
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    for path in NOTEBOOKS:
        notebook = read_small(path)
        for cell in notebook.cells:
            cell.source = cell.source.replace("games=200", "games=2").replace("< 60", "< 5")
        nbformat.write(notebook, folder / path.name)
    apps = (*folder.iterdir(), ROOT / "tests" / "support" / "course_app.py")
    with panel_serve(*apps, env={"MONOPOLY_PANEL_DATA": str(folder / "data")}) as server:
        yield server


@pytest.mark.parametrize("name", [path.stem for path in NOTEBOOKS])
def test_a_served_notebook_is_a_usable_page(served, visitor, name):
    page = visitor(f"{served.url}/{name}")
    if name in SHOWS:
        expect(page.get_by_text(SHOWS[name]).first).to_be_visible()
    else:
        click(page, FIRST_PRESS[name][0])
        shown = page.get_by_text(FIRST_PRESS[name][1]).first
        expect(shown.or_(page.locator(".board[data-move='1']")).first).to_be_attached()


@pytest.mark.newest
def test_a_table_of_views_keeps_each_visitors_game(served, visitor):
    def moves(page):
        return page.locator(".board[data-move]")

    page = visitor(f"{served.url}/reactive", **phone())
    expect(page.locator(".live-chances li")).to_have_count(2)
    assert 340 < moves(page).bounding_box()["width"] <= page.evaluate("innerWidth") == 390
    click(page, "Roll dice")
    expect(moves(page)).to_have_attribute("data-move", "1")
    expect(page.locator(".legend")).to_have_text("01")
    status = page.locator(".status").text_content()
    expect(moves(visitor(f"{served.url}/reactive"))).to_have_attribute("data-move", "0")
    page.reload()
    expect(page.locator(".status")).to_have_text(status)
    expect(page.locator(".space.here")).not_to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_course_goes_in_its_own_order(served, visitor):
    page = visitor(f"{served.url}/course_app", **phone())
    starts = page.get_by_role("button", name="Start:")
    expect(starts).to_have_count(3)
    expect(starts.nth(1)).to_have_accessible_name(re.compile("Jail"))
    click(page, "Start: Buying <Banani>")
    expect(page.locator(".lesson-words strong")).to_have_text("Banani")
    expect(page.locator(".lesson-words li").last).to_have_text("<i>Buy</i> it.")
    click(page, "Roll dice", "Buy", "Next")
    expect(page).to_have_url(re.compile("step=2"))
    page.reload()
    page.get_by_label("Your answer").fill("1400")
    click(page, "Check")
    expect(page.get_by_text("Only half.")).to_be_visible()
    click(page, "Menu")
    with page.expect_download() as download:
        click(page, "Download a handout")
    assert "Only half." in download.value.path().read_text("utf-8")
    click(page, "Close", "Next lesson")
    heading(page, "6. Jail")


def test_a_shared_position_keeps_its_bots(open_table, visitor, server):
    page = open_table(position(seats=3), bots=[1])
    page.evaluate("() => { navigator.share = async ({ url }) => (window.shared = url); }")
    click(page, "Menu", "Share this position", "Share")
    query = urlsplit(page.evaluate("window.shared")).query
    cousin = visitor(f"{server.url}/app?{query}")
    expect(cousin.locator(".player b")).to_have_text(["Asha", "Rafi Normal bot", "Mita"])
    cousin.goto(f"{server.url}/app?{query.replace('normal', 'norml')}")
    expect(cousin.get_by_text("norml")).to_be_visible()
    expect(button(cousin, "Roll dice")).to_have_count(0)


def test_a_position_opens_from_its_link(server, visitor):
    game = play_out(mp.Game(["Nila", "Sumon"], seed=3), turns=20)
    page = visitor(f"{server.url}/app?position={game.to_code()}")
    expect(page.locator(".player").first).to_contain_text(f"{game.player('Nila').cash:,}")
    click(page, "Roll dice")
    expect_line(page, "rolled")
    expect(page).to_have_url(re.compile(r"\?game=\w+$"))
    page.goto(f"{server.url}/app?position={game.to_code()[:-20]}")
    expect(page.get_by_text("cut off in copying")).to_be_visible()
    expect(button(page, "Roll dice")).to_have_count(0)
