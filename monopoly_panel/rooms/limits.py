"""Every limit of online play. docs/online.md states them."""

import os
from typing import TYPE_CHECKING

from monopoly_panel.fields import plain_word, unknown
from monopoly_panel.storage.places import LIMITS_VARIABLE

if TYPE_CHECKING:
    from limits import RateLimitItem

MINUTE, HOUR, DAY = 60, 3600, 86_400

ROOM_NAME_LENGTH = 40
PASSWORD_LENGTH = 128
CHAT_LENGTH = 300
CHAT_KEPT = 100
MAX_SPECTATORS = 20
MAX_REMOVED = 100
OFFERS_IN_A_TURN = 10

# A visitor is a browser. A whole class may share one address, and a guesser may have many browsers.
RATES = {
    "visitor_rooms": "20/hour",
    "address_rooms": "60/hour",
    "visitor_codes": "20/minute",
    "address_codes": "40/minute",
    "visitor_passwords": "10/minute",
    "address_passwords": "30/minute",
    "room_passwords": "60/minute",
    "visitor_claims": "5/minute",
    "address_claims": "120/minute",
    # Each process counts these two for itself, and the rest are counted in the database.
    "chat": "5/10 seconds",
    "clicks": "200/10 seconds",
}

GRACE_SECONDS = 30  # before a bot stands in by itself, in a room that has chosen that
WAIT_SECONDS = 60  # before the others may ask for one
BRIEF_SECONDS = 20  # an absence that needs no summary
MAX_UNDONE_KICKS = 8
IDLE_CHOICES = (30, 60, 120, 300, 600)
DEFAULT_IDLE = 120
IDLE_WARNING_SECONDS = 30


def rates_in_force() -> dict[str, "RateLimitItem"]:
    """RATES, with those that the host has set. Raises ValueError."""
    from limits import parse  # noqa: PLC0415 - only a server has it

    rates = {name: parse(rate) for name, rate in RATES.items()}
    for setting in filter(str.strip, os.environ.get(LIMITS_VARIABLE, "").split(",")):
        name, _, rate = setting.partition("=")
        if (name := plain_word(name)) not in rates:
            raise ValueError(f"The limit {unknown(name, rates)}")
        try:
            rates[name] = parse(rate)
        except ValueError:
            raise ValueError(f"Write the limit as in {name}={RATES[name]}, not {rate!r}.") from None
    return rates


IDLE_AGAIN_SECONDS = 10  # at a class's table, for a pupil whose last decision timed out
