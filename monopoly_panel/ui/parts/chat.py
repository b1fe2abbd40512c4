"""A room's chat."""

from collections.abc import Callable
from typing import Any

import panel as pn

from monopoly_panel.engine.errors import RefusalError
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits, play
from monopoly_panel.text.language import Language
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.widgets import box, button, html, on_change, set_html, styled


class Chat:
    def __init__(self, say: Language, online: RoomModel, redraw: Callable[[], None]) -> None:
        self._say, self._online, self._redraw = say, online, redraw
        self._refusal = ""
        self._shown: object = None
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

    def refresh(self) -> None:
        chat, muted = self._online.live.chat, self._online.muted
        showing = (chat and chat[-1]["number"], frozenset(muted), self._refusal)
        if showing != self._shown:
            self._shown = showing
            lines = [line for line in reversed(chat) if line["member"] not in muted]
            set_html(self._lines, render("chat", self._say, lines=lines, refusal=self._refusal))

    def mute_buttons(self) -> list[Choice]:
        """Muting is each reader's own affair, and the muted are not told."""
        say, online = self._say, self._online
        return [
            Choice(
                say("Unmute {player}", player=it.name)
                if it.id in online.muted
                else say("Mute {player}", player=it.name),
                lambda member_id=it.id: self._toggle(member_id),  # type: ignore[misc]
                key=f"mute {it.id}",
            )
            for it in online.room.members
            if it.key and it.key != online.key
        ]

    def _toggle(self, member_id: int) -> None:
        self._online.muted ^= {member_id}
        self._redraw()

    def _send(self, *_: Any) -> None:
        if not (text := (self._input.value_input or "").strip()):
            return
        try:
            self._online.do(play.chat, text)
        except RefusalError as error:
            self._refusal = self._say.error(error)
        else:
            self._refusal = ""
            # The browser may hold text that `value` never got, so it has to change to be cleared.
            self._input.value = text
            self._input.param.update(value="", value_input="")
        self._redraw()
