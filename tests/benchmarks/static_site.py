"""The static site's size, start and clicks: `python -m tests.benchmarks.static_site`."""

import os
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import monopoly_panel as mp
from monopoly_panel.site.folder import Site
from monopoly_panel.site.packs import make_packs
from tests.benchmarks.table_speed import FIRST_PAINT, click_times
from tests.support.browser import launch
from tests.support.servers import APP, panel_serve
from tests.support.site import file_host

VISITS = 5
FORGET_MEMORY = Path(__file__).with_name("forget_memory.js").read_text()
ROLL = "button[aria-label='Roll dice']:not([aria-disabled])"


def one_button_packs(package):
    (package / "site" / "web").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("one_button_site.py"), package / "site" / "app.py")
    (package / "site" / "rehearsal.py").write_text("from monopoly_panel.site.app import rehearse")
    return make_packs(package=package)


def visit(context, url, selector, keeps_memory=True):
    with context.new_page() as page:
        page.goto(url, wait_until="commit")
        took = page.wait_for_function(FIRST_PAINT, arg=selector).json_value()
        page.wait_for_timeout(500)  # for the service worker to be installed
        if not keeps_memory:
            page.evaluate(FORGET_MEMORY)
        return took, page.url


def starts(playwright, folder, host):
    """In a profile on disk, as a private window keeps its caches in memory."""
    path = shutil.which("chromium-headless-shell")
    with playwright.chromium.launch_persistent_context(folder, executable_path=path) as context:
        code = mp.Game(["Asha", "Rafi", "Mitu", "Tanvir"]).to_code()
        plain, _ = visit(context, f"{host.url}/plain/", ".one")
        first, table = visit(context, f"{host.url}/game/?position={code}", ROLL)
        print(f"first visit: one button {plain:.0f} ms, the table {first:.0f} ms")
        pages = [(f"{host.url}/plain/", ".one"), (table, ROLL), (f"{host.url}/game/", ".hero")]
        for keeps_memory in (True, False):
            rounds = [
                [visit(context, *page, keeps_memory)[0] for page in pages]
                for _ in range(VISITS + 1)
            ]
            plain, ours, home = map(statistics.median, zip(*rounds[1:], strict=True))
            print(f"later, {'with' if keeps_memory else 'without'} the snapshot:", end=" ")
            print(f"one button {plain:.0f} ms, the first screen {home:.0f} ms,", end=" ")
            print(f"the table {ours:.0f} ms ({ours / plain:.2f} times)")


def clicks(chromium, host):
    query = "?position=" + mp.Game(["Asha", "Rafi", "Mitu", "Tanvir"]).to_code()
    with panel_serve(APP) as server:
        served = statistics.median(click_times(chromium, f"{server.url}/app{query}"))
    site = statistics.median(click_times(chromium, f"{host.url}/game/{query}"))
    print(f"click to changed board: served {served:.0f} ms, the site {site:.0f} ms", end=" ")
    print(f"({site / served:.2f} times)")


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["MONOPOLY_PANEL_DATA"], folder = scratch, Path(scratch)
        Site(folder / "www" / "plain").write(one_button_packs(folder / "package"))
        print(f"first download: {Site(folder / 'www' / 'game').write(make_packs()) / 1e6:.1f} MB")
        with file_host(folder / "www") as host:
            starts(playwright, folder / "profile", host)
            with launch(playwright) as chromium:
                clicks(chromium, host)


if __name__ == "__main__":
    main()
