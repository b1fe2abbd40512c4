"""The coach on a draft, and the review, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_phone_layout, heading, phone
from tests.support.games import position

SHARED = {16: 1, 18: 1, 19: 0, 21: 0, 24: 1, 31: 0, 32: 1}


def test_a_blunder_from_the_coachs_warning_to_another_try(open_table):
    page = open_table(position(assets=SHARED), **phone())
    click(page, "Menu")
    page.get_by_role("checkbox", name="Offer a coach").check()
    click(page, "Close", "Trade")
    page.get_by_role("checkbox", name="New York Avenue").check()
    click(dialog(page, "Trade"), "Coach")
    expect(dialog(page, "Coach")).to_contain_text("Do not send this offer.")
    click(page, "Close", "Send offer", "Accept", "Menu", "Replay", "Review")
    expect(page.get_by_text("the Orange group.")).to_be_attached()
    page.reload()
    heading(page, "Worst decisions")
    expect_phone_layout(page, [(360, 740), (390, 844)])

    chart = page.locator(".bk-Canvas").first
    chart.tap(position={"x": chart.bounding_box()["width"] - 12, "y": 60})
    expect(page).to_have_url(re.compile("review=1&move=2"))
    click(page, "Show: Asha, round 1: gave something away", "Try again from here")
    expect(button(page, "Roll dice")).to_be_enabled()
    expect(page.get_by_text("Normal bot")).to_be_visible()


def test_a_suggested_offer_fills_the_form(open_table):
    page = open_table(position({"cash": 3000}, assets={16: 0, 18: 0, 19: 1}))
    click(page, "Menu")
    page.get_by_role("checkbox", name="Offer a coach").check()
    click(page, "Close", "Trade")
    click(dialog(page, "Trade"), "Coach")
    expect(dialog(page, "Coach")).to_contain_text("It completes your Orange group.")
    click(page, "Fill in this offer")
    expect(page.get_by_role("checkbox", name="New York Avenue")).to_be_checked()
    expect(page.get_by_label("Cash you give")).to_have_value(re.compile(r"\d"))
