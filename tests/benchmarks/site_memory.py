"""The memory of the static site's tab in whole games: `python -m tests.benchmarks.site_memory`.

It uses no Playwright, whose record of the page and its downloads would add 30 MB or more.
"""

import json
import os
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import urlopen

import psutil
import websocket

from monopoly_panel.site.folder import Site
from monopoly_panel.site.packs import make_packs
from tests.support.browser import CARELESS, QUIET
from tests.support.servers import free_port, is_listening, kill_with_children, wait_until
from tests.support.site import file_host

GAMES = 5
CARELESS_PLAYER = Path(__file__).with_name("careless_player.js").read_text()
# Chromium lets garbage pile up for longer where there is more memory.
HEAPS = {"as it is": [], "with a heap of 512 MB": ["--js-flags=--max-old-space-size=512"]}


@contextmanager
def new_phone(options):
    """Gives the function that sends its tab a DevTools command."""
    port, as_root = free_port(), ["--no-sandbox"] * (os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        own = f"--remote-debugging-port={port}", f"--user-data-dir={profile}"
        command = "chromium-headless-shell", *QUIET, *as_root, *own, *options, "about:blank"
        chromium = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        try:
            wait_until(lambda: is_listening(port))
            [tab] = wait_until(lambda: json.load(urlopen(f"http://127.0.0.1:{port}/json")))
            line = websocket.create_connection(tab["webSocketDebuggerUrl"], suppress_origin=True)

            def send(method, **params):
                line.send(json.dumps({"id": 1, "method": method, "params": params}))
                return json.loads(line.recv())["result"]

            size = {"width": 390, "height": 844, "deviceScaleFactor": 1}
            with closing(line):
                send("Emulation.setDeviceMetricsOverride", mobile=True, **size)
                send("Emulation.setTouchEmulationEnabled", enabled=True)
                yield send
        finally:
            kill_with_children(chromium)


def tab_memory():
    """In MB: the tab's own, with its worker, and what Chromium's processes share."""
    tabs = [one for one in psutil.Process().children(True) if "=renderer" in str(one.cmdline())]
    used = max((tab.memory_info() for tab in tabs), key=lambda info: info.rss)
    return round((used.rss - used.shared) / 1e6), round(used.shared / 1e6)


def play(send, url):
    """On a first visit, as that needs the most."""

    def run(script):
        return send("Runtime.evaluate", expression=script)["result"].get("value")

    send("Page.navigate", url=url)
    wait_until(lambda: run("Boolean(window.Bokeh)"))
    run(f"({CARELESS_PLAYER})({json.dumps(CARELESS)}).then((moves) => (window.moves = moves))")
    most = 0
    while not (moves := run("window.moves")):
        most = max(most, tab_memory()[0])
        time.sleep(1)
    own, shared = tab_memory()
    print(f"{moves} moves: {own} MB at the end, at most {max(most, own)} MB; {shared} MB shared")


def main():
    with tempfile.TemporaryDirectory() as folder, file_host(folder) as host:
        Site(Path(folder)).write(make_packs())
        for name, options in HEAPS.items():
            print(f"Chromium {name}")
            for _ in range(GAMES):
                with new_phone(options) as send:
                    play(send, host.url)


if __name__ == "__main__":
    main()
