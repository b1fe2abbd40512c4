"""The way to a room's screen: its lobby, its table, or the replay of its game."""

from monopoly_panel.background import in_turn
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.drivers.room import seats_in
from monopoly_panel.models.room import RoomModel
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.rooms.admission import Admission
from monopoly_panel.rooms.claims import MOVED, REFUSED
from monopoly_panel.rooms.hub import shared_hub
from monopoly_panel.ui.online.attendance import RoomAttendance
from monopoly_panel.ui.online.claims import WaitingForSeatScreen
from monopoly_panel.ui.online.lobby import RoomLobbyScreen
from monopoly_panel.ui.online.room_setup import RoomSetupScreen
from monopoly_panel.ui.online.table import RoomTableScreen
from monopoly_panel.ui.routes import Address, Place
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.table.loading import review_of
from monopoly_panel.ui.visit import Visit


async def load_room(visit: Visit, address: Address, progress: Progress) -> Place:
    """An invite link takes a member straight back to their seat, and anyone else to Room Setup.

    With a move, it is the replay of the room's finished game.
    """
    hub, code = await shared_hub(), address["room"]
    try:
        live = await Admission(hub, visit.key, visit.page.client).look_up(code)
    except RefusalError as error:
        return Place("online", {"hub": hub, "code": code, "problem": error.reason})
    room, online = live.room, RoomModel(hub, live, visit.key)
    if online.why_gone:
        return Place("online", {"hub": hub, "code": room.code, "room": room})
    seat = Place("room", {"online": online})
    if "move" not in address or not online.me or live.game is None or room.is_running:
        return seat
    played = await in_turn(
        OfflineGame, live.game.copy(), seats_in(room), speed=room.speed, progress=progress
    )
    (driver := ReplayDriver(played)).go_to(int(address["move"]))
    arguments = {
        "source": {"room": room.code},
        "back": seat,
        "companion": lambda screen: screen.follow(RoomAttendance(visit, online)),
    }
    replay = Place("replay", {"driver": driver, **arguments})
    return await review_of(replay, progress) if "review" in address else replay


def room_screen(visit: Visit, online: RoomModel) -> Screen:
    online = online.copy()
    if online.why_gone:
        room = online.room if online.why_gone in (MOVED, REFUSED) else None
        return RoomSetupScreen(visit, online.hub, room.code if room else "", online.why_gone, room)
    if online.me is None:
        return WaitingForSeatScreen(visit, online)
    return RoomTableScreen(visit, online) if online.room.game else RoomLobbyScreen(visit, online)
