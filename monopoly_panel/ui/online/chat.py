"""A room's chat."""

from functools import partial
from typing import Any

import param

from monopoly_panel.messages import N_
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits
from monopoly_panel.storage.items import Json
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import ChatBox, Choice

# They travel in English, so that each reader has them in their own language.
REMARKS = (
    N_("Well played!"),
    N_("Ouch!"),
    N_("Shall we trade?"),
    N_("Your turn!"),
    N_("Back in a minute."),
)


def room_chat(say: Language, online: RoomModel, **params: Any) -> ChatBox:
    def heard(chat: list[Json], muted: frozenset[int]) -> list[list[object]]:
        me = online.me.id if online.me else None
        return [
            [
                line["name"],
                say(text) if text in REMARKS else text,
                line["number"],
                line["member"] == me,
            ]
            for line in chat
            for text in [line["text"]]
            if line["member"] not in muted
        ]

    return ChatBox(
        say,
        online.say,
        room=online.room.code,
        max_length=limits.CHAT_LENGTH,
        lines=param.bind(heard, online.param.chat, online.param.muted),
        remarks=[[remark, say(remark)] for remark in REMARKS],
        **params,
    )


def mute_buttons(say: Language, online: RoomModel) -> list[Choice]:
    """Muting is each reader's own affair, and the muted are not told."""
    return [
        Choice(
            say("Unmute {player}", player=member.name)
            if member.id in online.muted
            else say("Mute {player}", player=member.name),
            partial(online.toggle_mute, member.id),
            key=f"mute {member.id}",
        )
        for member in online.room.members
        if member.key and member.key != online.key
    ]
