"""A chat's lines, and the box to type in."""

from collections.abc import Callable
from typing import Any

import param

from monopoly_panel.drawing.assets import icon
from monopoly_panel.errors import RefusalError
from monopoly_panel.text.language import Language
from monopoly_panel.ui.assets import script
from monopoly_panel.ui.components.component import Component

ID_LENGTH, MAX_ANSWERS = 20, 20


class ChatBox(Component):
    """The box is the browser's own, so nothing that the server says can disturb the typing.

    The browser keeps each line until it is answered, and sends it again after a reload.
    """

    words = param.Dict({}, doc="Its labels.")
    room = param.String(doc="The code under which the browser keeps unsent lines.")
    max_length = param.Integer(doc="Of a line.")
    lines = param.List(doc="Each line's speaker, text and number, and whether it is the reader's.")
    remarks = param.List(doc="Those that one tap sends: each one's text and label.")
    icon = param.String(str(icon("chat")), doc="Of the button that opens it on a phone.")
    answers = param.List(doc="For the latest lines sent: each one's id, and why it was refused.")

    _esm = script("components/chat.js")

    def __init__(self, say: Language, send: Callable[[str, str], None], **params: Any) -> None:
        """`send` gets a line's text and its id. It may raise RefusalError."""
        words = {"title": say("Chat"), "message": say("Message"), "send": say("Send")}
        words |= {"empty": say("No messages yet."), "close": say("Close chat")}
        words |= {"unread": say("Unread: {count}", count="#"), "digits": say.digits("0123456789")}
        super().__init__(words=words, **params)
        self._say, self._send_line = say, send

    def receive(self, data: Any) -> None:
        match data:
            case [str(line_id), str(text)] if len(line_id) <= ID_LENGTH:
                refusal = ""
                try:
                    self._send_line(text, line_id)
                except RefusalError as error:
                    refusal = self._say.error(error)
                self.answers = [*self.answers[-MAX_ANSWERS:], [line_id, refusal]]
