"""A served game in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, log, play_to_the_end
from tests.support.games import built, card, position


def test_from_the_first_screen_to_a_winner(visitor, server):
    page = visitor(f"{server.url}/app")
    click(page, "Made By")
    expect(page.get_by_text("Hasbro's trademark")).to_be_visible()
    click(page, "Back", "How to Play")
    expect(page.get_by_text("Passing GO or landing on it pays ৳2,000.")).to_be_visible()
    click(page, "Back", "Play here")
    page.get_by_label("Name of player 1").fill("<b>আশা</b> *x* 🐯")
    page.get_by_label("Starting money").fill("plenty")
    expect(page.get_by_text("board's default of ৳15,000")).to_be_visible()
    page.get_by_label("Starting money").fill("900")
    click(page, "House rules")
    page.get_by_label("Round limit").select_option(label="10 rounds")
    click(page, "Start game")
    page.get_by_label("Speed").select_option(label="Instant")
    expect(page.locator(".player").first).to_contain_text("<b>আশা</b> *x* 🐯")
    expect(page.locator(".cash").first).to_have_text("৳900")
    play_to_the_end(page)
    expect_line(page, re.compile("won (the game|as the richest)"))
    click(page, "Rematch")
    expect(button(page, "Roll dice")).to_be_enabled()


def test_a_token_walks_and_the_dialog_waits_for_it(open_table):
    page = open_table(position(dice=[[4, 5]]), speed="slow")
    token = page.locator(".token").first
    token.evaluate(
        """it => new MutationObserver(() => (window.seen ??= new Set()).add(it.dataset.position))
            .observe(it, {attributeFilter: ["data-position"]})"""
    )
    click(page, "Roll dice")
    dialog(page, "Buy Property?")
    expect(token).to_have_attribute("data-position", "9")
    assert set(page.evaluate("[...seen]")) >= set("123456789")


def test_buying_with_a_mortgage_from_the_dialog(open_table):
    page = open_table(position({"cash": 10}, assets={5: 0}, dice=[[1, 2]]))
    click(page, "Roll dice")
    buy = dialog(page, "Buy Property?")
    expect(button(buy, "Buy")).to_have_attribute("title", "That takes $60, and Asha has only $10.")
    click(buy, "Mortgage: Reading Railroad", "Buy")
    expect_line(page, "Asha bought Baltic Avenue for $60")
    page.get_by_role("button", name="Baltic Avenue, Brown, Owner: Asha").click()
    expect(dialog(page, "Baltic Avenue").get_by_text("Asha owns this.")).to_be_visible()


def test_an_auction(open_table):
    page = open_table(position(dice=[[1, 2]], openings=[70]))
    click(page, "Roll dice", "Auction", "Bid +200")
    expect(dialog(page, "Property Auction").get_by_text("Rafi bids or passes.")).to_be_visible()
    click(page, "Pass")
    expect_line(page, "Asha won Baltic Avenue at auction for $242")


@pytest.mark.parametrize(
    ("scenario", "title", "words"),
    [
        (position(assets={3: 1}, dice=[[1, 2]]), "Rent Due!", "Asha paid Rafi"),
        (position(dice=[[3, 4]], chance=card("money", 50)), "Chance", "Collect $50."),
        (position(dice=[[1, 1]], chest=card("money", -5)), "Community Chest", "Pay $5."),
        (position({"position": 27}, dice=[[1, 2]]), "Go to Jail!", "Asha went to jail"),
    ],
)
def test_a_notice(open_table, scenario, title, words):
    page = open_table(scenario)
    click(page, "Roll dice")
    expect(dialog(page, title).get_by_text(words)).to_be_visible()
    click(page, "OK")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_jail_choice(open_table):
    page = open_table(position({"in_jail": True}))
    expect(button(dialog(page, "In Jail"), "Use jail card")).to_be_disabled()
    click(page, "Pay bail")
    expect_line(page, "Asha paid $50 bail")


def test_building_mortgaging_and_trading(open_table):
    page = open_table(position(assets={37: 0, 39: 0, 5: 0, 1: 1}))
    click(page, "Build")
    click(dialog(page, "Build Houses / Hotels"), "Build: Boardwalk")
    expect(page.locator(".space .house")).to_have_count(1)
    click(page, "Sell: Boardwalk", "Close", "Mortgage")
    click(
        dialog(page, "Mortgage Properties"),
        "Mortgage: Park Place",
        "Unmortgage: Park Place",
        "Close",
    )
    click(page, "Trade")
    expect(button(page, "Send offer")).to_be_disabled()
    page.get_by_role("checkbox", name="Reading Railroad").check()
    page.get_by_role("checkbox", name="Mediterranean Avenue").check()
    page.get_by_label("Cash you ask").fill("75")
    click(page, "Send offer")
    expect(dialog(page, "Trade").get_by_text("Asha makes Rafi an offer.")).to_be_visible()
    click(page, "Accept")
    expect_line(page, "Rafi accepted: Asha gave Reading Railroad for Mediterranean Avenue, $75")


def test_a_bot_that_declines_says_what_it_would_take(open_table):
    page = open_table(position({"cash": 10}, assets={1: 0, 3: 1, 37: 1, 39: 0}), bots=[1])
    click(page, "Trade")
    page.get_by_role("checkbox", name="Baltic Avenue").check()
    click(page, "Send offer")
    expect(dialog(page, "Offer declined")).to_contain_text("I accept if you add Boardwalk.")


def test_bankruptcy_needs_a_confirmation(open_table):
    page = open_table(position({"position": 36}, assets={37: 1, 39: built(1, 5)}, dice=[[1, 2]]))
    click(page, "Roll dice")
    debt = dialog(page, "Debt to Pay")
    for key in ("Enter", "Space", "Escape", "b", "y"):
        page.keyboard.press(key)
    button(debt, "Declare bankruptcy").dblclick()
    click(dialog(page, "Declare bankruptcy?"), "Keep playing")
    expect(log(page)).not_to_contain_text("bankrupt")
    click(page, "Declare bankruptcy", "Yes, go bankrupt")
    click(dialog(page, "Player is Bankrupt!"), "OK")
    dialog(page, "Rafi wins!")


@pytest.mark.parametrize(
    "twice",
    [
        lambda target: target.dblclick(delay=120),
        lambda target: target.evaluate("b => {b.click(); b.click()}"),
    ],
)
def test_a_double_click_acts_once(open_table, twice):
    page = open_table(position(dice=[[5, 5], [5, 5]]))
    twice(button(page, "Roll dice"))
    click(page, "Build")
    dialog(page, "Build Houses / Hotels")
    expect(log(page).get_by_text("Asha rolled")).to_have_count(1)


def test_the_timer_shows_and_pauses_for_a_dialog(open_table):
    page = open_table(position(dice=[[4, 6]], settings={"turn_timer": 60}))
    click(page, "Roll dice", "Mortgage")
    expect(page.get_by_role("timer")).to_contain_text("paused")
    page.keyboard.press("Escape")
    expect(page.get_by_role("timer")).not_to_contain_text("paused")


def test_what_bots_do_among_themselves_asks_for_no_click(open_table):
    assets = {37: 1, 39: built(1, 5)}
    scenario = position({"position": 36}, seats=3, assets=assets, dice=[[1, 2], [4, 6]])
    page = open_table(scenario, bots=[0, 1])
    expect_line(page, "Asha went bankrupt to Rafi")
    expect(button(page, "Roll dice")).to_be_enabled()
    expect(page.get_by_role("dialog")).to_have_count(0)
