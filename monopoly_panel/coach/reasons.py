"""In plain figures, what one move leaves a player with that another does not."""

from collections.abc import Iterator
from fractions import Fraction

from monopoly_panel.bots.expert.options import Option
from monopoly_panel.engine.rules.ending import net_worth
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.messages import N_, Measure, Message
from monopoly_panel.odds.rolls import risk_of

LEAST_RISK_NAMED = 0.02
# By whether the group is the player's own, and how many of its streets are lacking.
_GROUP_WORDS = {
    (True, 0): N_("This way you hold the whole group of {place}."),
    (True, 1): N_("This way you lack only one street in the group of {place}."),
    (False, 0): N_("The other way, {player} holds the whole group of {place}."),
    (False, 1): N_("The other way, {player} lacks only one street in the group of {place}."),
}


def percent(chance: float) -> Measure:
    """Round to a tenth of a percent, but never round a positive chance down to zero."""
    return Measure(Fraction(max(chance > 0, round(1000 * chance)), 1000), is_chance=True)


def between(better: Option, worse: Option) -> list[Message]:
    """The reasons to prefer the better plan. The price in a future auction is a guess."""
    is_priced = Verb.AUCTION not in (better.action.do, worse.action.do)
    return in_favour(better.action.seat, better.end, worse.end, is_priced)


def in_favour(seat: int, better: State, worse: State, with_money: bool = True) -> list[Message]:
    """The differences that favour the better position."""
    reasons = [*_groups(seat, better, worse), *_rents(seat, better, worse)]
    safer, riskier = (risk_of(state, seat, with_doubles=False).short for state in (better, worse))
    if riskier - safer >= LEAST_RISK_NAMED:
        reasons.append(
            Message(
                "The other way, your next roll costs more than your cash {high} of the time,"
                " against {low}.",
                high=percent(riskier),
                low=percent(safer),
            )
        )
    return [*_money(seat, better, worse)] if with_money and not reasons else reasons


def _groups(seat: int, better: State, worse: State) -> Iterator[Message]:
    """The whole groups that only one of the two positions has, or else the nearly whole ones."""
    found: dict[int, list[Message]] = {0: [], 1: []}
    for good, bad in zip(better.players, worse.players, strict=True):
        more, less = (good, bad) if good.seat == seat else (bad, good)
        for group in better.board.groups:
            lacking = len(group - more.assets)
            if lacking < len(group - less.assets) and lacking <= (len(group) > 2):
                place = better.board.spaces[max(group)]
                words = _GROUP_WORDS[good.seat == seat, lacking]
                found[lacking].append(Message(words, player=bad.name, place=place))
    yield from found[0] or found[1]


def _rents(seat: int, better: State, worse: State) -> Iterator[Message]:
    high, low = (
        sum(rent_now(state, at) for at in state.players[seat].assets) for state in (better, worse)
    )
    if high > low:
        yield Message(
            "This way your rents add up to {high}, against {low}.",
            high=better.board.money(high),
            low=better.board.money(low),
        )


def _money(seat: int, better: State, worse: State) -> Iterator[Message]:
    good, bad, money = better.players[seat], worse.players[seat], better.board.money
    if (richer := net_worth(better, good) - net_worth(worse, bad)) > 0:
        yield Message("This way your net worth is {amount} higher.", amount=money(richer))
    elif good.cash > bad.cash:
        yield Message(
            "This way you keep {amount} more in cash.", amount=money(good.cash - bad.cash)
        )
