"""What a decision needs is on the screen."""

import re

import pytest
from playwright.sync_api import expect

import monopoly_panel as mp
from tests.support.browser import button, click, dialog, expect_line, log, phone
from tests.support.games import built, card, mortgaged, play_out, position


def space(page, at):
    return page.locator(f".space[data-position='{at}']")


def test_rents_a_portfolio_and_the_time_left(open_table):
    assets = {1: built(1, 2), 3: 1, 12: 1, 39: mortgaged(1)}
    scenario = position(assets=assets, dice=[[1, 2]], settings={"time_limit": 30})
    page = open_table(scenario, bots=[1])
    for at, rent in {1: "$30", 3: "$8", 12: "×4", 39: "Mortgaged"}.items():
        expect(space(page, at).locator(".price")).to_have_text(rent)
    expect(page.locator(".limit")).to_have_text(re.compile(r"2\d:\d\d left"))
    expect(page.locator(".player").nth(1)).to_contain_text("Normal bot")
    expect(page.locator(".player").nth(1)).to_contain_text("worth $2,070")
    click(page, "Roll dice", "OK", "Rafi's portfolio")
    for words in ("Number 1 of 2", "holds 2 of 2", "(2 houses)", "Asha paid Rafi $8 rent"):
        expect(dialog(page, "Rafi")).to_contain_text(words)


@pytest.mark.parametrize("options", [{}, phone()], ids=["desktop", "phone"])
def test_an_offer_is_picked_on_the_board_and_read_plainly(open_table, options):
    page = open_table(position(seats=3, assets={1: 0, 5: 0, 3: 2, 39: 1}), **options)
    click(page, "Trade", "Pick on the board")
    picking = dialog(page, "Pick on the board")
    for at, count in ((5, 1), (39, 2)):
        space(page, at).click()
        expect(page.locator(".space.spotlit")).to_have_count(count)
    space(page, 3).click()
    expect(picking).to_contain_text("Asha would complete: Brown")
    click(page, "Done", "Send offer")
    expect_line(page, "Asha offered Mita Reading Railroad for Baltic Avenue")
    expect(page.get_by_role("region", name="Mita gives")).to_contain_text("$60 · rent $4")
    expect(page.get_by_role("region", name="Mita gets")).to_contain_text("Reading Railroad")
    expect(page.locator(".space.spotlit")).to_have_count(0)


def test_an_auction_shows_the_group_and_takes_a_typed_raise_or_a_limit(open_table):
    scenario = position(assets={1: 1}, dice=[[1, 2]], openings=[60], settings={"free_bids": True})
    page = open_table(scenario)
    click(page, "Roll dice", "Auction")
    expect(dialog(page, "Property Auction").locator(".family")).to_contain_text("Rafi")
    for typed, label, line in (
        ("7", "Raise by that", "Asha bid $43"),
        ("50", "Bid up to that for me", "Rafi bid $44"),
    ):
        page.get_by_label("Your own sum").fill(typed)
        click(page, label)
        expect_line(page, line)
    click(page, "Bid +100")
    expect_line(page, "Asha won Baltic Avenue at auction for $144")


def test_the_log_reaches_the_first_move_and_the_end_starts_with_the_standings(open_table):
    scenario = position(seats=3, seed=3, settings={"round_limit": 20})
    game = play_out(mp.Game.from_scenario(scenario))
    page = open_table(scenario, bots=[0, 1, 2])
    winner = game.players[game.winner].name
    expect(dialog(page, f"{winner} wins!").locator(".standings li").first).to_contain_text(winner)
    click(page, "Close")
    lines = log(page).locator("li")
    while (oldest := lines.last.get_attribute("data-number")) != "0":
        click(page, "Earlier")
        expect(lines.last).not_to_have_attribute("data-number", oldest)
    assert lines.count() == sum(len(events) for _, events in game.replay()) > 300
    expect(button(page, "Earlier")).to_have_count(0)


