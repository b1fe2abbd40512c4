"""What people stored with a release opens, whole. The other formats' files are in `tests/files`."""

import json
import re
from contextlib import closing

from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.storage.database import Database
from tests.support.browser import button, click, expect_line
from tests.support.promises import played_on
from tests.support.rooms import join
from tests.support.servers import monopoly_panel


def test_a_save_in_mid_auction_has_its_past_and_its_future(released, expected):
    game, then = mp.Game.load(released / "auction.json"), expected["auction"]
    assert (game.snapshot(), len(game.history)) == (then["snapshot"], then["moves"])
    assert game.rewound(then["moves"]).state == game.state
    game.save(released / "again.json")
    old, new = (json.loads((released / f"{it}.json").read_bytes()) for it in ("auction", "again"))
    for part, kept in old.items():  # a part may have gained keys
        assert new[part] == (new[part] | kept if isinstance(kept, dict) else kept)
    assert played_on(game, ["normal"] * 3) == then["future"]


def test_each_game_of_an_autosave_folder_opens(released, expected):
    games = map(mp.Game.load, released.glob("games/*/*.json"))
    assert {game.board.id: game.snapshot() for game in games} == expected["autosaves"]


def test_a_running_room_has_its_game_its_chat_and_its_password(released, expected, clock):
    then = expected["room"]
    clock.time = then["time"]
    with closing(Database(f"sqlite:///{released / 'rooms.sqlite'}")) as database:
        live = join(Hub(database, clock), "Nila", then["code"], "চা", watch=True).live
    game = live.game
    assert (game.snapshot(), len(game.history)) == (then["snapshot"], then["moves"])
    assert (len(live.log.events), live.chat[0]["text"]) == (then["lines"], "চলো খেলি")
    assert played_on(game.copy(), ["normal"] * 3) == then["future"]


def test_a_browser_finds_its_games_seat_draft_progress_and_preferences(released, expected, visitor):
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
        assert "Traceback" not in server.output
