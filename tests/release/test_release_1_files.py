"""What people stored with the first release opens, whole."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from tests.support.browser import button, click, expect_line
from tests.support.promises import assert_same_game, assert_saves_again_whole
from tests.support.rooms import admission, wait_for
from tests.support.servers import monopoly_panel

RELEASE = "release-1"


def test_a_save_in_mid_auction_has_its_past_and_its_future(released, expected):
    assert_same_game(mp.Game.load(released / "auction.json"), expected["auction"])
    assert_saves_again_whole(released / "auction.json")


def test_each_game_of_an_autosave_folder_opens(released, expected):
    games = map(mp.Game.load, released.glob("games/*/*.json"))
    assert {game.board.id: game.snapshot() for game in games} == expected["autosaves"]


def test_a_running_room_has_its_game_its_chat_and_its_password(released, expected, clock):
    then = expected["room"]
    clock.time = then["time"]
    with closing(Database(f"sqlite:///{released / 'rooms.sqlite'}")) as database:
        nila = admission(Hub(database, clock), "Nila")
        live = wait_for(nila.join("Nila", then["code"], "চা", watch=True))
    assert_same_game(live.game, then)
    assert (len(live.log.events), live.chat[0]["text"]) == (then["lines"], "চলো খেলি")


def test_the_odds_come_out_the_same(expected):
    for stay in (False, True):
        odds = mp.landing_odds("dhaka", stay_in_jail=stay)
        assert odds == pytest.approx(expected["odds"][str(stay)], abs=1e-11)


def test_a_browser_finds_its_games_seat_draft_progress_and_preferences(
    released, expected, visitor, monkeypatch
):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(released))
    with monopoly_panel(f"sqlite:///{released / 'rooms.sqlite'}") as server:
        kept = json.dumps(json.loads((released / "browser.json").read_bytes()))
        origin = {"origin": server.url, "localStorage": [{"name": "monopoly-panel", "value": kept}]}
        page = visitor(server.url, storage_state={"cookies": [], "origins": [origin]})
        expect(page.locator(".app")).to_have_class(re.compile("dark"))
        expect(page.get_by_label("Sound")).to_have_value("muted")
        click(page, "Saved games", "Continue: Asha, Moyna")
        expect_line(page, "Moyna rolled")
        expect(page.get_by_label("Speed")).to_have_value("Fast")
        page.goto(f"{server.url}/?screen=course")
        expect(page.get_by_text("✓ Done")).to_have_count(1)
        expect(page.get_by_text("At step 3")).to_be_visible()
        page.goto(f"{server.url}/?editor=1")
        expect(page.get_by_label("Name", exact=True)).to_have_value("Our lane")
        expect(page.get_by_label("Price")).to_have_value("12x")
        page.goto(f"{server.url}/?room={expected['room']['code']}")
        expect(button(page, "Roll dice")).to_be_enabled()
