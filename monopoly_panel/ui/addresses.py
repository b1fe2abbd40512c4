"""What an address's query means. Each screen's `address` is the way back to it."""

import re
from collections.abc import Mapping
from functools import partial
from urllib.parse import parse_qsl

from monopoly_panel.background import in_background
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError, SaveError
from monopoly_panel.formats.boards import BUILT_IN, built_in
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.messages import Message
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.models.room import RoomModel
from monopoly_panel.models.room_table import seats_in
from monopoly_panel.offline.autosave import saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.storage.folder import ID
from monopoly_panel.storage.places import hosted_lessons
from monopoly_panel.ui.classes.ways import find_class
from monopoly_panel.ui.maker.ways import find_draft
from monopoly_panel.ui.route import Route, Search
from monopoly_panel.ui.table.reviewing import find_review
from monopoly_panel.ui.visit import Visit

Address = Mapping[str, str]
OWN = "own"  # the game or lesson that the app was given in code
MAX_QUERY_LENGTH = 2000
NOT_KEPT = Message(
    "That game is not saved for this browser. To play with someone elsewhere, use Play online."
)
# Any other key or value belongs to whoever put the app on their page.
_VALUES = {
    "screen": "home|lobby|saves|online|course|odds|rules|made_by|teach",
    "board": "|".join(BUILT_IN),
    "game": ID,
    "replay": f"{ID}|{OWN}",
    "move": "[0-9]{1,7}",
    "review": "1",
    "lesson": f"[1-9][0-9]{{0,9}}|{OWN}",
    "step": "[0-9]{1,3}",
    "room": ".{1,40}",
    "editor": ".{1,40}",
    "class": ".{1,40}",
    "view": "projector|[1-9][0-9]?",
    "maker": ID,
    "try": "[0-9]{1,3}",
    "record": "[0-9]{1,3}",
}


def address_in(query: str) -> Address:
    pairs = parse_qsl(query[:MAX_QUERY_LENGTH].removeprefix("?"))
    return {key: it for key, it in pairs if key in _VALUES and re.fullmatch(_VALUES[key], it)}


def route_to(address: Address, visit: Visit, opening: Route) -> Route | Search:
    """An address that says nothing leads to where the app opens."""
    way = _way_to(address, visit, opening)
    return partial(find_review, way) if "review" in address else way


def _way_to(address: Address, visit: Visit, opening: Route) -> Route | Search:
    if "board" in address:
        visit.publish(board=built_in(address["board"]))
    if "room" in address or address.get("screen") == "online":
        return partial(_find_room, address, visit) if visit.host.served else Route("needs_server")
    if "class" in address or address.get("screen") == "teach":
        if not visit.host.served:
            return Route("needs_server", {"for_class": True})
        return partial(find_class, visit, address.get("class", ""), address.get("view", ""))
    if "maker" in address:
        return partial(find_draft, visit, address)
    if "editor" in address:
        is_named = re.fullmatch(ID, address["editor"])
        return Route("editor", {"board_id": address["editor"]} if is_named else {})
    if "game" in address or "replay" in address:
        return partial(_find_game, address, visit, opening)
    if "lesson" in address:
        return _route_to_lesson(address, opening)
    if address.get("screen") == "odds":
        return Route("odds", {"board": visit.board})
    return Route(address["screen"]) if "screen" in address else opening


def route_to_replay(offline: OfflineGame, game_id: str, move: int = 0) -> Route:
    (table := ReplayTable(offline)).go_to(move)
    back = Route("table", {"offline": offline})
    return Route("replay", {"table": table, "source": {"replay": game_id or OWN}, "back": back})


def _route_to_lesson(address: Address, opening: Route) -> Route:
    step = {"step": int(address.get("step", 1)) - 1}
    if address["lesson"] != OWN:
        number = int(address["lesson"])
        is_known = number in LESSON_FILES or number in hosted_lessons()
        return Route("lesson", {"source": number, **step}) if is_known else opening
    return Route("lesson", {**opening.arguments, **step}) if opening.screen == "lesson" else opening


async def _find_game(address: Address, visit: Visit, opening: Route, progress: Progress) -> Route:
    game_id, offline = address.get("game") or address["replay"], None
    if game_id != OWN and visit.library:
        try:
            offline = await in_background(saved_game, visit.library.games, game_id, progress)
        except SaveError as error:
            return Route("saves", {"problem": error})
    if offline is None and opening.screen not in ("table", "replay") and game_id != OWN:
        return Route("saves", {"problem": RefusalError(NOT_KEPT)})
    if "game" in address:
        return Route("table", {"offline": offline}) if offline else opening
    move = int(address.get("move", 0))
    if offline is None and opening.screen == "replay":
        opening.arguments["table"].go_to(move)
        return opening
    if offline is None and visit.tables.offline:
        offline = visit.tables.offline.offline
    return route_to_replay(offline, game_id, move) if offline else opening


async def _find_room(address: Address, visit: Visit, progress: Progress) -> Route:
    """An invite link takes a member straight back to their seat, and anyone else to Room Setup.

    With a move, it is the replay of the room's finished game.
    """
    hub = await shared_hub()
    if not (code := address.get("room")):
        return Route("online", {"hub": hub})
    try:
        live = await Admission(hub, visit.key, visit.host.client).look_up(code)
    except RefusalError as error:
        return Route("online", {"hub": hub, "code": code, "problem": error.reason})
    room = live.room
    if not room.find(visit.key):
        return Route("online", {"hub": hub, "code": room.code})
    seat = Route("room", {"online": RoomModel(hub, live, visit.key)})
    if "move" not in address or live.game is None or room.is_running:
        return seat
    played = await in_background(
        OfflineGame, live.game.copy(), seats_in(room), speed=room.speed, progress=progress
    )
    (table := ReplayTable(played)).go_to(int(address["move"]))
    return Route("replay", {"table": table, "source": {"room": room.code}, "back": seat})
