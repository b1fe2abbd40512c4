"""Lessons, Why?, the coach and replays, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, log
from tests.support.games import position
from tests.support.learner import take_lesson


def test_a_newcomer_takes_the_whole_course_by_its_highlights(visitor, server):
    page = visitor(f"{server.url}/app", reduced_motion="reduce")
    click(page, "Learn", "Start: Setting up and winning")
    for number in range(1, 10):
        take_lesson(page, number)
    expect(page.get_by_text("✓ Done")).to_have_count(9)
    page.reload()
    expect(page.get_by_text("✓ Done")).to_have_count(9)
    click(page, "Landing odds")
    expect(page.locator(".space[data-position='30']")).to_have_attribute("data-heat", "0.0%")
    expect(page.locator("canvas").first).to_be_visible()


@pytest.mark.newest
def test_a_wrong_try_gets_its_reason_and_a_lesson_can_be_played_on(visitor, server):
    page = visitor(f"{server.url}/app")
    click(page, "How to Play", "Try lesson 4", "Roll dice", "Buy")
    expect(dialog(page, "Buy Property?")).to_contain_text("see what skipping does")
    for step in (2, 3, 4):
        click(page, "Skip step")
        expect(page.get_by_text(f"Step {step} of 6")).to_be_visible()
    click(page, "৳40")
    expect(page.get_by_text("A whole group doubles it.")).to_be_visible()
    click(page, "Play on from here")
    expect(button(page, "Undo")).to_be_visible()


def test_why_the_coach_undo_and_replay(open_table):
    page = open_table(position(assets={1: 1, 3: 1}, dice=[[1, 2]]))
    click(page, "Roll dice", "OK")
    log(page).get_by_text("Asha paid Rafi").click()
    expect_line(page, "Base $4, doubled because Rafi owns the whole group: $8.")
    expect(button(page, "Coach")).to_have_count(0)
    click(page, "Menu")
    page.get_by_role("checkbox", name="Offer a coach").check()
    click(page, "Close", "Coach")
    expect(dialog(page, "Coach")).to_contain_text("End your turn.")
    click(page, "Close", "Undo")
    expect(page.locator(".cash").first).to_have_text("$1,500")
    click(page, "Roll dice", "OK", "End turn", "Menu", "Replay")
    page.get_by_role("slider", name="Move").press("ArrowRight")
    expect(page.locator(".cash").first).to_have_text("$1,492")
    click(page, "Play on from here")
    expect(button(page, "End turn")).to_be_enabled()
