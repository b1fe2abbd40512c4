"""Chromium, and the things that a player does in it."""

import json
import os
import re
import shutil
import time
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
expect.set_options(timeout=20_000)


def launch(playwright):
    """The system's Chromium, or else Playwright's own; None if there is neither."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    paths = [path for path in (*found, playwright.chromium.executable_path) if path]
    path = next((path for path in paths if Path(path).exists()), None)
    # No name but localhost resolves, so no test can reach the internet.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    return path and playwright.chromium.launch(executable_path=path, args=[*QUIET, offline])


def new_page(context):
    """A page that records its script errors, and whatever it asks of other hosts."""
    page = context.new_page()
    page.set_default_timeout(30_000 if os.environ.get("CI") else 15_000)
    page.troubles = []
    page.on("pageerror", lambda error: page.troubles.append(str(error)))

    def note_outside_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("localhost", "127.0.0.1"):
            page.troubles.append(request.url)

    page.on("request", note_outside_request)
    return page


def table_url(server, scenario, bots=(), speed="instant"):
    wish = json.dumps({"scenario": scenario, "bots": list(bots), "speed": speed})
    return f"{server.url}/scenario_app?table={quote(wish)}"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def click(scope, *names):
    for name in names:
        button(scope, name).click()


def dialog(page, title):
    found = page.get_by_role("dialog", name=title, exact=True)
    expect(found).to_be_visible()
    return found


def log(page):
    return page.get_by_role("log").first


def expect_line(page, text):
    expect(log(page).get_by_text(text).first).to_be_attached()


# What a careless player presses, in order of preference. They never buy, so they soon lose.
CARELESS = (
    *("OK", "Pay debt", "Yes, go bankrupt", "Declare bankruptcy", "Skip", "Pass", "Decline"),
    *("Roll for doubles", "Roll dice", "End turn"),
)


def press_any(scope, names=CARELESS):
    """Click the first of these that is enabled. False if none is."""
    enabled = scope.locator("button[aria-label]:not([aria-disabled], .space)")
    labels = enabled.evaluate_all("all => all.filter(b => b.offsetParent).map(b => b.ariaLabel)")
    for name in names:
        if name in labels:
            try:
                button(scope, name).click(timeout=500)
            except PlaywrightTimeout:
                return False
            return True
    return False


def play_to_the_end(*pages, seconds=240):
    winner = pages[0].get_by_role("dialog", name=re.compile(r" wins!$"))
    deadline = time.monotonic() + seconds
    while not winner.count():
        assert time.monotonic() < deadline, "The game did not end"
        if not sum(press_any(page) for page in pages):
            pages[0].wait_for_timeout(25)
    return winner
