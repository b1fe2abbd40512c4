"""The expert's plans for a purchase or an auction, assuming that rivals bid competitively."""

from collections.abc import Iterator
from dataclasses import replace

from monopoly_panel.bots.expert.estate import paying
from monopoly_panel.bots.expert.options import MovePlan, is_near_the_limit
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import MAX_RAISES
from monopoly_panel.bots.winning import normal_bot
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.luck import MAX_OPENING
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.auction import bid_steps, most_to_bid
from monopoly_panel.engine.state import Auction, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.rolls import Branch, after

FOLLOWS = 0.85  # the chance that a rival bids on where a sound player would


def _sold(state: State, position: int, seat: int | None, price: int) -> State:
    end = state.copy()
    end.for_sale = end.auction = None
    # A bankrupt's other assets are left unsold, as they are whatever happens to this one.
    end.agenda.clear()
    if seat is not None:
        end.set_owner([position], seat)
        end.players[seat].cash = max(0, end.players[seat].cash - price)
    settle(end)
    return end


def _limits(bot: Hard, state: State, seat: int, auction: Auction) -> list[tuple[int, int]]:
    """The highest bid and the seat of each other bidder, highest first."""
    limits = []
    for rival in (state.players[bidder] for bidder in auction.bidders if bidder != seat):
        strategies = (bot, normal_bot(state.board))
        keenest = max(
            strategy.highest_bid(state, rival, auction.position) for strategy in strategies
        )
        limit = min(keenest, most_to_bid(state, rival))
        limits.append(
            (max(limit, auction.price) if rival.seat == auction.leader else limit, rival.seat)
        )
    return sorted(limits, reverse=True)


def _left_to_rivals(state: State, auction: Auction, limits: list[tuple[int, int]]) -> State:
    least = auction.price + bid_steps(state.board, state.settings)[0]
    keen = [(limit, seat) for limit, seat in limits if limit >= least or seat == auction.leader]
    if not keen:
        return _sold(state, auction.position, None, 0)
    buyer = keen[0][1]
    price = max(
        [auction.price if buyer == auction.leader else least, *(limit for limit, _ in keen[1:])]
    )
    return _sold(state, auction.position, buyer, price)


def _keenest(state: State, seat: int, auction: Auction) -> tuple[int, int]:
    """The highest bid that any rival would make if it were a normal bot, and its seat."""
    sound, rivals = (
        normal_bot(state.board),
        (bidder for bidder in auction.bidders if bidder != seat),
    )
    limits = (
        (sound.highest_bid(state, state.players[rival], auction.position), rival)
        for rival in rivals
    )
    return max(limits, default=(0, seat))


def _run_up(state: State, move: Action, auction: Auction, bid: int) -> Iterator[MovePlan]:
    """Plans that bid only to make a rival pay more. Overpaying counts only near the end."""
    limit, rival = _keenest(state, move.seat, auction)
    reply = bid + bid_steps(state.board, state.settings)[0]
    if auction.price < bid <= state.players[move.seat].cash and reply <= limit:
        outbid = _sold(state, auction.position, rival, reply)
        won = _sold(state, auction.position, move.seat, bid)
        yield MovePlan((move,), outbid, [Branch(FOLLOWS, outbid), Branch(1 - FOLLOWS, won)], False)


def purchases(bot: Hard, state: State, seat: int) -> Iterator[MovePlan]:
    position = state.players[seat].position
    price = state.board.spaces[position].price
    buy, sell, skip = (shared_action(seat, verb) for verb in (Verb.BUY, Verb.AUCTION, Verb.SKIP))
    if funded := paying(state, seat, price):
        yield MovePlan((*funded.actions, buy), after(funded.end, buy))
    if not refusal(state, skip):
        yield MovePlan((skip,), after(state, skip))
    if not refusal(state, sell):
        opening = price * MAX_OPENING // 100
        auction = Auction(position, opening, opening, tuple(state.seats_from(seat)))
        limits = _limits(bot, state, seat, auction)
        yield MovePlan((sell,), _left_to_rivals(state, auction, limits), is_sure=False)
        step, cash = bid_steps(state.board, state.settings)[0], state.players[seat].cash
        if (enough := max(opening, limits[0][0]) + step) <= cash:
            yield MovePlan((sell,), _sold(state, position, seat, enough), is_sure=False)
        if is_near_the_limit(state):
            # On average, the turns and the steps stop the bidding a step short of their limit.
            last_bid = min(cash, _keenest(state, seat, auction)[0] - 2 * step)
            yield from _run_up(state, sell, auction, last_bid)


def bids(bot: Hard, state: State, seat: int, step: int) -> Iterator[MovePlan]:
    """Plans for passing, for winning with this raise, and for being outbid after it."""
    auction = state.auction
    assert auction
    limits = _limits(bot, state, seat, auction)
    yield MovePlan(
        (shared_action(seat, Verb.PASS),), _left_to_rivals(state, auction, limits), is_sure=False
    )
    price = auction.price + step
    is_possible = price <= state.players[seat].cash or state.settings.mortgage_in_auction
    ceiling = auction.opening + MAX_RAISES * bid_steps(state.board, state.settings)[-1]
    if is_possible and price <= ceiling and (funded := paying(state, seat, price)):
        bid = Action(seat, Verb.BID, step=step)
        yield MovePlan(
            (*funded.actions, bid), _sold(funded.end, auction.position, seat, price), is_sure=False
        )
        if is_near_the_limit(state):
            yield from _run_up(state, bid, auction, price)


def at_price(bot: Hard, state: State, seat: int, price: int) -> tuple[MovePlan, MovePlan] | None:
    """Winning the open auction at this price, and passing instead. None if it cannot be paid."""
    auction, step = state.auction, bid_steps(state.board, state.settings)[0]
    assert auction
    is_possible = price <= state.players[seat].cash or state.settings.mortgage_in_auction
    if not (is_possible and (funded := paying(state, seat, price))):
        return None
    limits, actions = _limits(bot, state, seat, auction), (shared_action(seat, Verb.PASS),)
    # To come to that price, the keenest rival must have bid just below it, and could afford to.
    if limits and auction.price < price - step <= most_to_bid(state, state.players[limits[0][1]]):
        auction = replace(auction, price=price - step, leader=limits[0][1])
    won = _sold(funded.end, auction.position, seat, price)
    lost = _left_to_rivals(state, auction, limits)
    return MovePlan(actions, won, is_sure=False), MovePlan(actions, lost, is_sure=False)
