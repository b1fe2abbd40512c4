"""A room's chat."""

from functools import partial

import param

from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms import limits
from monopoly_panel.storage.items import Json
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import ChatBox, Choice


def room_chat(say: Language, online: RoomModel) -> ChatBox:
    def heard(chat: list[Json], muted: frozenset[int]) -> list[list[str]]:
        return [[line["name"], line["text"]] for line in chat if line["member"] not in muted]

    lines = param.bind(heard, online.param.chat, online.param.muted)
    return ChatBox(
        say, online.say, room=online.room.code, max_length=limits.CHAT_LENGTH, lines=lines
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
