"""Every screen, with the address that leads to it."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from monopoly_panel.engine.timeline import Progress
from monopoly_panel.formats.boards import BUILT_IN
from monopoly_panel.storage.items import ID

Address = Mapping[str, str]
OWN = "own"  # in an address, the game or lesson that the app was given in code
MAX_QUERY_LENGTH = 16_000  # a position's code may hold a whole board


@dataclass(frozen=True)
class Place:
    """Where a visitor goes: a route's name, and the arguments of its screen."""

    route: str = "home"
    arguments: Mapping[str, Any] = field(default_factory=dict)


# Finds a Place by long work, while the visitor sees its progress. It may raise RefusalError.
Loader = Callable[[Progress], Awaitable[Place]]


@dataclass(frozen=True)
class Route:
    """`screen` is a module of `ui` and a name in it, which is imported when it is first opened.

    `query` has a pattern for each key of its address, and the first key selects the route.
    `loader` names a coroutine function in the same module, which turns that address into a Place.
    """

    screen: str
    query: Mapping[str, str] = field(default_factory=dict)
    loader: str = ""
    needs_server: bool = False

    def import_screen(self) -> Any:
        return self._import(self.screen.partition(":")[2])

    def import_loader(self) -> Any:
        return self._import(self.loader)

    def _import(self, name: str) -> Any:
        return getattr(import_module(f"monopoly_panel.ui.{self.screen.partition(':')[0]}"), name)


_CODE, _STEP = ".{1,40}", "[0-9]{1,3}"
_BOARD = {"board": "|".join(BUILT_IN)}
_KEY = {"key": r"\w{4}-[\w-]{0,20}"}  # as in shell/link.js. No screen puts it in its address.
_MOVE = {"move": "[0-9]{1,7}", "review": "1"}

# Of an address that fits several, the first wins.
ROUTES = {
    "room": Route("online.room:room_screen", {"room": _CODE, **_MOVE}, "load_room", True),
    "online": Route("online.room_setup:RoomSetupScreen", {"screen": "online"}, "load_setup", True),
    "class": Route(
        "classes.screens:class_screen",
        {"class": _CODE, "view": "projector|results|practice|[1-9][0-9]?", **_KEY},
        "load_class",
        True,
    ),
    "link": Route("home.devices:JoinDevicesScreen", _KEY, "load_link", True),
    "devices": Route("home.devices:DevicesScreen", {"screen": "devices"}, needs_server=True),
    "teach": Route("classes.teach:TeachScreen", {"screen": "teach"}, "load_teach", True),
    "maker": Route(
        "maker.screen:MakerScreen",
        {"maker": ID, "step": _STEP, "try": _STEP, "record": _STEP},
        "load_draft",
    ),
    "record": Route("maker.recording:RecordingScreen"),
    "editor": Route("editor.screen:EditorScreen", {"editor": _CODE}, "load_board_draft"),
    "table": Route("table.offline:OfflineScreen", {"game": ID}, "load_game"),
    "position": Route(
        "table.offline:OfflineScreen",
        {"position": "(?is).{0,9}MBP.*", "seats": ".{1,200}"},
        "load_position",
    ),
    "replay": Route("table.replay:ReplayScreen", {"replay": f"{ID}|{OWN}", **_MOVE}, "load_replay"),
    "lesson": Route(
        "learn.lesson:LessonScreen",
        {"lesson": f"[1-9][0-9]{{0,9}}|{OWN}", "step": _STEP, **_BOARD},
        "load_lesson",
    ),
    "course": Route("learn.courses:CoursesScreen", {"screen": "course", **_BOARD}),
    "odds": Route("learn.odds:OddsScreen", {"screen": "odds", **_BOARD}),
    "rules": Route("learn.rules:RulesScreen", {"screen": "rules", **_BOARD}),
    "lobby": Route("home.lobby:LobbyScreen", {"screen": "lobby"}),
    "saves": Route("home.saves:SavesScreen", {"screen": "saves"}),
    "home": Route("home.first:HomeScreen", {"screen": "home"}),
    "made_by": Route("home.first:MadeByScreen", {"screen": "made_by"}),
    "needs_server": Route("home.first:NeedsServerScreen"),
}


def address_in(query: str) -> Address:
    """Any other key or value belongs to whoever put the app on their page."""
    patterns = [pair for route in ROUTES.values() for pair in route.query.items()]
    return {
        key: value
        for key, value in parse_qsl(query[:MAX_QUERY_LENGTH].removeprefix("?"))
        if any(key == known and re.fullmatch(pattern, value) for known, pattern in patterns)
    }


def route_of(address: Address) -> str | None:
    """The name of the route that an address selects."""
    for name, route in ROUTES.items():
        for key, pattern in list(route.query.items())[:1]:
            if key in address and (key != "screen" or address[key] == pattern):
                return name
    return None


def address_of(name: str, given: Address) -> Address:
    """A screen's whole address, from the keys that the screen gives."""
    is_named = "screen" in ROUTES[name].query and not route_of(given)
    return {"screen": name, **given} if is_named else given
