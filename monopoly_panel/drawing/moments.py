"""The events that a table stops talking for, and what each bot says of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from monopoly_panel.engine import events
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Reason, Stage
from monopoly_panel.messages import N_, Message

SAYINGS = {
    "easy": {
        "group": N_("Oh, they match!"),
        "auction": N_("Did I win? Lovely!"),
        "trade": N_("Now we are friends."),
        "rent": N_("Oh dear. Is that a lot?"),
        "bankrupt": N_("That was fun anyway!"),
    },
    "normal": {
        "group": N_("Time to call the builders."),
        "auction": N_("A fair price."),
        "trade": N_("Done. Tea is on me."),
        "rent": N_("There goes my Eid bonus."),
        "bankrupt": N_("Well played, everyone."),
    },
    "hard": {
        "group": N_("Do drop in. Bring cash."),
        "auction": N_("Too slow!"),
        "trade": N_("You will regret that."),
        "rent": N_("Daylight robbery!"),
        "bankrupt": N_("I blame the dice."),
    },
    "expert": {
        "group": N_("Just as I planned."),
        "auction": N_("It is worth more than that."),
        "trade": N_("The numbers suit me."),
        "rent": N_("Unlikely, but it happens."),
        "bankrupt": N_("I must check my sums."),
    },
}


class Moment(NamedTuple):
    kind: str
    seats: tuple[int, ...]  # whom it is about, the main one first
    words: Message


def moment_in(state: State, latest: Sequence[events.Event]) -> Moment | None:
    """The greatest one of a move, from its events and the state that it led to."""
    order = ("bankrupt", "group", "rent", "trade", "auction")
    found = (moment for event in latest for moment in _moments(state, event))
    return min(found, key=lambda moment: order.index(moment.kind), default=None)


def _moments(state: State, event: events.Event) -> Iterator[Moment]:
    players, board = state.players, state.board
    match event:
        case events.WentBankrupt(seat, _, False):
            yield Moment(
                "bankrupt", (seat,), Message("{player} is bankrupt!", player=players[seat].name)
            )
        case events.Trade(Stage.ACCEPTED, seat, to, give, take):
            yield from _groups(state, seat, take.assets)
            yield from _groups(state, to, give.assets)
            names = {"player": players[seat].name, "other": players[to].name}
            yield Moment("trade", (seat, to), Message("{player} and {other} have a deal!", **names))
        case events.Payment(int(payer), _, amount, Reason.BUY | Reason.AUCTION, int(position)):
            yield from _groups(state, payer, [position])
            if event.reason == Reason.AUCTION:
                sale = {"place": board.spaces[position], "amount": board.money(amount)}
                words = Message(
                    "Sold! {place} goes to {player} for {amount}.",
                    player=players[payer].name,
                    **sale,
                )
                yield Moment("auction", (payer,), words)
        # It takes more than a salary, and at least half of their cash.
        case events.Payment(int(payer), _, amount, Reason.RENT) if amount > board.salary:
            if amount >= players[payer].cash:
                values = {"player": players[payer].name, "amount": board.money(amount)}
                yield Moment(
                    "rent", (payer,), Message("Ouch! {player} pays {amount} in rent.", **values)
                )


def _groups(state: State, seat: int, gained: Sequence[int]) -> Iterator[Moment]:
    for group in state.players[seat].groups:
        if not group.isdisjoint(gained):
            colour = Message(COLOUR_NAMES[state.board.spaces[min(group)].colour])
            name = state.players[seat].name
            words = Message("{player} has a whole group: {colour}!", player=name, colour=colour)
            yield Moment("group", (seat,), words)
