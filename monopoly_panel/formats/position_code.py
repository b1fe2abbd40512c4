"""A position as one line of text. It has what every player can see, and so no dice to come."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any

from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.board import DECKS, Board
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.engine.settings import Settings, read_settings
from monopoly_panel.engine.state import State
from monopoly_panel.errors import DataError
from monopoly_panel.fields import Field, StoredField
from monopoly_panel.formats.board_reader import read_board
from monopoly_panel.formats.boards import BUILT_IN, board_entry, built_in
from monopoly_panel.formats.files import MEGABYTE, check_size, compact_json, decode, parse_json
from monopoly_panel.formats.state import read_state, state_to_dict
from monopoly_panel.messages import Message

CODE_VERSION = 1
MAX_CODE_BYTES = MEGABYTE
DAMAGED = Message("This position's code is damaged. It was probably cut off in copying.")
_CODE = re.compile(r"(?i:MBP)(\d{1,3})\.([A-Za-z0-9_-]*)")
_HIDDEN = ("luck", "decks", "declined", "last_offer_turn")
# Text that most positions have, which makes codes a third as long. It is part of the format.
_COMMON = (
    b'"auction":{"position":,"opening":,"price":,"bidders":[0,1],"leader":"debt":{"payer":,"payee"'
    b':,"amount":,"reason":"rent","figures":{"base":,"times":1,"count":"offer":{"seat":0,"do":"off'
    b'er","to":1,"give":{"cash":0,"assets":[]},"take":{"board":"dhaka","settings":{},"state":{"pla'
    b'yers":[{"name":"","cash":15000,"position":0,"in_jail":false,"jail_rolls":0,"jail_cards":0,"b'
    b'ankrupt":false}],"assets":{"1":{"owner":0,"buildings":0,"mortgaged":false},"turn":0,"may_rol'
    b'l":true,"winner":null,"for_sale":null,"jackpot":0,"doubles":0,"turns":1,"round":1,"last_roun'
    b'd":0,"moves":0,"cash_marks":[],"dice":null,"auction":null,"debt":null,"offer":null,"agenda":'
    b"[]}}"
)


def write_code(game: Match) -> str:
    usual, state = Settings().to_dict(), state_to_dict(game.state, Memory())
    data = {
        "board": board_entry(_without_order(game)),
        "settings": {
            key: value for key, value in game.settings.to_dict().items() if value != usual[key]
        },
        "state": {key: value for key, value in state.items() if key not in _HIDDEN},
    }
    packer = zlib.compressobj(9, zdict=_COMMON)
    packed = packer.compress(compact_json(data)) + packer.flush()
    return f"MBP{CODE_VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def _without_order(game: Match) -> Board:
    """A scenario's deck is part of its board, in the order in which it will be drawn."""
    stacked: dict[str, Any] = {
        name: tuple(sorted(game.board.deck(name), key=repr))
        for name, order in game.start.decks.items()
        if all(card == (order[0] + at) % len(order) for at, card in enumerate(order))
    }
    return replace(game.board, **stacked)


def is_code(text: object) -> bool:
    """Whether this is meant as a code, and not as a file's path."""
    return isinstance(text, str) and bool(re.search(r"(?:^|[\s=])MBP\d+\.[\w-]{20}", text))


def read_code(text: object, seed: int) -> State:
    """The code may be in a link or a message, and broken over lines. Raises DataError."""
    check_size(len(text := str(text)), MAX_CODE_BYTES)
    if not (found := _CODE.search(re.sub(r"[\s\u200b\xad\\]|(?<=\n)>+", "", text))):
        raise DataError(Message("This is not a position's code. One starts with MBP1."))
    Field({"version": found[1]}).check_version(CODE_VERSION)
    keys = StoredField(_unpacked(found[2])).record(("board", "settings", "state"))
    entry = keys["board"]
    board = built_in(entry.choice(BUILT_IN)) if isinstance(entry.value, str) else read_board(entry)
    hidden = {
        "luck": {"seed": seed, "rolls": 0, "auctions": 0},
        "decks": {name: [*shuffled_decks(board, Luck(seed))[name]] for name in DECKS},
        "declined": [],
        "last_offer_turn": 0,
    }
    seen = {key.value: value.value for key, value in keys["state"].entries()}
    return read_state(StoredField(seen | hidden), board, read_settings(keys["settings"]))[0]


def _unpacked(letters: str) -> object:
    """Words that follow the code are decoded with it, and the unpacking stops before them."""
    unpacker = zlib.decompressobj(zdict=_COMMON)
    try:
        packed = urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
        content = unpacker.decompress(packed, MAX_CODE_BYTES + 1)
    except zlib.error:
        raise DataError(DAMAGED) from None
    check_size(len(content), MAX_CODE_BYTES)
    if not unpacker.eof:
        raise DataError(DAMAGED)
    return parse_json(decode(content, MAX_CODE_BYTES))
