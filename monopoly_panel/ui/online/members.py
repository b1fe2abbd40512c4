"""What a host can do about a room's members. What would upset a person is asked twice."""

from collections.abc import Callable, Iterator
from functools import partial

import param
from param.parameters import NoNone

from monopoly_panel.models.base import Model
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import setup
from monopoly_panel.rooms.live import Change
from monopoly_panel.rooms.room import Member
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import Choice, Row


class HostPowers(Model):
    online = param.ClassSelector(class_=RoomModel, allow_None=NoNone, doc="The room.")
    asked = param.Tuple((None, 0), doc="The change that awaits a second press, and on whom.")

    def __init__(self, say: Language, online: RoomModel, do: Callable[..., object]) -> None:
        super().__init__(online=online)
        self._say, self._do = say, do

    @param.depends("online.room", "asked")
    def buttons(self) -> list[Choice]:
        say, room = self._say, self.online.room
        if not self.online.is_host:
            return []
        others = (member for member in room.members if member.id != room.host)
        pardons = (
            Choice(
                say("Undo"),
                partial(self._do, setup.pardon, member.id),
                key=f"pardon {member.id}",
                full_name=say("Let {player} back in", player=member.name),
                row=Row(str(member.id), member.name, say("removed")),
            )
            for member in room.kicked
        )
        return [*(button for member in others for button in self._buttons_for(member)), *pardons]

    def _buttons_for(self, member: Member) -> Iterator[Choice]:
        say, room, name = self._say, self.online.room, member.name
        change, member_id = self.asked
        if member_id == member.id:
            question = say("They cannot come back unless you undo this.")
            yes = say("Yes, kick {player}", player=name)
            if change is setup.hand_over:
                question = say("They will start the games and choose the rules, in your place.")
                yes = say("Yes, make {player} the host", player=name)
            row = Row(str(member.id), name, question, "var(--warning)")
            confirm = partial(self._confirm, change, member)
            yield Choice(say("Yes"), confirm, style="primary", full_name=yes, row=row)
            yield Choice(say("Cancel"), partial(self._ask, None, 0), row=row)
            return
        row = Row(str(member.id), name)
        if member.is_here and member in room.players:
            hand_over = partial(self._ask, setup.hand_over, member.id)
            full_name = say("Make {player} the host", player=name)
            yield Choice(say("Make host"), hand_over, key=full_name, full_name=full_name, row=row)
        if not (room.game and member in room.players):
            kick = partial(self._ask if member.key else self._do, setup.kick, member.id)
            full_name, key = say("Kick {player}", player=name), f"kick {member.id}"
            yield Choice(say("Remove"), kick, "", "danger", key, full_name=full_name, row=row)

    def _ask(self, change: Change | None, member_id: int) -> None:
        self.asked = change, member_id

    def _confirm(self, change: Change, member: Member) -> None:
        self.asked = None, 0
        self._do(change, member.id)
