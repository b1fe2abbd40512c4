"""What an address's query means. Each screen's `address` is the way back to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from monopoly_panel.errors import RefusalError, SaveError
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.messages import Message
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.offline.autosave import saved_game
from monopoly_panel.storage.autosaves import GAME_ID
from monopoly_panel.ui.visit import Visit

Address = Mapping[str, str]
OWN = "own"  # the game or lesson that the app was given in code
MAX_QUERY_LENGTH = 2000
NOT_KEPT = Message(
    "That game is not saved for this browser. To play with someone elsewhere, use Play online."
)
# Any other key or value belongs to whoever put the app on their page.
_VALUES = {
    "screen": "home|lobby|saves|online|course|odds|rules|made_by",
    "board": "|".join(BUILT_IN),
    "game": GAME_ID,
    "replay": f"{GAME_ID}|{OWN}",
    "move": "[0-9]{1,7}",
    "lesson": f"[1-9]|{OWN}",
    "step": "[0-9]{1,3}",
    "room": ".{1,40}",
    "editor": ".{1,40}",
}


@dataclass(frozen=True)
class Route:
    """A screen's name, and what it is built from."""

    screen: str = "home"
    arguments: Mapping[str, Any] = field(default_factory=dict)


def address_in(query: str) -> Address:
    pairs = parse_qsl(query[:MAX_QUERY_LENGTH].removeprefix("?"))
    return {key: it for key, it in pairs if key in _VALUES and re.fullmatch(_VALUES[key], it)}


def route_to(address: Address, visit: Visit, opening: Route) -> Route:
    """An address that says nothing leads to where the app opens."""
    if "board" in address:
        visit.publish(board=built_in(address["board"]))
    move = int(address["move"]) if "move" in address else None
    if "room" in address:
        return Route("online", {"code": address["room"], "move": move})
    if "editor" in address:
        return Route("editor")
    if "game" in address or "replay" in address:
        return _route_to_game(address, move or 0, visit, opening)
    if "lesson" in address:
        return _route_to_lesson(address, opening)
    if address.get("screen") == "odds":
        return Route("odds", {"board": visit.board})
    return Route(address["screen"]) if "screen" in address else opening


def _route_to_lesson(address: Address, opening: Route) -> Route:
    step = {"step": int(address.get("step", 1)) - 1}
    if address["lesson"] != OWN:
        return Route("lesson", {"source": int(address["lesson"]), **step})
    return Route("lesson", {**opening.arguments, **step}) if opening.screen == "lesson" else opening


def _route_to_game(address: Address, move: int, visit: Visit, opening: Route) -> Route:
    game_id, offline = address.get("game") or address["replay"], None
    if game_id != OWN and visit.saves:
        try:
            offline = saved_game(visit.saves, game_id)
        except SaveError as error:
            return Route("saves", {"problem": error})
    if offline is None and opening.screen not in ("table", "replay") and game_id != OWN:
        return Route("saves", {"problem": RefusalError(NOT_KEPT)})
    if "game" in address:
        return Route("table", {"offline": offline}) if offline else opening
    if offline is None and opening.screen == "replay":
        replay = opening.arguments["table"]
    elif played := offline or visit.tables.offline:
        replay = ReplayTable(played.game, played.seats)
    else:
        return opening
    replay.go_to(move)
    return Route("replay", {"table": replay, "source": {"replay": game_id}})
