"""The game's enums. Each member equals its lower-case name, as files and programs spell it."""

from enum import StrEnum, auto


class Word(StrEnum):
    def __init_subclass__(cls) -> None:
        # As Python 3.12 does. In 3.11 each use of a member is a call, which slows simulations.
        for member in cls:
            type.__setattr__(cls, member.name, member)

    def __repr__(self) -> str:
        return repr(self.value)


class Phase(Word):
    """What the game is waiting for."""

    ROLL = auto()
    BUY = auto()
    AUCTION = auto()
    DEBT = auto()
    TRADE = auto()
    END = auto()
    OVER = auto()


class Verb(Word):
    """What an action does."""

    ROLL = auto()
    END_TURN = auto()
    PAY_BAIL = auto()
    USE_JAIL_CARD = auto()
    BUY = auto()
    AUCTION = auto()
    SKIP = auto()
    BID = auto()
    PASS = auto()
    BUILD = auto()
    SELL = auto()
    MORTGAGE = auto()
    UNMORTGAGE = auto()
    PAY_DEBT = auto()
    BANKRUPT = auto()
    OFFER = auto()
    COUNTER = auto()
    ACCEPT = auto()
    DECLINE = auto()
    CANCEL = auto()
    RESIGN = auto()
    TIME_UP = auto()
    FINISH = auto()


class Reason(Word):
    """What a payment is for."""

    SALARY = auto()
    RENT = auto()
    TAX = auto()
    BUY = auto()
    AUCTION = auto()
    BUILD = auto()
    SELL = auto()
    MORTGAGE = auto()
    UNMORTGAGE = auto()
    BAIL = auto()
    LAST_BAIL = auto()
    CARD = auto()
    REPAIRS = auto()
    BIRTHDAY = auto()
    PAY_EACH = auto()
    TRADE = auto()
    ESTATE = auto()
    INTEREST = auto()
    JACKPOT = auto()


class Stage(Word):
    """How far a trade has come."""

    OFFERED = auto()
    ACCEPTED = auto()
    DECLINED = auto()
    CANCELLED = auto()


class Cause(Word):
    """Why an event happened."""

    # A seat changes hands in a room
    LEFT = auto()
    AWAY = auto()
    BACK = auto()
    HOST = auto()
    # A landing that costs nothing
    OWN = auto()
    MORTGAGED = auto()
    OWNER_IN_JAIL = auto()
    CARD_LIMIT = auto()
    # Into jail, and out
    SPACE = auto()
    CARD = auto()
    DOUBLES = auto()
    BAIL = auto()
    LAST_BAIL = auto()
    # A bot's objection
    CASH = auto()
    GROUP = auto()
    VALUE = auto()
    # A win
    LAST = auto()
    RICHEST = auto()
    STALEMATE = auto()
