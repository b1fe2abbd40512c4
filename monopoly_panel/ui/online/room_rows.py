"""A room as a line of a list."""

from functools import partial

from monopoly_panel.storage.items import Json
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components import Choice, Row
from monopoly_panel.ui.visit import Visit


def room_row(say: Language, room: Json, is_outsider: bool = False) -> Row:
    stage = say("playing") if room["started"] else say("waiting")
    facts = [
        say.known(room["board"]),
        say("{count} of {capacity} seats", count=room["players"], capacity=room["capacity"]),
        say("finished") if room.get("over") else stage,
        *([say("needs a password")] if room["locked"] and is_outsider else []),
        *([say("kept until {date}", date=say.date(room["expires"]))] if "expires" in room else []),
    ]
    return Row(room["code"], room["name"], " · ".join(facts), "" if is_outsider else "var(--gold)")


def rejoin(visit: Visit, room: Json) -> Choice:
    label = visit.say("Rejoin")
    return Choice(
        label,
        partial(visit.go_to_address, {"room": room["code"]}),
        style="" if room.get("over") else "primary",
        key=room["code"],
        full_name=f"{label}: {room['name']}",
        row=room_row(visit.say, room),
    )


def kept_until(say: Language, expires: float) -> str:
    return say("Kept until {date}, a year after its last use.", date=say.date(expires))
