"""A room's chat."""

from functools import partial
from typing import Any

from monopoly_panel.errors import RefusalError
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.component import Component, Data
from monopoly_panel.ui.follower import Follower, follows

ID_LENGTH, MAX_ANSWERS = 20, 20


def mute_buttons(say: Language, online: RoomModel) -> list[Choice]:
    """Muting is each reader's own affair, and the muted are not told."""
    return [
        Choice(
            say("Unmute {player}", player=it.name)
            if it.id in online.muted
            else say("Mute {player}", player=it.name),
            partial(online.toggle_mute, it.id),
            key=f"mute {it.id}",
        )
        for it in online.members
        if it.key and it.key != online.key
    ]


class Chat(Component, Follower):
    """The box is the browser's own, so nothing that the server says can disturb the typing.

    The browser keeps each line until it is answered, and sends it again after a reload.
    """

    terms = Data({}, doc="Its words, its room, and the longest line.")
    lines = Data([], doc="Each one's speaker and text, the oldest first.")
    answers = Data([], doc="For the latest lines sent: each one's id, and why it was refused.")

    _esm = script("online/chat.js")

    def __init__(self, say: Language, online: RoomModel) -> None:
        words = {"title": say("Chat"), "message": say("Message"), "send": say("Send")}
        terms = {"empty": say("No messages yet."), "room": online.room.code}
        super().__init__(terms=words | terms | {"most": limits.CHAT_LENGTH})
        self._say, self.online = say, online

    @follows("online.chat", "online.muted")
    def _draw_lines(self) -> None:
        heard = (it for it in self.online.chat if it["member"] not in self.online.muted)
        self.put(lines=[[it["name"], it["text"]] for it in heard])

    def receive(self, data: Any) -> None:
        match data:
            case [str(line_id), str(text)] if len(line_id) <= ID_LENGTH:
                refusal = ""
                try:
                    self.online.say(text, line_id)
                except RefusalError as error:
                    refusal = self._say.error(error)
                self.put(answers=[*self.answers[-MAX_ANSWERS:], [line_id, refusal]])
