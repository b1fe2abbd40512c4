"""The program that runs entrants' code. It reads pickled requests, and answers in lines of JSON."""

import json
import os
import pickle
import random
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from monopoly_panel.bots.bot import Chooser
from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.notation import read_move
from monopoly_panel.engine.read_only import ReadOnlyError
from monopoly_panel.errors import IllegalAction
from monopoly_panel.lab.contest.entrants import Guest
from monopoly_panel.lab.contest.forfeit import Fault
from monopoly_panel.lab.contest.patches import Patches
from monopoly_panel.lab.contest.view import View

MAX_DETAIL = 300
_CHANGED_IT = "It changed the game. Try moves on game.copy()."
_PACKAGE = str(Path(__file__).parents[2])

Answer = dict[str, Any]


def _forfeit(fault: Fault, detail: str, spoilt: bool = False) -> Answer:
    return {"fault": fault, "detail": " ".join(detail.split())[:MAX_DETAIL], "spoilt": spoilt}


def _raised(error: BaseException) -> Answer:
    """Describe an exception, with the last line of the entrant's own code in its traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((_PACKAGE, "<frozen"))]
    place = f" (line {own[-1].lineno}, in {own[-1].name})" if own else ""
    words = str(error)[: MAX_DETAIL // 2]
    return _forfeit(Fault.RAISED, f"{type(error).__name__}{words and ': '}{words}{place}")


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed % 2**32)


class _Player:
    _bot: Chooser

    def __init__(self, view: View) -> None:
        self._view, self._patches = view, Patches()

    def vacate(self) -> Answer:
        return _forfeit(Fault.TAMPERED, "", spoilt=True) if self._patches.are_found() else {}

    def load(self, guest: Guest, seed: int) -> Answer:
        """Load a fresh bot for a game, and seed the global random generators."""
        _seed_globals(seed)
        self._bot = guest.load()
        _seed_globals(seed)  # loading may have been what imported NumPy
        return {}

    def choose(self, position: bytes, memory: Memory | None) -> Answer:
        view = self._view
        game = view.show(position, memory)
        try:
            choice = self._bot.choose(game)
        except ReadOnlyError:
            return _forfeit(Fault.TAMPERED, _CHANGED_IT, spoilt=view.is_spoilt)
        except BaseException as error:
            return _raised(error) | {"spoilt": view.is_spoilt}
        if view.is_spoilt:
            return _forfeit(Fault.TAMPERED, "It changed the board or the rules.", spoilt=True)
        if not view.is_unchanged(game):
            return _forfeit(Fault.TAMPERED, _CHANGED_IT)
        if not isinstance(choice, Action | Mapping | str):
            return _forfeit(Fault.ILLEGAL, f"It returned {choice!r}, which is no action.")
        try:
            action = read_move(game.state, choice)
        except IllegalAction as error:
            return _forfeit(Fault.ILLEGAL, f"It returned no action: {error}")
        return {"action": action.to_dict()}


def _read_requests(stream: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends. A looping bot must not outlive its notebook."""
    while size := stream.readline():
        requests.put(stream.read(int(size)))
    os._exit(1)


def main() -> None:
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    requests = SimpleQueue[bytes]()
    # A bot's print() or input() must not get into the conversation.
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_read_requests, args=[pipe, requests], daemon=True).start()
    player = _Player(View(*pickle.loads(requests.get())))
    print("{}", file=answers, flush=True)
    while True:
        name, *arguments = pickle.loads(requests.get())
        request: Callable[..., Answer] = getattr(player, name)
        try:
            line = json.dumps(request(*arguments))
        except BaseException as error:
            line = json.dumps(_raised(error) | {"spoilt": name != "load"})
        print(line, file=answers, flush=True)
