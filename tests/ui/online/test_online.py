"""Online rooms in real Chromium. Each player is a browser context of their own."""

import re

import pytest
from playwright.sync_api import expect

from monopoly_panel.storage.database import Database
from monopoly_panel.storage.room_store import RoomStore
from tests.support.browser import button, click, dialog, expect_line, phone, press_any, restart
from tests.support.games import NAMES, position
from tests.support.needs import needs_fork
from tests.support.rooms import stored_game
from tests.support.servers import APP, monopoly_panel, panel_serve


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path / 'rooms.sqlite'}"


@pytest.mark.lowest
def test_three_friends_play_from_creating_a_room_to_its_winner(visitor, sqlite):
    with monopoly_panel(sqlite) as server:
        asha, rafi = visitor(server.url), visitor(server.url)
        frames = []
        asha.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))),
        )
        click(rafi, "Play online")
        click(asha, "Play online")
        asha.get_by_label("Your name").fill("Asha")
        asha.get_by_label("Set a password").fill("ilish")
        asha.get_by_label("List this room").check()
        click(asha, "Create room")
        expect(asha).to_have_url(re.compile(r"\?room=\w{6}$"))
        expect(asha.get_by_role("img", name="QR code")).to_be_visible()

        rafi.get_by_label("Your name").fill("<i>Rafi</i>")
        click(rafi, "Join: Asha's room")
        expect(rafi.get_by_text("Asha invites you.")).to_be_visible()
        click(rafi, "Join")
        expect(rafi.get_by_role("alert")).to_have_text("This room needs its password.")
        mita = visitor(asha.url, **phone())
        mita.get_by_label("Your name").fill("Mita")
        for page in (rafi, mita):
            page.get_by_label("Password, if it has one").fill("ilish")
            click(page, "Join", "Ready")
            expect(button(page, "Not ready")).to_be_visible()
        asha.get_by_label("Speed").select_option(label="Instant")
        asha.get_by_role("radio", name="Bangladesh").check()
        expect(mita.get_by_text("From Narsingdi")).to_be_visible()
        pages = [asha, rafi, mita]
        for page in pages:
            click(page, "Ready")
        expect(button(rafi, "Start game")).to_be_disabled()
        click(asha, "Start game", "Trade")

        asha.get_by_label("Cash you give").fill("700")
        click(asha, "Send offer")
        dialog(rafi, "Trade")
        rafi.reload()
        click(dialog(rafi, "Trade"), "Accept")
        expect_line(mita, "Asha paid <i>Rafi</i> ৳700 in the trade")

        rafi.get_by_label("Message").fill("<script>x</script> ধন্যবাদ")
        rafi.keyboard.press("Enter")
        expect(rafi.get_by_label("Message")).to_have_value("")
        click(mita, "Chat")
        expect(mita.get_by_role("log", name="Chat")).to_contain_text("<script>x</script> ধন্যবাদ")
        click(mita, "Close chat", "Menu", "Mute <i>Rafi</i>", "Close", "Chat")
        expect(mita.get_by_role("log", name="Chat")).not_to_contain_text("ধন্যবাদ")
        mita.get_by_label("Message").evaluate(
            "box => [...'1234567'].forEach(line => { box.value = line; box.form.requestSubmit(); })"
        )
        expect(mita.get_by_label("Message")).to_have_value("6 7 ")
        click(mita, "Close chat")

        asha.reload()
        while not press_any(asha, ["Auction"]):
            for page in pages:
                press_any(
                    page,
                    ["OK", "Roll for doubles", "Roll dice", "End turn"]
                    + ["Skip"] * (page is not asha),
                )
        click(asha, "Bid +100")
        for page in (rafi, mita):
            click(page, "Pass")
        expect_line(mita, "at auction for")

        click(rafi, "Leave")
        click(dialog(rafi, "Leave Online Game?"), "Liquidate")
        expect(rafi.get_by_role("heading", name="Room Setup")).to_be_visible()
        click(asha, "Leave", "Cancel", "Leave", "Let a bot take over")
        expect(mita.locator(".player").first).to_contain_text("bot")
        expect(mita.locator(".player").last).to_contain_text("host")
        fan = visitor(mita.url)
        fan.get_by_label("Your name").fill("Fan")
        fan.get_by_label("Password, if it has one").fill("ilish")
        click(fan, "Watch")
        expect(mita.get_by_text("Watching: ")).to_be_visible()
        expect(button(fan, "Roll dice")).to_be_disabled()
        code = mita.url[-6:]
        click(mita, "Leave", "Liquidate")
        dialog(fan, "Asha wins!")

        game = RoomStore(Database(sqlite)).load(code, now=0).state["game"]
        assert any("Roll dice" in str(frame) for frame in frames)
        assert not any(
            str(game["luck"]["seed"]) in str(frame) or "$argon2" in str(frame) for frame in frames
        )


@needs_fork
def test_pages_come_back_by_themselves_after_a_kill_mid_auction_and_mid_debt(returning, sqlite):
    scenario = position(
        {}, {"position": 1, "cash": 100}, assets={39: 1}, dice=[[1, 2]] * 2, openings=[70]
    )
    scenario["settings"] = {"mortgage_in_auction": True}  # or Rafi would not be asked to bid
    code = stored_game(sqlite, NAMES[:2], scenario)
    with panel_serve(APP, "--num-procs=2", env={"MONOPOLY_PANEL_DATABASE": sqlite}) as server:
        asha, rafi = (returning(server.url, f"/app?room={code}", name) for name in NAMES[:2])
        click(asha, "Roll dice", "Auction", "Bid +100")
        expect_line(rafi, "Asha bid $142")
        restart(server, asha, rafi)
        click(dialog(rafi, "Property Auction"), "Pass")
        click(asha, "End turn")
        click(rafi, "Roll dice")
        dialog(rafi, "Debt to Pay")
        restart(server, asha, rafi)
        click(dialog(rafi, "Debt to Pay"), "Mortgage: Boardwalk", "Pay debt")
        expect_line(asha, "Rafi paid $200 Income Tax")


def test_when_one_of_two_processes_is_killed_the_other_runs_the_room(returning, postgres):
    url = postgres.new_database()
    code = stored_game(url, NAMES[:2], position(dice=[[4, 6]] * 2, settings={"turn_timer": 10}))
    with monopoly_panel(url) as first, monopoly_panel(url) as second:
        rafi = returning(second.url, f"/?room={code}", "Rafi")
        asha = returning(first.url, f"/?room={code}", "Asha")
        click(asha, "Roll dice", "End turn")
        expect(button(rafi, "Roll dice")).to_be_enabled()
        first.kill()
        click(rafi, "Roll dice")
        expect(rafi.get_by_text("Waiting for Asha, who is away.")).to_be_visible()


def test_a_closed_tab_is_noticed(returning, sqlite):
    code = stored_game(sqlite, NAMES[:2])
    with monopoly_panel(sqlite) as server:
        asha, rafi = (returning(server.url, f"/?room={code}", name) for name in NAMES[:2])
        expect(asha.locator(".player").last).not_to_contain_text("away")
        rafi.close()
        expect(asha.locator(".player").last).to_contain_text("away")
        assert f"is at {server.url}/" in server.output
