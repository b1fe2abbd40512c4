"""Servers on loopback, each in a process of its own."""

import contextlib
import logging
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
FILES = ROOT / "tests" / "files"
APP = ROOT / "monopoly_panel" / "app.py"
SCENARIO_APP = Path(__file__).with_name("scenario_app.py")
# Tornado logs this, harmlessly, when a page closes while Panel is writing to it.
CLOSED_MEANWHILE = re.compile(
    r"Traceback .*\n.*tornado/websocket\.py.*\n.*await fut\n(?:.*\n){5,9}?.*WebSocketClosedError\n"
    r"|Traceback .*\n.* in _dispatch_msgs\n(?: .*\n)+tornado\.websocket\.WebSocketClosedError\n"
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(is_true, seconds=120):
    """For a state that gives no signal of its own. Gives what was found."""
    deadline = time.monotonic() + seconds
    while not (found := is_true()):
        assert time.monotonic() < deadline, "It never came to be"
        time.sleep(0.05)
    return found


def kill_with_children(process):
    """As `kill -9` does."""
    if process.poll() is None:
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


class Server:
    """Runs `python -m ...`, with "{port}" filled in, until the block ends."""

    in_use = set()

    def __init__(self, *command, env=None, cwd=None):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}"
        self._command = [
            sys.executable,
            "-m",
            *(str(part).format(port=self.port) for part in command),
        ]
        self._env, self._cwd = {**os.environ, "PYTHONUNBUFFERED": "1", **(env or {})}, cwd or ROOT
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "output")
        self._checked = 0  # how much of the output has been searched for tracebacks

    def __enter__(self):
        self.in_use.add(self.start())
        return self

    def __exit__(self, *_):
        self.kill()
        self.in_use.remove(self)
        self.log_tracebacks()
        self._folder.cleanup()

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=self._env, cwd=self._cwd
            )
        try:
            wait_until(lambda: is_listening(self.port) or self.process.poll() is not None)
        finally:
            if not is_listening(self.port):
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
        return self

    def kill(self):
        kill_with_children(self.process)

    @property
    def output(self):
        return CLOSED_MEANWHILE.sub("", self._log.read_text("utf-8", errors="replace"))

    def log_tracebacks(self):
        """Log each new one as an error here, which fails the running test unless it expects it."""
        output = self.output
        fresh, self._checked = output[self._checked :], len(output)
        for traceback in re.findall(r"(?m)^(?:.*\n)?.*Traceback.*\n(?: .*\n)*.*", fresh):
            # A race in ipykernel: a control message may come before it has made this lock.
            if "'_control_lock'" not in traceback.splitlines()[-1]:
                logging.getLogger("server").error(traceback)


def panel_serve(*arguments, env=None):
    return Server("panel", "serve", *arguments, "--port={port}", "--address=127.0.0.1", env=env)


def jupyter(folder, frontend="jupyterlab"):
    homes = (
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_RUNTIME_DIR",
        "JUPYTERLAB_WORKSPACES_DIR",
        "JUPYTERLAB_SETTINGS_DIR",
    )
    return Server(
        *(frontend, "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"),
        *("--IdentityProvider.token=test", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        env={name: str(folder / name.lower()) for name in homes},
        cwd=folder,
    )


def monopoly_panel(database_url, *arguments):
    command = ("monopoly_panel.cli", "--port={port}", "--no-browser", "--database", database_url)
    return Server(*command, *arguments)
