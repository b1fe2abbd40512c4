"""The fixed list of moves that an agent picks from, and the action that each one stands for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from monopoly_panel.engine.actions import VERBS, Action, Bundle, shared_action
from monopoly_panel.engine.board import ASSETS, STREETS, Board
from monopoly_panel.engine.legality import RULES
from monopoly_panel.engine.rules.auction import listed_steps
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.game import Game

PLAIN = (
    *(Verb.ROLL, Verb.END_TURN, Verb.PAY_BAIL, Verb.USE_JAIL_CARD),
    *(Verb.BUY, Verb.AUCTION, Verb.SKIP, Verb.PASS),
    *(Verb.PAY_DEBT, Verb.BANKRUPT, Verb.ACCEPT, Verb.DECLINE),
)
OFFER_BUY, OFFER_SELL, OFFER_SWAP = OFFERS = ("offer_buy", "offer_sell", "offer_swap")
BUYING_PERCENTS = (100, 200)


class Move(NamedTuple):
    """A numbered move. `kind` is an action's `do`, or a kind of offer. Unused fields are 0."""

    kind: str
    position: int = 0
    step: int = 0  # of a bid
    percent: int = 0  # of the price, in an offer to buy
    rival: int = 0  # how many seats further on, in an offer to sell


def _all_moves(board: Board, settings: Settings, players: int) -> tuple[Move, ...]:
    steps = listed_steps(board, settings)
    return (
        *(Move(verb.value) for verb in PLAIN),
        *(Move(Verb.BID.value, step=step) for step in steps),
        *(Move(verb.value, at) for verb in (Verb.BUILD, Verb.SELL) for at in STREETS),
        *(Move(verb.value, at) for verb in (Verb.MORTGAGE, Verb.UNMORTGAGE) for at in ASSETS),
        *(Move(OFFER_BUY, at, percent=percent) for percent in BUYING_PERCENTS for at in ASSETS),
        *(Move(OFFER_SWAP, at) for at in STREETS),
        *(Move(OFFER_SELL, at, rival=rival) for rival in range(1, players) for at in ASSETS),
    )


class MoveList:
    def __init__(self, board: Board, settings: Settings, players: int) -> None:
        self.moves = _all_moves(board, settings, players)
        self._offers = [(at, move) for at, move in enumerate(self.moves) if move.kind in OFFERS]
        self._numbers = {
            (move.kind, move.position, move.step): at
            for at, move in enumerate(self.moves)
            if move.kind not in OFFERS
        }

    def mask(self, game: Game, seat: int) -> NDArray[np.int8]:
        """1 for each move that this seat may make now."""
        mask = np.zeros(len(self.moves), np.int8)
        if seat == game.waiting_on:
            for action in game.legal_actions():
                mask[self._numbers[action.do, action.position or 0, action.step or 0]] = 1
            if _may_offer(game):
                for number, move in self._offers:
                    offer = _offer(game.state, seat, move)
                    mask[number] = offer is not None and game.why_not(offer) is None
        return mask

    def action(self, game: Game, number: int) -> Action | None:
        """The action for a move of the seat that decides next. None for an impossible offer."""
        move, seat = self.moves[number], game.waiting_on or 0
        if move.kind in OFFERS:
            return _offer(game.state, seat, move) if _may_offer(game) else None
        return shared_action(
            seat, move.kind, **{key: getattr(move, key) for key in VERBS[Verb(move.kind)]}
        )


def _may_offer(game: Game) -> bool:
    """Allow one offer per turn, so that agents cannot haggle for ever."""
    return game.memory.last_offer_turn != game.state.turns and RULES[Verb.OFFER].is_open(game.state)


def _offer(state: State, seat: int, move: Move) -> Action | None:
    owner = state.owners[move.position]
    if owner is None or (owner == seat) != (move.kind == OFFER_SELL):
        return None
    asset, price = (move.position,), state.board.spaces[move.position].price
    if move.kind == OFFER_SELL:
        return _trade(seat, (seat + move.rival) % len(state.players), asset, (), -price)
    if move.kind == OFFER_BUY:
        return _trade(seat, owner, (), asset, price * move.percent // 100)
    if (key := _key_street(state, seat, owner, move.position)) is None:
        return None
    return _trade(seat, owner, (key,), asset, price - state.board.spaces[key].price)


def _key_street(state: State, seat: int, rival: int, wanted: int) -> int | None:
    """The seat's street that completes another group for the rival, if there is one."""
    for group in state.board.groups:
        lacking = group - state.players[rival].assets
        if len(lacking) == 1 and wanted not in group and lacking <= state.players[seat].assets:
            return min(lacking)
    return None


def _trade(seat: int, to: int, gives: tuple[int, ...], gets: tuple[int, ...], pays: int) -> Action:
    give, take = Bundle(max(0, pays), gives), Bundle(max(0, -pays), gets)
    return Action(seat, Verb.OFFER, to=to, give=give, take=take)
