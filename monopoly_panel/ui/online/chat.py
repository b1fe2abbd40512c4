"""A room's chat."""

from functools import partial
from typing import Any

import panel as pn
import param

from monopoly_panel.errors import RefusalError
from monopoly_panel.models.model import Model
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.widgets import box, button, html, on_change, set_html, styled
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.markup import render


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


class Chat(Follower, Model):
    refusal = param.String(constant=True, doc="Why the last message was not sent.")

    def __init__(self, say: Language, online: RoomModel) -> None:
        super().__init__()
        self._say, self.online = say, online
        self._lines = html()
        self._input = styled(
            pn.widgets.TextInput,
            "grow unlabelled",
            label=say("Message"),
            placeholder=say("Message"),
        )
        self._input.max_length = limits.CHAT_LENGTH
        on_change(self._input, self._send, "enter_pressed")
        self.layout = box(
            "tight", self._lines, box("inline tight", self._input, button(say("Send"), self._send))
        )

    @follows("online.chat", "online.muted", "refusal")
    def _draw_lines(self) -> None:
        lines = [it for it in reversed(self.online.chat) if it["member"] not in self.online.muted]
        set_html(self._lines, render("chat", self._say, lines=lines, refusal=self.refusal))

    def _send(self, *_: Any) -> None:
        if not (text := (self._input.value_input or "").strip()):
            return
        try:
            self.online.say(text)
        except RefusalError as error:
            self.publish(refusal=self._say.error(error))
        else:
            self.publish(refusal="")
            # The browser may hold text that `value` never got, so it has to change to be cleared.
            self._input.value = text
            self._input.param.update(value="", value_input="")
