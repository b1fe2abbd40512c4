"""What a bot would accept from a proposer who is short of cash."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from monopoly_panel.bots.appraisal import Assets
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Objection
from monopoly_panel.engine.rules.trade import check_offer
from monopoly_panel.engine.state import State
from monopoly_panel.fields import MAX_MONEY

MAX_ASSETS_ASKED = 3


def objection_to(
    state: State, offer: Action, judge: Callable[[Action], Objection | None]
) -> Objection | None:
    """The bot's objection, naming the cheapest assets to add if cash is not enough."""
    objection = judge(offer)
    if objection is None or objection.more_cash is not None:
        return objection
    options = []
    for extra in _extras(state, offer):
        doubt = judge(_with_more(offer, extra))
        if (more_cash := doubt.more_cash if doubt else 0) is not None:
            cost = more_cash + sum(state.board.spaces[at].price for at in extra)
            options.append((cost, sorted(extra), more_cash))
    if not options:
        return objection
    _, assets, more_cash = min(options)
    return Objection(objection.seat, objection.cause, more_cash, assets)


def _with_more(offer: Action, extra: Assets) -> Action:
    return replace(offer, give=replace(offer.give, assets=offer.give.assets + extra))


def _extras(state: State, offer: Action) -> Iterator[Assets]:
    """Sets of assets that the proposer could add: each one, each family, and the dearest few."""
    proposer = state.players[offer.seat]
    # Asking for the rest of the group that they are collecting would defeat the offer.
    collecting = (state.board.family[at] for at in offer.take.assets)
    free = [
        at
        for at in sorted(proposer.assets.difference(offer.give.assets, *collecting))
        if check_offer(state, proposer, _with_more(offer, (at,))) is None
    ]
    dearest = sorted(free, key=lambda at: -state.board.spaces[at].price)
    yield from {
        *((at,) for at in free),
        *(tuple(other for other in free if other in state.board.family[at]) for at in free),
        *(tuple(dearest[:count]) for count in range(2, MAX_ASSETS_ASKED + 1) if free),
    }


def offer_meeting(offer: Action, objection: Objection) -> Action | None:
    """The offer on the terms that the bot has named, if it named any."""
    if objection.more_cash is None:
        return None
    return with_more_cash(_with_more(offer, tuple(objection.more_assets)), objection.more_cash)


def with_more_cash(offer: Action, more: int) -> Action:
    """The same trade, with its proposer paying this much more."""
    paid = min(MAX_MONEY, max(-MAX_MONEY, offer.give.cash - offer.take.cash + more))
    give, take = replace(offer.give, cash=max(0, paid)), replace(offer.take, cash=max(0, -paid))
    return replace(offer, give=give, take=take)
