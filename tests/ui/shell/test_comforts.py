"""Continue, languages, help in a debt, counter-offers and the end screen, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, phone, restart, table_url
from tests.support.games import built, offer, position
from tests.support.servers import APP, SCENARIO_APP, panel_serve

BOARDWALK_OFFER = offer(pay=100, take=[39]).to_dict()


def test_a_game_outlasts_a_reload_and_a_restart_and_is_its_visitors_own(visitor, tmp_path):
    with panel_serve(APP, SCENARIO_APP, env={"MONOPOLY_PANEL_DATA": str(tmp_path)}) as server:
        page = visitor(table_url(server, position(dice=[[1, 2]]), bots=[1]))
        click(page, "Roll dice")
        expect_line(page, "Asha rolled")
        page.reload()
        expect_line(page, "Asha rolled")
        restart(server, page)
        dialog(page, "Buy Property?")
        page.goto(f"{server.url}/app")
        click(page, "Continue", "More", "Pause")
        expect(button(page, "Resume")).to_be_enabled()
        click(page, "Menu")
        with page.expect_download() as download:
            page.get_by_text("Download this game").click()

        stranger = visitor(f"{server.url}/app")
        click(stranger, "Saved games")
        expect(stranger.get_by_text("Your games are saved here")).to_be_visible()
        for content, answer in ((b"{}", "not a saved game"), (b" " * 5_000_001, None)):
            file = {"name": "x.json", "mimeType": "text/plain", "buffer": content}
            stranger.get_by_label("Upload a saved game").set_input_files(file)
            if answer:
                expect(stranger.get_by_role("alert")).to_contain_text(answer)
        field = stranger.get_by_label("Upload a saved game")
        expect(stranger.get_by_text("It is larger than 5 MB.")).to_be_visible()
        field.set_input_files(download.value.path())
        expect_line(stranger, "Asha rolled")
        expect(stranger.locator(".player").last).to_contain_text("bot")


def test_the_language_follows_the_browser_and_can_be_switched_mid_game(open_table):
    scenario = position({"cash": 150_000}, board="dhaka", dice=[[1, 2]])
    page = open_table(scenario, **phone(), locale="bn-BD")
    expect(page.locator(".cash").first).to_have_text("৳১,৫০,০০০")
    click(page, "ছক্কা চালুন", "কিনুন", "মেনু")
    expect_line(page, "কাজীপাড়া")
    page.get_by_label("Language").select_option(label="English")
    expect_line(page, "Asha bought Kazipara for ৳600")
    page.reload()
    expect(page.locator(".cash").first).to_have_text("৳149,400")
    click(page, "Menu")
    page.get_by_label("Language").select_option(label="বাংলা")
    page.reload()
    expect(page.locator(".cash").first).to_have_text("৳১,৪৯,৪০০")


def test_a_debt_suggests_a_way_and_warns_of_a_needless_bankruptcy(open_table):
    page = open_table(position({"cash": 10}, assets={5: 0, 15: 0}, dice=[[1, 3]]))
    click(page, "Roll dice")
    expect(dialog(page, "Debt to Pay")).to_contain_text("Suggested: Mortgage Reading Railroad.")
    click(page, "Declare bankruptcy")
    expect(page.get_by_text("you can have $210, which is enough")).to_be_visible()
    click(page, "Keep playing", "Raise it that way and pay")
    expect_line(page, "Asha paid $200 Income Tax")


def test_a_counter_offer(open_table):
    page = open_table(position(assets={37: 0, 39: 1}, actions=[BOARDWALK_OFFER]))
    expect(dialog(page, "Trade")).to_contain_text("Asha would complete: Dark blue")
    click(page, "Counter-offer")
    page.get_by_label("Cash you ask").fill("১,২০০")
    click(page, "Send offer", "Accept")
    expect_line(page, "Asha paid Rafi $1,200 in the trade")


def test_a_dialogs_menu_button_stays_beside_the_last_choice_at_any_width(open_table):
    page = open_table(position(assets={39: 1}, actions=[BOARDWALK_OFFER]))
    page.emulate_media(reduced_motion="reduce")
    expect(button(page, "More")).to_be_visible()
    for width in (1440, 700, 520, 390, 320):
        page.set_viewport_size({"width": width, "height": 900})
        last, more = (button(page, name).bounding_box() for name in ("Cancel offer", "More"))
        assert abs(more["y"] - last["y"]) < last["height"] / 2, width
        assert more["x"] >= last["x"] + last["width"], width


def test_the_end_screen_looks_back(open_table):
    scenario = position(
        {"position": 36, "cash": 2100}, {"in_jail": True}, assets={37: built(1, 5), 39: built(1, 5)}
    )
    moves = [{"seat": 0, "do": "roll"}, {"seat": 0, "do": "resign"}]
    page = open_table(scenario | {"dice": [[1, 2]], "actions": moves})
    ending = dialog(page, "Rafi wins!")
    expect(ending.locator("canvas").first).to_be_visible()
    expect(ending).to_contain_text("Round 1: Asha paid Rafi $2,000 rent for Boardwalk")
    expect(ending).to_contain_text("Zamindar: Rafi collected $2,000 in rent")


def test_a_background_tab_is_told_of_its_turn_and_sound_can_be_muted(open_table):
    page = open_table(position(dice=[[4, 6], [4, 6]]), bots=[1])
    page.evaluate("() => { window.tones = 0; OscillatorNode.prototype.start = () => tones++ }")
    page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    click(page, "Build", "Close", "Roll dice")
    page.wait_for_function("tones > 0")
    click(page, "Menu")
    page.get_by_label("Sound").select_option(label="Muted")
    click(page, "Close")
    expect(button(page, "End turn")).to_be_enabled()
    heard = page.evaluate("tones")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    click(page, "End turn")
    expect(page).to_have_title("● Your turn! · Bangladeshi Monopoly")
    assert page.evaluate("tones") == heard > 0


def test_a_long_street_name_is_not_split_mid_word_on_a_phone(open_table):
    page = open_table(position(dice=[[1, 2]]), **phone())
    click(page, "Roll dice")
    name = dialog(page, "Buy Property?").get_by_text("Mediterranean Avenue")
    lines_of_first_word = """node => {
        const word = new Range();
        word.setStart(node.firstChild, 0);
        word.setEnd(node.firstChild, node.textContent.indexOf(" "));
        return word.getClientRects().length;
    }"""
    expect(name).to_be_visible()
    assert name.evaluate(lines_of_first_word) == 1
