"""Firefox and WebKit as Debian has them, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from urllib.request import Request, urlopen

import websocket

from tests.support.needs import missing
from tests.support.servers import free_port, is_listening, kill_with_children, wait_until

FIND = (Path(__file__).parent / "find.js").read_text().strip().rstrip(";")
# Nothing listens there, so whatever a browser asks of the internet ends on this machine.
NO_INTERNET = {"proxyType": "manual", "httpProxy": "127.0.0.1:1", "sslProxy": "127.0.0.1:1"}


class Browser:
    """A subclass can `open` an address, `evaluate` an expression and `perform` pointer actions."""

    def find(self, selector):
        """The text, middle and colour of everything shown that matches, in any shadow root."""
        return json.loads(self.evaluate(f"JSON.stringify(({FIND})({json.dumps(selector)}))"))

    def press_any(self, names):
        found = {
            button["name"]: button for button in self.find("button:not([aria-disabled], .space)")
        }
        if target := next((found[name] for name in names if name in found), None):
            move = {"type": "pointerMove", "x": target["x"], "y": target["y"]}
            steps = [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
            steps.append({"type": "pause", "duration": 500})  # or the next is a double click
            self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def _running(command, port, **env):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=os.environ | env, **quiet)
    try:
        wait_until(lambda: is_listening(port))
        yield
    finally:
        kill_with_children(process)


class Firefox(Browser, ExitStack):
    """Through WebDriver BiDi, which needs no driver."""

    def __enter__(self):
        program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("Firefox")
        port, self._ids = free_port(), count()
        profile = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        command = [program, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
        self.enter_context(_running(command, port, HOME=profile))
        self._socket = wait_until(lambda: self._connect(port))
        self.callback(self._socket.close)
        self._ask("session.new", capabilities={"alwaysMatch": {"proxy": NO_INTERNET}})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        return self

    def _connect(self, port):
        with suppress(websocket.WebSocketException):
            address = f"ws://127.0.0.1:{port}/session"
            return websocket.create_connection(address, timeout=120, suppress_origin=True)

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        call = {"expression": expression, "target": {"context": self._tab}, "awaitPromise": False}
        return self._ask("script.evaluate", **call)["result"].get("value")

    def perform(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)


class WebKit(Browser, ExitStack):
    """WebKitGTK, under Xvfb."""

    def __enter__(self):
        if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))):
            missing("WebKit's driver, with Xvfb,")
        port = free_port()
        home = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        self.enter_context(_running(command, port, HOME=home, WEBKIT_DISABLE_COMPOSITING_MODE="1"))
        self._address = f"http://127.0.0.1:{port}/session"
        self._address += "/" + self._ask("", capabilities={})["sessionId"]
        return self

    def _ask(self, path, **body):
        request = Request(self._address + path, json.dumps(body).encode())
        with urlopen(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def open(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._ask("/actions", actions=actions)
