"""Every screen and dialog, for a screen reader, a keyboard and a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import button, click, dialog, expect_line, heading, phone
from tests.support.games import built, card, position

SMALL_TARGETS = """all => all
    .filter(node => node.checkVisibility() && !node.matches(".space"))
    .map(node => node.closest("label") ?? node)
    .map(node => [node.outerHTML.slice(0, 90), node.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5).map(([name]) => name)"""
AT_REST = """all => Promise.allSettled(all.flatMap(it => it.getAnimations({subtree: true}))
    .filter(it => it.effect.getTiming().iterations < Infinity).map(it => it.finished))"""


def audit(page, title):
    """Nothing serious for axe-core, no sideways scrolling, and no target under 44 pixels.

    `title` is the heading, or else the element, that shows the screen to have come.
    """
    if isinstance(title, str):
        heading(page, title)
    else:
        expect(title).to_be_visible()
    page.locator("dialog, .board").evaluate_all(AT_REST)
    faults = [
        (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
    assert faults == [], title
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), title
    assert page.locator("button, select, input").evaluate_all(SMALL_TARGETS) == [], title


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen(visitor, server, scheme):
    page = visitor(f"{server.url}/app", **phone(), color_scheme=scheme)
    audit(page, "Bangladeshi Monopoly")
    for path, title in [
        (["Play here"], "Game Lobby"),
        (["House rules"], page.get_by_label("Round limit")),
        (["Back", "How to Play"], "How to Play"),
        (["Back", "Made By"], "Made By"),
        (["Back", "Use another device"], "Your link"),
        (["Back", "Saved games"], "Saved games"),
        (["Back", "Board editor"], "Board editor"),
        (["Cards"], page.get_by_label("Deck")),
        (["Look"], page.get_by_text("Airmail")),
        (["Share"], page.locator(".seed")),
        (["Cards", "Add card", "Open"], "My boards"),
        (["Rename: Dhaka City"], button(page, "Save")),
        (["Back", "Learn"], "Learn"),
        (["Landing odds"], "Landing odds"),
        (["Back", "Make a lesson"], page.get_by_label("Owner")),
        (["Words"], page.get_by_label("Kind of question")),
        (["Back", "Start: Jail"], "In Jail"),
        (["More", "Home", "Teach a class"], "Teach a class"),
        (["Start class"], button(page, "Download marks")),
        (["Teacher's link"], button(page, "Hide the link")),
        (["Hold everyone here", "Show answers here"], button(page, "Next step")),
        (["Back"], "My classes"),
        (["Back", "Play online"], "Room Setup"),
    ]:
        click(page, *path)
        audit(page, title)
    page.get_by_label("Your name").fill("Asha")
    click(page, "Create room")
    audit(page, "Online Room")
    guest = visitor(page.url, **phone(), color_scheme=scheme)
    guest.get_by_label("Your name").fill("Rafi")
    click(guest, "Join", "Ready")
    audit(guest, "Online Room")
    click(page, "Ready", "Start game")
    audit(page, button(page, "Roll dice"))
    click(page, "Leave")
    audit(page, "Leave Online Game?")


@pytest.mark.parametrize(
    ("scheme", "size"),
    [("light", (390, 844)), ("dark", (844, 390))],
)
def test_every_dialog(open_table, scheme, size):
    assets = {1: built(0, 1), 3: 0, 5: 0, 9: 1, 37: 1, 39: built(1, 5)}
    luck = {"dice": [[3, 3], [1, 2], [2, 4]], "chance": card("money", 5)}
    scenario = position({}, {"position": 1}, assets=assets, **luck)
    page = open_table(scenario, **phone(*size), color_scheme=scheme)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    expect(button(page, "Roll dice")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Boardwalk").click()
    audit(page, "Boardwalk")
    for path, title in [
        (["Close", "Build"], "Build Houses / Hotels"),
        (["Close", "Mortgage"], "Mortgage Properties"),
        (["Close", "Trade"], "Trade"),
        (["Pick on the board"], "Pick on the board"),
        (["Done", "Close", "Menu"], "Menu"),
        (["A quicker game"], "A quicker game"),
        (["Close", "Keys"], "Keys"),
        (["Close", "Close", "Rafi's portfolio"], "History"),
        (["Close", "Roll dice"], "Buy Property?"),
        (["Auction"], "Property Auction"),
        (["Bid +100"], page.get_by_text("Rafi bids or passes.", exact=True)),
        (["Pass", "Roll dice"], "Rent Due!"),
        (["OK", "End turn", "Roll dice"], "Chance"),
    ]:
        click(page, *path)
        audit(page, title)

    page = open_table(
        position({"position": 36}, assets=assets, dice=[[1, 2]]),
        **phone(*size),
        color_scheme=scheme,
    )
    for name, title in [
        ("Roll dice", "Debt to Pay"),
        ("Declare bankruptcy", "Declare bankruptcy?"),
        ("Yes, go bankrupt", "Player is Bankrupt!"),
        ("OK", "Rafi wins!"),
        ("Replay", page.get_by_role("slider", name="Move")),
        ("Review", "Worst decisions"),
    ]:
        click(page, name)
        audit(page, title)


def test_a_game_by_keyboard_alone(open_table):
    assets = {37: 1, 39: built(1, 5)}
    scenario = position({"position": 28}, assets=assets, dice=[[3, 3], [2, 3]])
    page = open_table(scenario, reduced_motion="reduce")
    keys = page.keyboard
    keys.press("m")
    expect(button(dialog(page, "Mortgage Properties"), "Close")).to_be_focused()
    keys.press("Tab")
    expect(button(page, "Close")).to_be_focused()
    keys.press("Escape")
    expect(button(page, "Mortgage")).to_be_focused()
    keys.press("r")
    expect(button(page, "Buy")).to_be_focused()
    keys.press("Enter")
    expect(button(page, "Roll dice")).to_be_focused()
    expect(page.get_by_role("status").filter(has_text="Doubles! Asha rolls again.")).to_be_visible()
    keys.press("Enter")
    for title, name in (
        ("Debt to Pay", "Declare bankruptcy"),
        ("Declare bankruptcy?", "Yes, go bankrupt"),
    ):
        target = button(dialog(page, title), name)
        expect(dialog(page, title).or_(button(page, "Keep playing")).last).to_be_focused()
        for _ in range(10):
            if not target.evaluate("node => node.matches(':focus')"):
                keys.press("Tab")
        keys.press("Enter")
    dialog(page, "Player is Bankrupt!")
    keys.press("o")
    dialog(page, "Rafi wins!")
    expect_line(page, "Rafi won the game")
