"""Converts a State and its bots' memory to and from plain data, without board or settings."""

from collections import deque
from dataclasses import asdict
from typing import Any

from monopoly_panel.bots.trade.memory import Memory
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import DECKS, SIZE, Board
from monopoly_panel.engine.events import Payment
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.ending import MARKS_KEPT
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.snapshot import asset_rows, player_rows
from monopoly_panel.engine.state import Auction, BankAuction, LeaveJail, State, Task
from monopoly_panel.engine.words import Reason, Verb
from monopoly_panel.fields import Field
from monopoly_panel.formats import position
from monopoly_panel.formats.scenario import read_action
from monopoly_panel.messages import Message

_COUNTS = ("jackpot", "doubles", "turns", "round", "last_round", "moves")
_KEYS = (
    *("players", "assets", "luck", "decks", "turn", "may_roll", "dice", "winner", *_COUNTS),
    *("last_offer_turn", "for_sale", "auction", "debt", "offer", "agenda", "declined"),
    "cash_marks",
)
# The charges that can become a debt, with the figures that explain each.
_CHARGES = {
    Reason.RENT: ("base", "times", "count"),
    Reason.REPAIRS: ("houses", "hotels", "house", "hotel"),
    **dict.fromkeys((Reason.TAX, Reason.CARD, Reason.LAST_BAIL, Reason.INTEREST), ()),
    **dict.fromkeys((Reason.BIRTHDAY, Reason.PAY_EACH), ()),
}


def state_to_dict(state: State, memory: Memory) -> dict[str, Any]:
    luck, auction = state.luck, state.auction
    return {
        "players": player_rows(state),
        "assets": asset_rows(state),
        "luck": {
            "seed": luck.seed,
            "rolls": luck.rolls,
            "auctions": luck.auctions,
            "dice": [list(pair) for pair in luck.fixed_dice],
            "openings": list(luck.fixed_openings),
        },
        "decks": {name: list(deck) for name, deck in state.decks.items()},
        **{
            key: getattr(state, key) for key in ("turn", "may_roll", "winner", "for_sale", *_COUNTS)
        },
        "cash_marks": [list(mark) for mark in state.cash_marks],
        "last_offer_turn": memory.last_offer_turn,
        "dice": state.dice and list(state.dice),
        "auction": auction and asdict(auction) | {"bidders": list(auction.bidders)},
        "debt": state.debt and asdict(state.debt),
        "offer": state.offer and state.offer.to_dict(),
        "agenda": [_task_to_dict(task) for task in state.agenda],
        "declined": [[offer.to_dict(), turns] for offer, turns in memory.declined.items()],
    }


def _task_to_dict(task: Task) -> dict[str, Any]:
    if isinstance(task, Payment):
        return {"charge": asdict(task)}
    return {"leave_jail": task.seat} if isinstance(task, LeaveJail) else {"auction": task.position}


def read_state(field: Field, board: Board, settings: Settings) -> tuple[State, Memory]:
    keys = field.record(_KEYS)
    players = position.read_players(keys["players"], board, board.start_money)
    state = State(
        board, settings, players, _read_luck(keys["luck"]), _read_decks(keys["decks"], board)
    )
    position.place_assets(keys["assets"], state)
    for name in _COUNTS:
        setattr(state, name, keys[name].whole(0, position.MAX_CASH))
    state.cash_marks = tuple(
        tuple(cash.whole(0, position.MAX_CASH) for cash in mark.items(len(players), len(players)))
        for mark in keys["cash_marks"].otherwise([]).items(0, MARKS_KEPT)
    )
    state.turn = keys["turn"].whole(0, len(players) - 1)
    state.may_roll = keys["may_roll"].flag()
    state.dice = position.read_roll(keys["dice"]) if keys["dice"].given else None
    if keys["winner"].given:
        state.winner = position.read_seat(keys["winner"], state)
    elif not state.seats_from(0)[1:]:
        keys["players"].fail(Message("At least two players must still be in the game."))
    _read_decision(keys, state)
    for item in keys["agenda"].items(0, 2 * SIZE):
        state.agenda.append(_read_task(item, state))
    settle(state)
    refusals = (item.items(2, 2) for item in keys["declined"].items())
    declined = {_read_offer(offer): turn.whole() for offer, turn in refusals}
    return state, Memory(keys["last_offer_turn"].whole(0, position.MAX_CASH), declined)


def _read_luck(field: Field) -> Luck:
    keys = field.record(("seed", "rolls", "auctions", "dice", "openings"))
    return Luck(
        position.read_seed(keys["seed"]),
        keys["rolls"].whole(),
        keys["auctions"].whole(),
        position.read_dice(keys["dice"]),
        position.read_openings(keys["openings"]),
    )


