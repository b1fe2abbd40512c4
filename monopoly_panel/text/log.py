"""Each event as one line of the log."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from monopoly_panel.engine import events
from monopoly_panel.engine.actions import Bundle
from monopoly_panel.engine.board import HOTEL
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Cause, Reason, Stage
from monopoly_panel.messages import N_, Message
from monopoly_panel.text.language import Language

_PAYMENTS: dict[str, str] = {
    Reason.SALARY: N_("{payee} collected a salary of {amount}"),
    Reason.RENT: N_("{payer} paid {payee} {amount} rent for {place}"),
    Reason.TAX: N_("{payer} paid {amount} {place}"),
    Reason.BUY: N_("{payer} bought {place} for {amount}"),
    Reason.AUCTION: N_("{payer} won {place} at auction for {amount}"),
    Reason.BUILD: N_("{payer} built a house on {place} for {amount}"),
    "hotel": N_("{payer} built a hotel on {place} for {amount}"),
    Reason.SELL: N_("{payee} sold a building on {place} for {amount}"),
    "sell_many": N_("{payee} sold buildings on {place} for {amount}"),
    Reason.MORTGAGE: N_("{payee} mortgaged {place} for {amount}"),
    Reason.UNMORTGAGE: N_("{payer} lifted the mortgage on {place} for {amount}"),
    Reason.BAIL: N_("{payer} paid {amount} bail"),
    Reason.LAST_BAIL: N_("{payer} failed a third roll and paid {amount} bail"),
    Reason.CARD: N_("{payer} paid the bank {amount}"),
    "card_gain": N_("{payee} collected {amount} from the bank"),
    Reason.REPAIRS: N_("{payer} paid {amount} for repairs"),
    "no_repairs": N_("{payer} had nothing to pay for repairs"),
    Reason.BIRTHDAY: N_("{payer} gave {payee} {amount}"),
    Reason.PAY_EACH: N_("{payer} paid {payee} {amount}"),
    Reason.TRADE: N_("{payer} paid {payee} {amount} in the trade"),
    Reason.ESTATE: N_("{payer}'s last {amount} went to {payee}"),
    Reason.INTEREST: N_("{payer} paid {amount} interest on inherited mortgages"),
    Reason.JACKPOT: N_("{payee} won the jackpot of {amount}"),
}
# Events whose line depends on their `cause` or `stage`, and those that have only one.
_LINES: dict[type[events.Event], str | dict[str, str]] = {
    events.Rolled: N_("{player} rolled {first} and {second}"),
    events.Moved: N_("{player} moved to {place}"),
    events.TurnStarted: N_("{player}'s turn"),
    events.Rested: {
        Cause.OWN: N_("{player} owns {place}, so nothing is due"),
        Cause.MORTGAGED: N_("{place} is mortgaged, so no rent is due"),
        Cause.OWNER_IN_JAIL: N_("The owner of {place} is {in_jail}, so no rent is due"),
        Cause.CARD_LIMIT: N_("{player} has drawn four cards, and rests on {place}"),
    },
    events.Jailed: {
        Cause.SPACE: N_("{player} went {to_jail}"),
        Cause.CARD: N_("A card sent {player} {to_jail}"),
        Cause.DOUBLES: N_("{player} rolled doubles three times and went {to_jail}"),
    },
    events.StayedInJail: N_("{player} stays {in_jail} after try {tries} of 3"),
    events.Freed: {
        Cause.BAIL: N_("{player} left {jail}"),
        Cause.LAST_BAIL: N_("{player} left {jail}"),
        Cause.CARD: N_("{player} used a jail card and left {jail}"),
        Cause.DOUBLES: N_("{player} rolled doubles and left {jail}"),
    },
    events.Skipped: N_("{player} left {place} unowned"),
    events.Dealt: N_("{player} was dealt {place}"),
    events.AuctionOpened: N_("The auction of {place} opened at {opening}"),
    events.Bid: N_("{player} bid {price}"),
    events.Passed: N_("{player} passed"),
    events.AuctionRestarted: N_("The auction of {place} starts again at {opening}"),
    events.Unsold: N_("Nobody bid, so {place} stays unowned"),
    events.Trade: {
        Stage.OFFERED: N_("{player} offered {other} {give} for {take}"),
        Stage.ACCEPTED: N_("{other} accepted: {player} gave {give} for {take}"),
        Stage.DECLINED: N_("{other} declined {player}'s offer"),
        Stage.CANCELLED: N_("{player}'s offer to {other} was cancelled"),
    },
    events.SeatChanged: {
        Cause.LEFT: N_("{player} left, and a bot took over their seat"),
        Cause.AWAY: N_("{player} is away, and a bot plays for them"),
        Cause.BACK: N_("{player} is back"),
        Cause.HOST: N_("{player} is now the host"),
    },
    events.LastRound: N_("Time is up: this is the last round"),
    events.Won: {
        Cause.LAST: N_("{player} won the game"),
        Cause.RICHEST: N_("{player} won as the richest player, worth {worth}"),
        Cause.STALEMATE: N_("The table agreed to finish, and {player} won, worth {worth}"),
    },
}


_OBJECTIONS = {
    Cause.CASH: N_("That would leave me too little cash for the rents ahead."),
    Cause.GROUP: N_("That would give you a whole colour group."),
    Cause.VALUE: N_("I would give more than I get."),
}


def objection_words(say: Language, state: State, objection: events.Objection) -> str:
    return f"{say(_OBJECTIONS[objection.cause])} {_terms(say, state, objection)}"


def _terms(say: Language, state: State, objection: events.Objection) -> str:
    assets = [state.board.spaces[position] for position in objection.more_assets]
    amount = state.board.money(objection.more_cash or objection.out_of_reach or 0)
    if assets and objection.more_cash:
        return say(
            "I accept if you make it {amount} better and add {assets}.",
            assets=assets,
            amount=amount,
        )
    if assets:
        return say("I accept if you add {assets}.", assets=assets)
    if objection.more_cash:
        return say("Make it {amount} better and I accept.", amount=amount)
    if objection.out_of_reach:
        return say("It would take at least {amount} more, and you do not have that.", amount=amount)
    # A stored room may hold an objection with no terms.
    return say("You do not have the cash that would make up for it.")


def party(state: State, seat: int | None) -> str | Message:
    return Message("the bank") if seat is None else state.players[seat].name


def bundle_words(state: State, bundle: Bundle) -> list[object] | Message:
    parts: list[object] = [state.board.spaces[position] for position in bundle.assets]
    if bundle.jail_cards:
        parts.append(Message("jail cards: {count}", count=bundle.jail_cards))
    if bundle.cash:
        parts.append(state.board.money(bundle.cash))
    return parts or Message("nothing")


def event_values(state: State, event: events.Event) -> dict[str, object]:
    """An event's fields as a sentence needs them: names for seats, and sums with a currency."""
    board = state.board
    readers: dict[str, tuple[str, Callable[[Any], object]]] = {
        "seat": ("player", lambda seat: party(state, seat)),
        "to": ("other", lambda seat: party(state, seat)),
        **{key: (key, lambda seat: party(state, seat)) for key in ("payer", "payee", "creditor")},
        **dict.fromkeys(("position", "end"), ("place", lambda at: board.spaces[at or 0])),
        **{key: (key, lambda side: bundle_words(state, side)) for key in ("give", "take")},
        **{
            key: (key, board.money)
            for key in ("amount", "opening", "price", "step", "worth", "cash")
        },
    }
    values: dict[str, object] = {**board.names}
    for key in (field.name for field in fields(event)):
        name, read = readers.get(key, (key, lambda value: value))
        values[name] = read(getattr(event, key))
    return values


