"""The static site, built once and served as any file host would."""

import math
import shutil
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from monopoly_panel.site.packs import make_packs
from tests.support.browser import button, click
from tests.support.needs import missing


@cache
def packs():
    if not (shutil.which("node") and shutil.which("npm")):
        missing("Node.js")
    return make_packs()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.answers_left -= 1
        if self.server.answers_left < 0:
            self.close_connection = True
            return
        self.server.asked.append(self.path)
        super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def file_host(folder):
    """It has a `url`, lists what it was `asked` for, and goes quiet with no `answers_left`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
        host.url = f"http://localhost:{host.server_port}"
        host.asked, host.answers_left = [], math.inf
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def start_game(page, bots=1, speed="Instant"):
    """From the first screen: one person against that many bots."""
    click(page, "Play here")
    for _ in range(bots - 1):
        click(page, "Add bot")
    click(page, "Start game")
    button(page, "Roll dice").wait_for()
    page.get_by_label("Speed").select_option(label=speed)
