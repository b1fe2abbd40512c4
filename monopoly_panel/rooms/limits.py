"""Every limit of online play. docs/online.md states them."""

from typing import NamedTuple

from limits import RateLimitItemPerSecond

MINUTE, HOUR, DAY = 60, 3600, 86_400


class Rate(NamedTuple):
    most: int
    seconds: int


ROOM_NAME_LENGTH = 40
PASSWORD_LENGTH = 128
CHAT_LENGTH = 300
CHAT_KEPT = 100
MAX_SPECTATORS = 20
MAX_REMOVED = 100
OFFERS_IN_A_TURN = 10

# Each process counts these two for itself, and the rest are counted in the database.
CHAT_RATE = RateLimitItemPerSecond(5, 10, namespace="chat")
INTENTION_RATE = RateLimitItemPerSecond(200, 10, namespace="clicks")
NEW_ROOM_RATE = Rate(20, HOUR)
WRONG_CODE_RATE = Rate(20, MINUTE)
GUESS_RATE_OF_CLIENT = Rate(5, MINUTE)
GUESS_RATE_OF_ROOM = Rate(30, MINUTE)

GRACE_SECONDS = 30
IDLE_CHOICES = (30, 60, 120, 300, 600)
DEFAULT_IDLE = 120
IDLE_WARNING_SECONDS = 30

# Counted from the last thing that happened in the room.
KEEP_RUNNING_GAME = 7 * DAY
KEEP_OTHER_ROOM = DAY