def payment_kind(payment: events.Payment) -> str:
    if payment.reason == Reason.BUILD and payment.figures["level"] == HOTEL:
        return "hotel"
    if payment.reason == Reason.SELL and payment.figures["levels"] > 1:
        return "sell_many"
    if payment.reason == Reason.REPAIRS and not payment.amount:
        return "no_repairs"
    return "card_gain" if (payment.reason, payment.payer) == (Reason.CARD, None) else payment.reason


def log_line(say: Language, state: State, event: events.Event) -> str:
    values = event_values(state, event)
    match event:
        case events.Payment():
            return say(_PAYMENTS[payment_kind(event)], **values)
        case events.CardDrawn():
            text = say.card(state.board, state.board.deck(event.deck)[event.index])
            deck = values[event.deck]
            return say(
                "{player} drew {deck}: {text}", player=values["player"], deck=deck, text=text
            )
        case events.Objection():
            return f"{values['player']}: “{objection_words(say, state, event)}”"
        case events.DebtOpened():
            values |= event_values(state, event.debt)
            return say("{player} owes {payee} {amount}, and has {cash}", **values)
        case events.WentBankrupt(resigned=True, creditor=None):
            return say("{player} left the game, and their assets went to the bank", **values)
        case events.WentBankrupt():
            return say("{player} went bankrupt to {creditor}", **values)
    line = _LINES[type(event)]
    if isinstance(line, dict):
        line = line[str(values.get("cause") or values["stage"])]
    return say(line, **values)


def actor(event: events.Event) -> int | None:
    """The seat that a line is about, if any."""
    if isinstance(event, events.Payment):
        return event.payee if event.payer is None else event.payer
    if isinstance(event, events.Trade) and event.stage in (Stage.ACCEPTED, Stage.DECLINED):
        return event.to
    return getattr(event, "seat", None)