def _read_decks(field: Field, board: Board) -> dict[str, deque[int]]:
    decks = {}
    for name, deck in field.record(DECKS).items():
        decks[name] = deque(item.whole() for item in deck.items())
        if sorted(decks[name]) != list(range(len(board.deck(name)))):
            deck.fail(Message("The deck must hold each of the board's cards once."))
    return decks


def _read_decision(keys: dict[str, Field], state: State) -> None:
    given = [keys[name] for name in ("winner", "for_sale", "auction", "debt", "offer")]
    if state.settings.trade_in_debt and keys["debt"].given:
        given.pop()
    for extra in [field for field in given if field.given][1:]:
        extra.fail(Message("Only one decision can be open at a time."))
    if keys["for_sale"].given:
        buyer = state.players[position.read_seat(keys["turn"], state)]
        keys["for_sale"].whole(buyer.position, buyer.position)
        state.for_sale = _read_unowned(keys["for_sale"], state)
    if keys["auction"].given:
        state.auction = _read_auction(keys["auction"], state)
    if keys["debt"].given:
        state.debt = _read_charge(keys["debt"], state)
    if keys["offer"].given:
        state.offer = _read_offer(keys["offer"])
        # Only its shape: the rules judge it again when it is accepted, and may have changed.
        offer, part = state.offer, keys["offer"].child
        if position.read_seat(part("seat", offer.seat), state) == position.read_seat(
            part("to", offer.to), state
        ):
            keys["offer"].fail(Message("A trade needs another player."))
        for asset in offer.give.assets + offer.take.assets:
            position.read_asset(part("assets", asset), state)


def _read_offer(field: Field) -> Action:
    offer = read_action(field)
    field.child("do", offer.do).choice([Verb.OFFER])
    return offer


def _read_unowned(field: Field, state: State) -> int:
    asset = position.read_asset(field, state)
    queued = BankAuction(asset) in state.agenda or (
        state.auction and state.auction.position == asset
    )
    if state.owners[asset] is not None or queued or state.for_sale == asset:
        field.fail(Message("{place} is not for sale.", place=state.board.spaces[asset]))
    return asset


def _read_auction(field: Field, state: State) -> Auction:
    keys = field.record(("position", "opening", "price", "bidders", "leader"))
    bidders = tuple(position.read_seat(item, state) for item in keys["bidders"].items(1))
    leader = keys["leader"].whole_or_none()
    if len(set(bidders)) < len(bidders) or leader not in (None, *bidders[1:][-1:]):
        keys["bidders"].fail(Message("The bidders must differ, and the high bidder comes last."))
    most = position.MAX_CASH if leader is None else state.players[leader].cash
    asset = _read_unowned(keys["position"], state)
    return Auction(asset, keys["opening"].whole(), keys["price"].whole(0, most), bidders, leader)


def _read_charge(field: Field, state: State) -> Payment:
    keys = field.record(("payer", "payee", "amount", "reason", "position", "figures"))
    reason = keys["reason"].choice(_CHARGES)
    if reason == Reason.INTEREST:
        dues = keys["figures"].entries()
        figures = {str(position.read_asset(key, state)): due.whole() for key, due in dues}
    else:
        named = keys["figures"].record((*_CHARGES[reason], "by_card"))
        figures = {
            key: figure.whole() for key, figure in named.items() if figure.given or key != "by_card"
        }
    place = keys["position"].whole(0, SIZE - 1) if reason == Reason.TAX else None
    payer = position.read_seat(keys["payer"], state)
    payee = (
        position.read_seat(keys["payee"], state)
        if reason in (Reason.RENT, Reason.BIRTHDAY, Reason.PAY_EACH)
        else None
    )
    if payer == payee:
        keys["payee"].fail(Message("A player cannot owe themselves."))
    if reason == Reason.RENT:
        place = position.read_asset(keys["position"], state)
    return Payment(payer, payee, keys["amount"].whole(), reason, place, figures)


def _read_task(field: Field, state: State) -> Task:
    keys = field.record(("charge", "leave_jail", "auction"))
    if keys["auction"].given:
        return BankAuction(_read_unowned(keys["auction"], state))
    if keys["leave_jail"].given:
        player = state.players[position.read_seat(keys["leave_jail"], state)]
        if not (player.in_jail and state.dice and player.seat == state.turn):
            keys["leave_jail"].fail(Message("{player} is not in jail.", player=player.name))
        return LeaveJail(player.seat)
    return _read_charge(keys["charge"], state)
