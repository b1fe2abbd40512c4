"""Everything that the next roll can lead to, as the engine plays it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import DECKS
from monopoly_panel.engine.events import CardDrawn
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.agenda import settle
from monopoly_panel.engine.rules.debt import most_cash
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.dice import ROLL_CHANCES

# A card that leads to a card that leads to a third is too rare to be worth the branches.
CARDS_FOLLOWED = 2


class Branch(NamedTuple):
    chance: float
    state: State


def after(state: State, *actions: Action) -> State:
    """A copy of the state in which these actions have been played."""
    match = Match.from_state(state.copy(), state)
    for action in actions:
        match.apply(action)
    return match.state


def branches(state: State, cards: int = CARDS_FOLLOWED) -> Iterator[Branch]:
    """An outcome for each roll and each card, with every card of a deck equally likely."""
    for dice, chance in ROLL_CHANCES.items():
        yield from _with_cards(state, dice, chance, [], cards)


def _with_cards(
    state: State, dice: tuple[int, int], chance: float, tops: list[CardDrawn], cards: int
) -> Iterator[Branch]:
    trial = state.copy()
    trial.luck = Luck(0, fixed_dice=(dice,))
    for deck in DECKS:
        first = [card.index for card in tops if card.deck == deck]
        trial.decks[deck] = deque([*first, *range(len(state.board.deck(deck)))])
    events = Match.from_state(trial, trial).apply(shared_action(state.turn, Verb.ROLL))
    drawn = [event for event in events if type(event) is CardDrawn]
    if len(drawn) == len(tops) or len(tops) == cards:
        yield Branch(chance, trial)
        return
    deck = drawn[len(tops)].deck
    whole = [CardDrawn(state.turn, deck, index) for index in range(len(state.board.deck(deck)))]
    left = [card for card in whole if card not in tops] or whole
    for card in left:
        yield from _with_cards(state, dice, chance / len(left), [*tops, card], cards)


@dataclass(frozen=True)
class Risk:
    """The chances of what a player's coming rolls bring, up to the end of that turn."""

    short: float = 0  # a charge above their cash
    ruin: float = 0  # one above all that they could raise


def will_roll(state: State, seat: int) -> bool:
    """Whether the game has another roll for this player."""
    has_had_turn = seat < state.turn or (seat == state.turn and not state.may_roll)
    is_out_of_turns = has_had_turn and state.round == state.last_round
    return not (is_out_of_turns or state.players[seat].bankrupt or state.winner is not None)


def risk_of(state: State, seat: int, with_doubles: bool = True) -> Risk:
    """A player's risk, assuming that nothing else changes first and that they buy nothing."""
    if not will_roll(state, seat):
        return Risk()
    ready = state.copy()
    if ready.turn != seat or not ready.may_roll:
        ready.turn, ready.may_roll, ready.doubles = seat, True, 0
    return _risk(ready, {}, with_doubles)


def _risk(state: State, known: dict[tuple[int, ...], Risk], with_doubles: bool = True) -> Risk:
    player = state.players[state.turn]
    key = player.position, player.cash, state.doubles, state.jackpot
    if key not in known:
        state.for_sale = state.auction = state.debt = state.offer = None
        state.agenda.clear()
        settle(state)
        short = ruin = 0.0
        for chance, end in branches(state):
            then = Risk()
            if end.debt and end.debt.payer == player.seat:
                then = Risk(1, end.debt.amount > most_cash(end, end.players[player.seat]))
            elif end.may_roll and with_doubles:
                then = _risk(end, known)
            short, ruin = short + chance * then.short, ruin + chance * then.ruin
        known[key] = Risk(short, ruin)
    return known[key]
