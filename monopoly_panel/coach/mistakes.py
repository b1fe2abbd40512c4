"""Finds mistakes: the expert flags a move, and rollouts with shared dice confirm or clear it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from monopoly_panel.bots.expert.bot import Expert, expected
from monopoly_panel.bots.expert.options import MovePlan, Option, valued
from monopoly_panel.bots.trade.memory import Memory, RememberedMatch
from monopoly_panel.bots.winning import played_on
from monopoly_panel.coach.reasons import between
from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.messages import Message
from monopoly_panel.text.actions import move_words, plan_words

LEAST_LOSS, BLUNDER = 0.015, 0.1
MAX_SUSPECTS, MAX_OF_A_KIND = 12, 2
# Each pair of games lasts so many turns, and the estimate finishes it.
TURNS, PAIRS_AT_ONCE, MAX_PAIRS = 24, 32, 160
# Stopping early needs stronger evidence, as each interim check can be a false positive.
STANDARD_ERRORS, TO_STOP_EARLY = 3, 4
_NO_CHOICE = (Verb.PAY_DEBT, Verb.CANCEL, Verb.RESIGN, *TABLES_OWN)
_OWN_AFFAIRS = (Verb.BUILD, Verb.SELL, Verb.MORTGAGE, Verb.UNMORTGAGE)
_OFFERS = (Verb.OFFER, Verb.COUNTER)


@dataclass(frozen=True)
class Mistake:
    move: int  # its index in the game's history
    seat: int
    played: Action
    better: Action
    loss: float  # of winning chance, from 0 to 1
    round: int = field(repr=False)
    played_words: Message = field(repr=False)
    better_words: Message = field(repr=False)
    reasons: list[Message] = field(repr=False)


@dataclass(frozen=True)
class Suspect:
    move: int
    state: State
    memory: Memory
    played: Option
    better: Option

    @property
    def loss(self) -> float:
        return self.better.chance - self.played.chance


def suspect(expert: Expert, game: RememberedMatch, moves: Sequence[Action]) -> Suspect | None:
    """Flag `moves[0]`, the game's next move, if it looks worse than the expert's choice.

    `moves[1]`, if there is one, may be the answer to an offer.
    """
    state, action = game.state, moves[0]
    is_accepted = [move.do for move in moves[1:2]] == [Verb.ACCEPT]
    if (
        action.seat != state.waiting_on
        or action.do in _NO_CHOICE
        or (action.do == Verb.ROLL and not state.players[action.seat].in_jail)
        or (action.do in _OFFERS and not is_accepted)
    ):
        return None
    state = state.copy()  # the game moves on, and a plan may end where it began
    weighing = expert.weigh_without_offers(state, state.players[action.seat])
    if weighing.chosen.action == action:
        return None
    listed = (option for option in weighing.others if option.action == action)
    played = next(listed, None) or valued([_plan(expert, state, moves)])[0]
    found = Suspect(len(game.history), state, game.memory, played, weighing.chosen)
    return found if found.loss >= LEAST_LOSS else None


def _plan(expert: Expert, state: State, moves: Sequence[Action]) -> MovePlan:
    """The played move with the expert's continuation, so later moves are not blamed on it."""
    action = moves[0]
    end = expected(state, action)
    if action.do in _OFFERS:
        return MovePlan((action, moves[1]), end)
    if action.do not in _OWN_AFFAIRS or end.phase is Phase.ROLL:
        return MovePlan((action,), end)
    then = expert.weigh_without_offers(end, end.players[action.seat]).chosen
    return MovePlan((action, *then.actions), then.end)


def worth_testing(suspects: Iterable[Suspect]) -> list[Suspect]:
    """Pick suspects: each player's worst first, and only a few of the same kind."""
    kinds, ranks, ranked = Counter[tuple[int, Verb]](), Counter[int](), []
    for found in sorted(suspects, key=lambda candidate: -candidate.loss):
        seat, kind = found.played.action.seat, (found.played.action.seat, found.played.action.do)
        kinds[kind] += 1
        # A blunder is always tested, however many of its kind there are.
        if kinds[kind] <= MAX_OF_A_KIND or found.loss > BLUNDER:
            ranks[seat] += 1
            ranked.append((0 if found.loss > BLUNDER else ranks[seat], found))
    return [found for _, found in sorted(ranked, key=lambda entry: entry[0])[:MAX_SUSPECTS]]


def confirmed(found: Suspect) -> Mistake | None:
    """The mistake, if rollouts confirm it. None if the difference could be luck."""
    state, played, better = found.state, found.played, found.better
    seat, gaps = played.action.seat, np.empty(0)
    for first in range(0, MAX_PAIRS, PAIRS_AT_ONCE):
        seeds = range(first, first + PAIRS_AT_ONCE)
        good, bad = (
            played_on(state, found.memory, seeds, TURNS, option.actions)
            for option in (better, played)
        )
        gaps = np.append(gaps, (good - bad)[:, seat])
        loss, error = float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(len(gaps))
        if loss + error < LEAST_LOSS or loss > TO_STOP_EARLY * error:
            break
    if loss < max(LEAST_LOSS, STANDARD_ERRORS * error):
        return None
    return Mistake(
        move=found.move,
        seat=seat,
        played=played.action,
        better=better.action,
        # Rollouts alone can put it above the whole chance that the chart shows.
        loss=min(loss, found.loss),
        round=state.round,
        played_words=move_words(state, played.action),
        better_words=plan_words(state, better.actions),
        reasons=between(better, played),
    )
