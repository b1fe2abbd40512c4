"""How fast a served table appears and answers: `python -m tests.benchmarks.table_speed`."""

import os
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, button, launch, press_any, table_url
from tests.support.games import position
from tests.support.servers import SCENARIO_APP, panel_serve

ONE_BUTTON = "import panel as pn\npn.extension()\npn.widgets.Button(label='Roll dice').servable()\n"
VISITS, CLICKS = 12, 30
HERE = Path(__file__).parent
# Both run in the page, so that the time is the browser's own and not the driver's.
FIRST_PAINT = (HERE / "first_paint.js").read_text()
CLICK_TO_BOARD = (HERE / "click_to_board.js").read_text()


def first_paint(chromium, url, selector):
    with chromium.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.goto(url, wait_until="commit")
        return page.evaluate(FIRST_PAINT, selector)


def click_times(chromium, url):
    page, times = chromium.new_page(viewport=DESKTOP), []
    page.goto(url)
    page.get_by_label("Speed").select_option(label="Instant")
    while len(times) < CLICKS:
        roll = button(page, "Roll dice")
        if roll.count() and roll.is_enabled() and not page.get_by_role("dialog").count():
            times.append(roll.evaluate(CLICK_TO_BOARD, page.locator(".board").element_handle()))
        else:
            press_any(page, ["OK", "Buy", "Skip", "Roll for doubles", "End turn"])
        page.wait_for_timeout(150)
    page.close()
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["MONOPOLY_PANEL_DATA"] = folder
        (plain := Path(folder) / "plain.py").write_text(ONE_BUTTON)
        chromium = launch(playwright)
        with panel_serve(SCENARIO_APP, plain) as server:
            table = table_url(server, position(seats=4, board="dhaka", seed=1))
            pages = [(f"{server.url}/plain", "button"), (table, ".board")]
            paints = [[first_paint(chromium, *page) for page in pages] for _ in range(VISITS + 1)]
            one_button, ours = map(statistics.median, zip(*paints[1:], strict=True))
            print(f"first paint: one button {one_button:.0f} ms, the table {ours:.0f} ms", end=" ")
            print(f"({ours / one_button:.2f} times)")
            to_board = statistics.median(click_times(chromium, table))
            print(f"click to changed board: median {to_board:.0f} ms")


if __name__ == "__main__":
    main()
