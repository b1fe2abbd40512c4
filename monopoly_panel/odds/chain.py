"""Where tokens end up in the long run: an exact Markov chain, whose steps the engine plays."""

from collections import Counter, defaultdict, deque
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from monopoly_panel.background import giving_way
from monopoly_panel.engine.actions import shared_action
from monopoly_panel.engine.board import DECKS, SIZE, Board, Card
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.cards import CARDS_PER_ROLL, STEPS, draw
from monopoly_panel.engine.rules.landing import land
from monopoly_panel.engine.rules.opening import new_state
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.dice import ROLL_CHANCES

_ENDLESS_CASH = 10**18


class Stop(NamedTuple):
    """A token's state between rolls, which is a state of the Markov chain."""

    position: int = 0
    doubles: int = 0
    in_jail: bool = False
    jail_rolls: int = 0


Chances = dict[Stop, float]


def _placed(board: Board, stop: Stop) -> State:
    state = _two_tokens(board).copy()
    token = state.players[0]
    token.position, state.doubles, token.in_jail, token.jail_rolls = stop
    token.cash, state.dice = _ENDLESS_CASH, (1, 1)
    return state


def _stop_in(state: State) -> Stop:
    token = state.players[0]
    return Stop(token.position, state.doubles * state.may_roll, token.in_jail, token.jail_rolls)


def _after_dice(board: Board, stop: Stop, stay_in_jail: bool) -> Chances:
    """Where the dice take a token. The decks are blank here, so cards do not move it."""
    ends = defaultdict[Stop, float](float)
    for dice, chance in giving_way(ROLL_CHANCES.items()):
        state = _placed(board, stop)
        state.luck.fixed_dice, match = (dice,), Match.from_state(state, state)
        if stop.in_jail and not stay_in_jail:
            match.apply(shared_action(0, Verb.PAY_BAIL))
        match.apply(shared_action(0, Verb.ROLL))
        ends[_stop_in(state)] += chance
    return ends


@lru_cache(32)
def _two_tokens(board: Board) -> State:
    return new_state(["token", "other"], board, Settings(), 0)


@lru_cache(1024)
def _after_cards(board: Board, stop: Stop, cards_left: int = CARDS_PER_ROLL) -> Chances:
    """Where the cards then take a token, with every card of a deck equally likely."""
    deck = board.spaces[stop.position].type
    if deck not in DECKS or not cards_left:
        return {stop: 1.0}
    drawn, size = Counter[tuple[Stop, bool]](), len(board.deck(deck))
    for index in giving_way(range(size)):
        state = _placed(board, stop)
        state.decks[deck] = deque([index])
        if has_moved := bool(draw(state, state.players[0], deck)):
            land(state, state.players[0], cards_left=0)
        drawn[_stop_in(state), has_moved] += 1
    ends = defaultdict[Stop, float](float)
    for (place, has_moved), count in drawn.items():
        for end, chance in _after_cards(board, place, has_moved * (cards_left - 1)).items():
            ends[end] += chance * count / size
    return ends


def _without_cards(board: Board) -> Board:
    blank = (Card("money", 0),)
    return replace(board, chance=blank, chest=blank)


@lru_cache(64)
def transitions(board: Board, stay_in_jail: bool = False) -> dict[Stop, Chances]:
    """For each stop that a token can reach, the chance of each that a roll leads to."""
    blank_board = _without_cards(board)
    found: dict[Stop, Chances] = {}
    waiting = [Stop()]
    while waiting:
        if (stop := waiting.pop()) not in found:
            ends: Chances = defaultdict(float)
            found[stop] = ends
            for landed, chance in _after_dice(blank_board, stop, stay_in_jail).items():
                for end, share in _after_cards(board, landed).items():
                    ends[end] += chance * share
            waiting += ends
    return found


@lru_cache(64)
def _stop_shares(board: Board, stay_in_jail: bool) -> Chances:
    import numpy as np  # noqa: PLC0415 - slow to import

    steps = transitions(board, stay_in_jail)
    flows = np.array([[ends.get(stop, 0) for ends in steps.values()] for stop in steps])
    # What flows into each stop is its share. Any one such equation follows from the rest, so it
    # makes way for "the shares sum to 1".
    equations = flows - np.eye(len(steps))
    equations[0] = 1
    shares = np.linalg.solve(equations, np.eye(len(steps))[0])
    return dict(zip(steps, shares.tolist(), strict=True))


@lru_cache(64)
def landing_shares(board: Board, stay_in_jail: bool = False) -> tuple[float, ...]:
    by_position = [0.0] * SIZE
    for stop, share in _stop_shares(board, stay_in_jail).items():
        by_position[stop.position] += share
    return tuple(share if share > 1e-14 else 0.0 for share in by_position)


@lru_cache(64)
def rent_shares(board: Board, stay_in_jail: bool = False) -> tuple[float, ...]:
    """The ordinary rents that each space earns in a roll, as a card with `times` brings several.

    It counts a roll's first card, and an owner with one utility.
    """
    shares = list(landing_shares(board, stay_in_jail))
    if not any(card.times for card in board.chance + board.chest):
        return tuple(shares)
    blank_board, arrivals = _without_cards(board), defaultdict[int, float](float)
    for stop, share in _stop_shares(board, stay_in_jail).items():
        for landed, chance in _after_dice(blank_board, stop, stay_in_jail).items():
            arrivals[landed.position] += share * chance
    for start, share in arrivals.items():
        deck = board.deck(kind) if (kind := board.spaces[start].type) in DECKS else ()
        for card in (card for card in deck if card.times):
            end = (start + STEPS[card.action](start, 0)) % SIZE
            usual = board.utility_multipliers[0] if card.action == "nearest_utility" else 1
            shares[end] += share / len(deck) * (card.times / (usual or card.times) - 1)
    return tuple(shares)


def study(board: Board) -> None:
    """Fill the caches that bots and the coach use. A server does this in the background."""
    landing_shares(board)
    rent_shares(board, stay_in_jail=True)
