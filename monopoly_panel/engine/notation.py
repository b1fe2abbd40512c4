"""Reads a move as a person writes it: with names for numbers, or as a short string."""

import re
from collections.abc import Mapping
from typing import Any

from monopoly_panel.engine.actions import VERBS, Action, Bundle
from monopoly_panel.engine.names import position_in, seat_in
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import DataError, IllegalAction
from monopoly_panel.fields import Field, parse_whole, plain_word, unknown
from monopoly_panel.messages import Message

Move = Action | Mapping[str, Any] | str
MAX_MOVE_LENGTH = 1000
_VERB = "|".join(verb.replace("_", r"[\s_-]+") for verb in sorted(VERBS, key=len, reverse=True))
_MOVE = re.compile(rf"(?i)(?:(?P<who>.+?) ?: ?)??(?P<do>{_VERB})(?![^\W\d])(?P<rest>.*)")
_OFFER = re.compile(r"(?i)(?:(?P<give>.+) )?to (?P<to>.+?)(?: for (?P<take>.+))?")
_JAIL_CARDS = re.compile(r"(?i)(?:(\d{1,3})|a)? ?jail[ _-]cards?")
_EXAMPLE = Message('Write a move as "roll", "build Banani" or "Rafi: bid 100".')
_OFFER_EXAMPLE = Message('Write an offer as "offer Banani + 500 to Rafi for Farmgate".')


def read_move(state: State, move: Move, seat: int | None = None) -> Action:
    """The Action, with numbers only. Raises IllegalAction.

    A string that names no player is `seat`'s move, or else that of the seat that decides next.
    """
    try:
        if isinstance(move, str):
            move = _from_text(state, move, state.waiting_on if seat is None else seat)
        action = move if isinstance(move, Action) else Action.from_dict(move)
        return _numbered(state, action) if action.has_names else action
    except DataError as error:
        raise IllegalAction(error.reason) from None


def _numbered(state: State, action: Action) -> Action:
    def position(given: object) -> int:
        return position_in(Field(given), state.board)

    data = action.to_dict()
    for key, value in data.items():
        if key in ("seat", "to") and isinstance(value, str):
            data[key] = seat_in(Field(value), state)
        elif key == "position":
            data[key] = position(value)
        elif key in ("give", "take"):
            value["assets"] = [*map(position, value["assets"])]
    return Action.from_dict(data)


def _from_text(state: State, text: str, seat: int | None) -> Action:
    words = " ".join(Field(text).text(MAX_MOVE_LENGTH).split())
    if not (found := _MOVE.fullmatch(words)):
        typed = words.rpartition(":")[2].split()
        raise IllegalAction(unknown(typed[0], VERBS) if typed else _EXAMPLE)
    who, verb, rest = (
        found["who"] or seat or 0,
        Verb(plain_word(found["do"])),
        found["rest"].strip(),
    )
    rest = "" if (verb, rest.casefold()) == (Verb.ROLL, "dice") else rest  # as the button says
    if "to" in VERBS[verb]:
        if not (terms := _OFFER.fullmatch(rest)):
            raise IllegalAction(_OFFER_EXAMPLE)
        give, take = _bundle(terms["give"]), _bundle(terms["take"])
        return Action(who, verb, to=terms["to"], give=give, take=take)
    if rest and verb in (Verb.BUY, Verb.AUCTION, Verb.SKIP):
        _check_for_sale(state, position_in(Field(rest), state.board))
    elif bool(rest) != bool(VERBS[verb]):
        raise IllegalAction(_EXAMPLE)
    elif verb is Verb.BID:
        return Action(who, verb, step=Field(rest).whole())
    elif rest:
        return Action(who, verb, position=rest)
    return Action(who, verb)


def _check_for_sale(state: State, position: int) -> None:
    if state.for_sale != position:
        place = state.board.spaces[position]
        raise IllegalAction(Message("{place} is not for sale.", place=place))


def _bundle(text: str | None) -> Bundle:
    """One side of an offer, such as "Banani + 500 + a jail card". A number is cash."""
    cash, assets, cards = 0, [], 0
    for thing in map(str.strip, re.split(r"(?i)\+|, | and ", text or "nothing")):
        if (amount := parse_whole(thing)) is not None:
            cash += amount
        elif found := _JAIL_CARDS.fullmatch(thing):
            cards += int(found[1] or 1)
        elif thing.casefold() != "nothing":
            assets.append(thing)
    return Bundle(cash, assets, cards)  # type: ignore[arg-type]
