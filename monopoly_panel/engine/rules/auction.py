"""Auctions."""

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import ASSETS, Board
from monopoly_panel.engine.events import (
    AuctionOpened,
    AuctionRestarted,
    Bid,
    Passed,
    Payment,
    Unsold,
)
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.rules.money import lacks_cash, transfer
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import Auction, Player, State
from monopoly_panel.engine.words import Reason
from monopoly_panel.messages import Message

BID_STEPS = (100, 200, 500, 1000)


def bid_steps(board: Board, settings: Settings) -> tuple[int, ...]:
    """The raises on offer: fixed, or scaled so the least is about 5% of the average price."""
    if not settings.scaled_bids:
        return BID_STEPS
    twentieth = sum(board.spaces[position].price for position in ASSETS) // (20 * len(ASSETS))
    least = max(1, round(twentieth, 1 - len(str(twentieth))))
    return tuple(least * step // BID_STEPS[0] for step in BID_STEPS)


def least_step(board: Board, settings: Settings) -> int:
    return 1 if settings.free_bids else bid_steps(board, settings)[0]


def listed_steps(board: Board, settings: Settings) -> list[int]:
    """The raises that a list of legal moves shows: the usual ones, and the least."""
    return sorted({least_step(board, settings), *bid_steps(board, settings)})


def least_bid(state: State) -> int:
    """The lowest legal next price in the open auction."""
    assert state.auction
    return state.auction.price + least_step(state.board, state.settings)


def open_auction(state: State, position: int, first_seat: int) -> None:
    """Open an auction among all players, at 60 to 80 percent of the price, rounded down."""
    percent = state.luck.opening()
    opening = state.board.spaces[position].price * percent // 100
    state.auction = Auction(position, opening, opening, tuple(state.seats_from(first_seat)))
    state.events.append(AuctionOpened(position, percent, opening))


def check_bid(state: State, player: Player, action: Action) -> Message | None:
    assert state.auction
    steps = bid_steps(state.board, state.settings)
    if state.settings.free_bids:
        if not action.step:
            return Message("A bid must raise the price.")
    elif action.step not in steps:
        sums = dict(zip("abcd", map(state.board.money, steps), strict=True))
        return Message("A bid raises the price by {a}, {b}, {c} or {d}.", **sums)
    return lacks_cash(state, player, state.auction.price + action.step)


def most_to_bid(state: State, player: Player) -> int:
    """A player's cash, plus whatever the rules let them raise during an auction."""
    return most_cash(state, player) if state.settings.mortgage_in_auction else player.cash


def can_bid(state: State, player: Player) -> bool:
    return most_to_bid(state, player) >= least_bid(state)


def bid(state: State, player: Player, action: Action) -> None:
    auction = state.auction
    assert auction
    auction.price += action.step
    auction.leader = player.seat
    auction.bidders = (*auction.bidders[1:], player.seat)
    state.events.append(Bid(player.seat, auction.position, action.step, auction.price))
    _close_if_decided(state, auction)


def withdraw(state: State, player: Player, _action: Action | None = None) -> None:
    """A pass is final. If the high bidder leaves the game, the price falls back to the opening."""
    auction = state.auction
    assert auction
    auction.bidders = tuple(seat for seat in auction.bidders if seat != player.seat)
    state.events.append(Passed(player.seat, auction.position))
    if auction.leader == player.seat:
        auction.leader, auction.price = None, auction.opening
        state.events.append(AuctionRestarted(auction.position, auction.opening))
    _close_if_decided(state, auction)


def _close_if_decided(state: State, auction: Auction) -> None:
    """Close the auction once everyone but the high bidder has passed, or everyone has."""
    if not auction.bidders:
        state.auction = None
        state.events.append(Unsold(auction.position))
    elif auction.bidders == (auction.leader,):
        state.auction = None
        state.set_owner([auction.position], auction.leader)
        transfer(
            state, Payment(auction.leader, None, auction.price, Reason.AUCTION, auction.position)
        )