def test_a_quicker_game_the_volume_and_vibration_are_remembered(open_table):
    page = open_table(
        position(dice=[[3, 4], [4, 6]], chance=card("money", 5)), bots=[1], speed="fast", **phone()
    )
    page.add_init_script("navigator.vibrate = () => window.buzzes = 1 + (window.buzzes ?? 0)")
    click(page, "Menu")
    page.get_by_label("Volume").fill("20")
    click(page, "A quicker game")
    page.get_by_label("End my turn by itself").check()
    page.get_by_label("Show notices without a click").check()
    page.get_by_label("Bid for me up to").fill("lots")
    expect(dialog(page, "A quicker game").locator(".warning")).to_be_visible()
    page.reload()
    click(page, "Roll dice")
    expect(page.locator(".passing")).to_contain_text("Collect $5")
    expect_line(page, "Rafi rolled")
    page.wait_for_function("window.buzzes")
    click(page, "Menu")
    expect(page.get_by_label("Volume")).to_have_value("20")


def test_picking_on_the_board_covers_no_space_of_a_sideways_phone(open_table):
    page = open_table(position(assets={1: 0, 39: 1}), **phone(640, 360))
    click(page, "Trade", "Pick on the board")
    expect(button(page, "Done")).to_be_visible()
    board, sheet = (page.locator(part).bounding_box() for part in (".board", "dialog[open]"))
    assert board["x"] + board["width"] <= sheet["x"]


def test_the_lobby_folds_its_house_rules_and_a_board_brings_its_look(visitor, server):
    page = visitor(f"{server.url}/app?screen=lobby")
    page.get_by_role("radio", name="BUET").check()
    expect(button(page, "House rules")).to_contain_text("1 on")  # its prices need scaled bids
    page.get_by_label("Preset").select_option("The whole box")
    expect(button(page, "House rules")).to_contain_text("8 on")
    expect(page.get_by_label("Free bids")).to_have_count(0)
    click(page, "House rules")
    expect(page.get_by_label("Free bids")).to_be_checked()
    expect(page.get_by_label("No rent in Supplementary Exam")).not_to_be_checked()
    click(page, "Start game")
    expect(page.locator(".title")).to_have_css("background-color", "rgb(125, 26, 31)")
    expect(page.locator(".app")).to_have_css("background-color", "rgb(223, 231, 242)")


def test_the_editor_picks_a_look_and_multiplies_a_cards_rent(visitor, server):
    page = visitor(f"{server.url}/app?editor=1")
    click(page, "Look")
    page.get_by_label("Clay and papyrus").check()
    expect(page.locator(".board")).to_have_css("background-color", "rgb(243, 227, 191)")
    click(page, "Cards")
    page.get_by_label("Effect", exact=True).select_option("Advance to the next station")
    page.get_by_label("Times the rent").fill("3")
    expect(page.get_by_text("at 3 times its rent")).to_be_visible()
    page.get_by_label("Effect", exact=True).select_option("Pay each player")
    expect(page.get_by_text("Pay each player ৳500")).to_be_visible()
    page.reload()
    expect(page.locator(".board")).to_have_css("background-color", "rgb(243, 227, 191)")


@pytest.mark.parametrize("options", [{}, phone()], ids=["desktop", "phone"])
def test_rent_flies_from_the_payer_to_the_owner(open_table, options):
    page = open_table(position(assets={6: 1}, dice=[[2, 4]]), **options)
    cdp = page.context.new_cdp_session(page)
    cdp.send("Animation.enable")
    cdp.send("Animation.setPlaybackRate", {"playbackRate": 0})
    click(page, "Roll dice")
    note, places = page.locator(".money"), []
    for seat, time in ((0, 0), (1, 1299)):
        note.evaluate("(note, time) => { note.getAnimations()[0].currentTime = time; }", time)
        boxes = note.bounding_box(), page.locator(".board .token").nth(seat).bounding_box()
        note_at, token_at = (box["x"] + box["width"] / 2 for box in boxes)
        assert note_at == pytest.approx(token_at, abs=2)
        places.append(note_at)
    assert places[1] - places[0] > 100
