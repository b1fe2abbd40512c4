"""Controls an entrant's process. Killing a process is the only way to stop an endless loop."""

import json
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.lab.contest.entrants import Guest
from monopoly_panel.lab.contest.forfeit import Fault, ForfeitError

SECONDS_BETWEEN_LOOKS = 0.02
# It takes this process's path before it imports anything, to find what a bot found here.
_PROGRAM = """
import sys
sys.path[:] = sys.argv[1:]
from monopoly_panel.lab.contest.player import main
main()
"""


class BotProcess:
    """A bot's process. It starts on the first request, and restarts after being stopped."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self._terms = board, settings
        self._child: subprocess.Popen[bytes] | None = None
        self._deadline = math.inf

    def load(self, seconds: float, guest: Guest, seed: int) -> None:
        """Load a bot, restarting the process first if the previous bot has damaged it."""
        if self._child:
            with suppress(ForfeitError):
                self.ask(seconds, "vacate")
        self.ask(seconds, "load", guest, seed)

    def ask(self, seconds: float, *request: object) -> dict[str, Any]:
        """Send a request. Raises ForfeitError unless a valid answer comes in time."""
        child = self._child or self._start()
        self._deadline = time.monotonic() + seconds
        line = _exchange(child, request)
        deadline, self._deadline = self._deadline, math.inf
        if time.monotonic() > deadline:
            self.stop()
            raise ForfeitError(Fault.TIMED_OUT, f"It took more than {seconds:g} s to {request[0]}.")
        if not line:
            self.stop()
            raise ForfeitError(Fault.CRASHED, f"Its process ended with code {child.returncode}.")
        answer: dict[str, Any] = json.loads(line)
        if "fault" in answer:
            if answer["spoilt"]:
                self.stop()
            raise ForfeitError(answer["fault"], answer["detail"])
        return answer

    def stop(self) -> None:
        child, self._child, self._deadline = self._child, None, math.inf
        if child:
            with suppress(OSError), child:
                _kill(child)

    def _start(self) -> subprocess.Popen[bytes]:
        # Not multiprocessing: a Dask worker is a daemon, which may have no children that way.
        child = self._child = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # the same order in a set of words
            start_new_session=True,
        )
        if not _exchange(child, self._terms):
            self.stop()
            raise OSError(f"{sys.executable} could not start a process for the entrants.")
        threading.Thread(target=self._watch, args=[child], daemon=True).start()
        return child

    def _watch(self, child: subprocess.Popen[bytes]) -> None:
        """Kill the process at the deadline, as Windows cannot wait on a pipe with a timeout."""
        while self._child is child:
            if time.monotonic() > self._deadline and self._child is child:
                _kill(child)
            time.sleep(SECONDS_BETWEEN_LOOKS)


def _exchange(child: subprocess.Popen[bytes], request: object) -> bytes:
    """Send a request and read the answer, which is empty if the process has ended."""
    assert child.stdin
    assert child.stdout
    with suppress(OSError):
        child.stdin.write(b"%d\n%b" % (len(packed := pickle.dumps(request)), packed))
        child.stdin.flush()
        return child.stdout.readline()
    return b""


def _kill(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        child.kill()
    else:
        # With any process that the bot has forked, which would hold the pipe open.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
