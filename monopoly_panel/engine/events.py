"""What happened, with the numbers behind it. The log, animations and explanations render these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from monopoly_panel.engine.actions import Bundle
from monopoly_panel.engine.words import Cause, Reason, Stage, Word


class Event:
    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"type": type(self).__name__}
        for item in fields(self):
            value = getattr(self, item.name)
            value = str(value) if isinstance(value, Word) else value
            data[item.name] = value.to_dict() if isinstance(value, Bundle | Event) else value
        return data


@dataclass(slots=True)
class Payment(Event):
    """Money that moved or, as a debt, that is owed. A seat of None is the bank."""

    payer: int | None
    payee: int | None
    amount: int
    reason: Reason
    position: int | None = None
    figures: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TurnStarted(Event):
    """A turn has begun. It is frozen, so that all games can share one instance per seat."""

    seat: int


@dataclass(slots=True)
class Rolled(Event):
    seat: int
    first: int
    second: int
    doubles: int  # how many doubles in a row this makes; 0 for any other roll, and in jail


@dataclass(slots=True)
class Moved(Event):
    seat: int
    start: int
    end: int
    steps: int  # negative when going back


@dataclass(slots=True)
class CardDrawn(Event):
    seat: int
    deck: str
    index: int  # in the board's list of cards, which says nothing of the shuffled order


@dataclass(slots=True)
class Rested(Event):
    """A landing that costs nothing."""

    seat: int
    position: int
    cause: Cause


@dataclass(slots=True)
class Jailed(Event):
    seat: int
    cause: Cause


@dataclass(slots=True)
class StayedInJail(Event):
    seat: int
    tries: int


@dataclass(slots=True)
class Freed(Event):
    seat: int
    cause: Cause


@dataclass(slots=True)
class Skipped(Event):
    seat: int
    position: int


@dataclass(slots=True)
class Dealt(Event):
    seat: int
    position: int


@dataclass(slots=True)
class AuctionOpened(Event):
    position: int
    percent: int
    opening: int


@dataclass(slots=True)
class Bid(Event):
    seat: int
    position: int
    step: int
    price: int


@dataclass(slots=True)
class Passed(Event):
    seat: int
    position: int


@dataclass(slots=True)
class AuctionRestarted(Event):
    position: int
    opening: int


@dataclass(slots=True)
class Unsold(Event):
    position: int


@dataclass(slots=True)
class DebtOpened(Event):
    seat: int
    debt: Payment
    cash: int


@dataclass(slots=True)
class WentBankrupt(Event):
    seat: int
    creditor: int | None
    resigned: bool
    assets: list[int]


@dataclass(slots=True)
class Trade(Event):
    """A trade was offered or answered."""

    stage: Stage
    seat: int
    to: int
    give: Bundle
    take: Bundle


@dataclass(slots=True)
class Objection(Event):
    """A bot's reason for declining, for its table's log."""

    seat: int
    cause: Cause
    more_cash: int | None  # what would change its mind, if the proposer has that much
    more_assets: list[int] = field(default_factory=list)  # what they would have to add as well
    out_of_reach: int | None = None  # or else the least that it would take


@dataclass(slots=True)
class SeatChanged(Event):
    """In a room: a bot took over a seat or gave it back, or the seat became the host."""

    seat: int
    cause: Cause


@dataclass(slots=True)
class LastRound(Event):
    """The time limit has run out."""


@dataclass(slots=True)
class Won(Event):
    seat: int
    cause: Cause
    worth: int


_WORDS: dict[str, type[Word]] = {"reason": Reason, "cause": Cause, "stage": Stage}
_TYPES = {
    name: kind
    for name, kind in list(globals().items())
    if isinstance(kind, type) and issubclass(kind, Event)
}


def event_from_dict(data: Mapping[str, Any]) -> Event:
    """Read back what `Event.to_dict` wrote."""
    values = {key: value for key, value in data.items() if key != "type"}
    for key in values.keys() & {"give", "take"}:
        values[key] = Bundle.from_dict(values[key])
    for key in values.keys() & _WORDS.keys():
        values[key] = _WORDS[key](values[key])
    if "debt" in values:
        values["debt"] = event_from_dict(values["debt"])
    return _TYPES[data["type"]](**values)
