"""Chromium, and the things that a player does in it."""

import json
import re
import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.servers import wait_until

DESKTOP = {"width": 1440, "height": 900}
LAYOUT_FAULTS = (Path(__file__).parent / "layout.js").read_text().strip().rstrip(";")
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Only a test that fails waits this long.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


def phone(width=390, height=844):
    """A context's options. A narrow window alone would hide a missing viewport tag."""
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


def launch(playwright):
    """The system's Chromium, or else Playwright's own; None if there is neither."""
    found = [shutil.which(name) for name in CHROMIUMS]
    paths = [path for path in (*found, playwright.chromium.executable_path) if path]
    path = next((path for path in paths if Path(path).exists()), None)
    # No name but localhost resolves, so no test can reach the internet.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    return path and playwright.chromium.launch(executable_path=path, args=[*QUIET, offline])


def new_page(context):
    """A page that records its script errors, and whatever it asks of other hosts."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.troubles, page.tapped_at = [], 0
    page.on("pageerror", lambda error: page.troubles.append(str(error)))

    def note_outside_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("localhost", "127.0.0.1"):
            page.troubles.append(request.url)

    page.on("request", note_outside_request)
    return page


def table_url(server, scenario, bots=(), speed="instant"):
    query = json.dumps({"scenario": scenario, "bots": list(bots), "speed": speed})
    return f"{server.url}/scenario_app?table={quote(query)}"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def click(scope, *names):
    for name in names:
        _press(button(scope, name))


def _press(target, **options):
    page = target.page
    if not getattr(page, "has_touch", False):
        return target.click(**options)
    # Two taps closer than this are one double tap to the browser, and the game acts on it once.
    page.wait_for_function("since => Date.now() - since > 500", arg=page.tapped_at, polling=20)
    target.tap(**options)
    page.tapped_at = 1000 * time.time()


def projector(teacher):
    with teacher.expect_popup() as popup:
        click(teacher, "Projector")
    popup.value.set_default_timeout(PATIENCE)
    return popup.value


def heading(page, title):
    expect(page.get_by_role("heading", name=title, exact=True).first).to_be_visible()


def dialog(page, title):
    found = page.get_by_role("dialog", name=title, exact=True)
    expect(found).to_be_visible()
    return found


def log(page):
    return page.get_by_role("log").first


def expect_line(page, text):
    expect(log(page).get_by_text(text).first).to_be_attached()


def restart(server, *pages):
    """Each page says that it is cut off, then reloads itself. Anything done before would race."""
    server.kill()
    with ExitStack() as reloads:
        for page in pages:
            expect(page.get_by_text("Reconnecting")).to_be_visible()
            reloads.enter_context(page.expect_event("load", timeout=2 * PATIENCE))
        server.start()
    for page in pages:
        expect(page.get_by_text("Reconnecting")).to_have_count(0)


def expect_phone_layout(page, sizes):
    """At each size, once the page has settled, nothing is out of view, covered or cut."""
    for width, height in sizes:
        page.set_viewport_size(size := {"width": width, "height": height})
        with suppress(PlaywrightTimeout):
            page.wait_for_function(
                f"size => !({LAYOUT_FAULTS})(size).length", arg=size, timeout=20_000
            )
        faults = page.evaluate(LAYOUT_FAULTS, size)
        assert faults == [], (size, faults)


def play_against_the_bot(page):
    """The game of `hosted_app.py`: a walk, a dialog, a turn that the timer ends, and the bot's."""
    click(page, "Roll dice")
    click(dialog(page, "Buy Property?"), "Buy")
    expect(page.get_by_role("timer")).to_be_visible()
    expect_line(page, "Rafi rolled 4 and 6")
    expect(button(page, "Roll dice")).to_be_enabled()


# What a careless player presses, in order of preference. They never buy, so they soon lose.
CARELESS = (
    *("OK", "Pay debt", "Yes, go bankrupt", "Declare bankruptcy", "Skip", "Pass", "Decline"),
    *("Keep playing", "Roll for doubles", "Roll dice", "End turn"),
)


def press_any(scope, names=CARELESS):
    """Click the first of these that is enabled. False if none is."""
    enabled = scope.locator("button[aria-label]:not([aria-disabled], .space)")
    labels = enabled.evaluate_all("all => all.filter(b => b.offsetParent).map(b => b.ariaLabel)")
    for name in names:
        if name in labels:
            try:
                _press(button(scope, name), timeout=2000)
            except PlaywrightTimeout:
                return False
            return True
    return False


def play_to_the_end(*pages, seconds=400):
    winner = pages[0].get_by_role("dialog", name=re.compile(r" wins!$"))

    def has_ended():
        while not winner.count() and sum(press_any(page) for page in pages):
            pass
        return winner.count()

    wait_until(has_ended, seconds)
    return winner
