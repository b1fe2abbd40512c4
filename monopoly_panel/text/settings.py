"""A game's settings in words."""

from monopoly_panel.engine.board import Board
from monopoly_panel.engine.settings import Settings
from monopoly_panel.messages import N_
from monopoly_panel.text.language import Language

# Each house rule that is on or off: its name, and one line of explanation.
HOUSE_RULES = {
    "even_building": (N_("Even building"), N_("build and sell evenly across a group")),
    "limited_buildings": (N_("Limited buildings"), N_("the bank has 32 houses and 12 hotels")),
    "must_auction": (N_("No skipping"), N_("with auctions on, what is not bought is auctioned")),
    "scaled_bids": (N_("Scaled bids"), N_("bid steps suit the board's prices")),
    "jackpot": (N_("Jackpot"), N_("taxes, fines and bail pile up on {parking}")),
    "double_go": (N_("Double salary"), N_("landing exactly on {go} pays twice")),
    "no_rent_in_jail": (N_("No rent {in_jail}"), N_("a jailed owner collects nothing")),
    "trade_jail_cards": (N_("Tradable jail cards"), N_("they can be part of an offer")),
    "trade_in_debt": (N_("Trading in debt"), N_("a debtor may sell to other players")),
    "mortgage_in_auction": (N_("Mortgages in an auction"), N_("a bidder may raise cash first")),
    "free_bids": (N_("Free bids"), N_("type any raise")),
    "quick_start": (N_("Quick start"), N_("everyone is dealt three assets, free")),
}
PRESET_NAMES = {
    "bangladeshi": N_("Bangladeshi"),
    "box": N_("Close to the box"),
    "full_box": N_("The whole box"),
    "quick": N_("Quick (about 30 minutes)"),
}

STANDS_IN = N_("A bot plays for anyone who is away")


def timer_words(say: Language, seconds: int) -> str:
    return say("{count} seconds", count=seconds) if seconds else say("Off")


def minutes_words(say: Language, minutes: int) -> str:
    if minutes == 1:
        return say("1 minute")
    return say("{count} minutes", count=minutes) if minutes else say("Off")


def rounds_words(say: Language, rounds: int) -> str:
    if rounds == 1:
        return say("1 round")
    if rounds == 1:
        return say("1 round")
    return say("{count} rounds", count=rounds) if rounds else say("Off")


def house_rule_words(say: Language, board: Board, name: str) -> str:
    return ": ".join(say(words, **board.names) for words in HOUSE_RULES[name])


def settings_rows(say: Language, board: Board, settings: Settings) -> list[tuple[str, str]]:
    money = board.money(settings.starting_money or board.start_money)
    rows = [
        (say("Each player starts with"), say.value(money)),
        (say("Auctions"), say("On") if settings.auctions else say("Off")),
        (say("Turn timer"), timer_words(say, settings.turn_timer)),
        *(
            (house_rule_words(say, board, name), say("On"))
            for name in HOUSE_RULES
            if getattr(settings, name)
        ),
    ]
    if settings.time_limit:
        rows.append((say("Time limit"), minutes_words(say, settings.time_limit)))
    if settings.round_limit:
        rows.append((say("Round limit"), rounds_words(say, settings.round_limit)))
    return rows
