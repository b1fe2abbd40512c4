"""Relatives on phones, who talk, stop for tea and come back."""

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from monopoly_panel.rooms.hub import shared_hub
from tests.support.browser import button, click, dialog, phone
from tests.support.games import NAMES, position
from tests.support.rooms import stored_game
from tests.support.socket_page import in_a_loop, serving, until


def test_chat_over_an_auction_a_pause_and_an_invitation(returning, server, server_database):
    code = stored_game(server_database, NAMES[:2], position(dice=[[1, 2]], openings=[70]))
    asha, rafi = (
        returning(server.url, f"/app?room={code}", name, **phone(360, 640)) for name in NAMES[:2]
    )
    click(asha, "Roll dice", "Auction", "Chat", "Shall we trade?")
    expect(rafi.locator(".toast")).to_have_text("Asha Shall we trade?")
    expect(rafi.locator(".badge")).to_have_text("1")
    click(rafi, "Chat")
    rafi.get_by_label("Message").fill("Half a")
    expect(rafi.locator(".badge")).to_be_empty()
    rafi.reload()
    expect(rafi.get_by_label("Message")).to_have_value("Half a")

    click(asha, "Close chat", "Bid +100")
    click(dialog(rafi, "Property Auction"), "Pass")
    expect(rafi.locator(".moment")).to_contain_text("Baltic Avenue goes to Asha for $142")
    expect(rafi.locator(".feed p").first).to_have_text("Asha won Baltic Avenue at auction for $142")

    click(rafi, "Menu", "Pause")
    expect(asha.get_by_text("Rafi has paused the game.")).to_be_visible()
    click(asha, "Resume", "Menu", "Invite")
    # As over plain HTTP.
    asha.evaluate("""() => {
        Object.defineProperty(navigator, "clipboard", { value: undefined });
        addEventListener("copy", ({ target }) => (window.copied = target.value));
    }""")
    click(asha, "Copy", "Share")
    assert asha.evaluate("copied") == asha.url
    assert code in asha.get_by_role("link", name="WhatsApp").get_attribute("href")
    expect(button(rafi, "Resume")).to_have_count(0)


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATABASE", url := f"sqlite:///{tmp_path / 'rooms.sqlite'}")
    return url


@in_a_loop
async def test_whoever_reads_the_replay_is_still_there_and_is_called_to_a_rematch(database):
    scenario = position({"cash": 0}, dice=[[1, 3]])
    code = stored_game(database, NAMES[:2], scenario)
    async with serving(mp.play()) as open_page:
        asha, rafi = [await open_page(name, f"?room={code}") for name in NAMES[:2]]
        await asha.press("Roll dice", "Declare bankruptcy", "Yes, go bankrupt")
        await rafi.press("Replay")
        await until(lambda: rafi.button("Next move"))
        [live] = (await shared_hub()).open.values()
        assert [member.is_here for member in live.room.players] == [True, True]
        await asha.press("Rematch")
        await until(lambda: rafi.button("Ready"))


@in_a_loop
async def test_whoever_returns_is_told_what_was_done_for_them(database, monkeypatch):
    monkeypatch.setattr("monopoly_panel.rooms.limits.WAIT_SECONDS", 0)
    code = stored_game(database, NAMES[:2], position(dice=[[1, 2]]))
    async with serving(mp.play()) as open_page:
        rafi = await open_page("Rafi", f"?room={code}")
        await rafi.press("Let a bot play")
        await until(lambda: rafi.button("Roll dice"))
        asha = await open_page("Asha", f"?room={code}")
        told = await until(
            lambda: [it for it in asha.values("Fragment", "markup") if "for you" in it]
        )
        assert "Asha bought Baltic Avenue for $60" in told[0]
        assert "Your cash went from $1,500 to $1,440." in told[0]


def test_a_hidden_tab_is_notified_of_its_turn(returning, server, server_database):
    code = stored_game(server_database, NAMES[:2], position(dice=[[4, 6]]))
    asha, rafi = (returning(server.url, f"/app?room={code}", name) for name in NAMES[:2])
    # A headless browser shows no notification, and its tabs are never hidden.
    rafi.evaluate("""() => {
        window.Notification = class {
            static permission = "granted";
            static requestPermission = async () => "granted";
            constructor(title) { window.notified = title; }
            addEventListener() {}
            close() {}
        };
    }""")
    click(rafi, "Menu")
    rafi.get_by_label("Notify me of my turn").check()
    click(rafi, "Close")
    rafi.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && 0")
    click(asha, "Roll dice", "End turn")
    assert "Your turn" in rafi.wait_for_function("window.notified").json_value()
