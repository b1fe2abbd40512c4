"""How the normal bot prices a trade."""

from functools import lru_cache

from monopoly_panel.bots.appraisal import Appraisal, Assets, Deeds
from monopoly_panel.engine.actions import Action, Bundle
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb

# Parting with an asset takes this much above its face value.
MARKUP = 0.2
# A rival has to pay this share of what a trade adds to their groups.
RIVALRY = 0.65
_bundle = lru_cache(2048)(Bundle)


def asking_price(
    values: Appraisal,
    state: State,
    player: Player,
    rival: Player,
    gets: Assets,
    gives: Assets,
    rivalry: float = RIVALRY,
) -> int:
    """The least cash for which `player` swaps these assets. Below zero, they would pay."""
    return _asking_price(values, player.assets, rival.assets, state.mortgaged, gets, gives, rivalry)


@lru_cache(4096)  # the same swaps are priced turn after turn
def _asking_price(
    values: Appraisal,
    own: Deeds,
    theirs: Deeds,
    mortgaged: Deeds,
    gets: Assets,
    gives: Assets,
    rivalry: float,
) -> int:
    given = values.face_value(gives, mortgaged) - values.face_value(gets, mortgaged)
    own_gain = values.bonus_change(own, gets, gives)
    return price_of(given, own_gain, values.bonus_change(theirs, gives, gets), rivalry)


def price_of(given: int, own_gain: int, rival_gain: int, rivalry: float = RIVALRY) -> int:
    """A trade's price, from the net face value given up and the change in each side's bonus."""
    markup = MARKUP * given if given > 0 else 0
    envy = rivalry * rival_gain if rival_gain > 0 else 0
    return given + int(markup + envy) - own_gain


def offer_of(player: Player, rival: Player, give: Assets, take: Assets, cash: int) -> Action:
    """An offer in which `player` pays `cash`, or asks for it if it is below zero."""
    paid, asked = _bundle(max(0, cash), give), _bundle(max(0, -cash), take)
    return Action(player.seat, Verb.OFFER, to=rival.seat, give=paid, take=asked)


def round_up(state: State, amount: float) -> int:
    """Round up to a sum that a person would name: tens on Classic, hundreds on Dhaka."""
    unit: int = 10 ** max(0, len(str(state.board.start_money)) - 3)
    return int(-(-amount // unit) * unit)
