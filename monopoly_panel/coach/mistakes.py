"""Turns a game's bad decisions into its mistakes. A repeated one is a single mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from operator import itemgetter

import numpy as np

from monopoly_panel.bots.expert.bot import OFFERS, Expert
from monopoly_panel.bots.winning import played_on
from monopoly_panel.coach.decisions import Decision, is_sound
from monopoly_panel.coach.reasons import between
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.words import Verb
from monopoly_panel.messages import N_, Message
from monopoly_panel.text.actions import move_words, own_plan_words

# The least losses that count. A move that a sound player might make must lose far more, or
# half of the chance that there was.
LEAST_LOSS, LEAST_IF_SOUND = 0.015, 0.12
BLUNDER, HABIT = 0.1, 3  # a loss of this size, or one made this often, needs no rollouts
MISTAKES_EACH, TESTED_EACH = 3, 4
# Each pair of games lasts so many turns, and the estimate finishes it.
TURNS, PAIRS_AT_ONCE, MAX_PAIRS = 24, 32, 128
# Stopping early needs stronger evidence, as each interim check can be a false positive.
STANDARD_ERRORS, TO_STOP_EARLY = 2, 3
_NOT_BUILT, _NOT_OFFERED = N_("did not build"), N_("missed a trade")
_KINDS = {
    Verb.ROLL: N_("stayed locked up"),
    Verb.PAY_BAIL: N_("came out too soon"),
    Verb.USE_JAIL_CARD: N_("came out too soon"),
    Verb.BUY: N_("bought what was better left"),
    Verb.AUCTION: N_("did not buy"),
    Verb.SKIP: N_("did not buy"),
    Verb.BID: N_("bid too much"),
    Verb.PASS: N_("passed too soon"),
    Verb.BUILD: N_("built the wrong house"),
    Verb.SELL: N_("raised cash the wrong way"),
    Verb.MORTGAGE: N_("raised cash the wrong way"),
    Verb.UNMORTGAGE: N_("lifted the wrong mortgage"),
    Verb.BANKRUPT: N_("gave up too soon"),
    Verb.DECLINE: N_("declined a good offer"),
}


@dataclass(frozen=True)
class Mistake:
    """If it was repeated, all but `moves` and `rounds` are of the time that it cost most."""

    move: int  # its index in the game's history
    seat: int
    played: Action
    better: Action
    loss: float  # of winning chance, from 0 to 1
    played_chance: float
    better_chance: float
    moves: tuple[int, ...] = field(repr=False)
    rounds: tuple[int, int] = field(repr=False)  # its first and its last
    kind: Message = field(repr=False)
    played_words: Message = field(repr=False)
    better_words: Message = field(repr=False)
    reasons: list[Message] = field(repr=False)


def _kind(decision: Decision) -> str:
    verb = decision.played.action.do
    if verb == Verb.END_TURN:
        return _NOT_OFFERED if decision.better.action.do in OFFERS else _NOT_BUILT
    if decision.is_about_a_gift:
        return N_("declined a gift") if verb == Verb.DECLINE else N_("gave something away")
    return _KINDS.get(verb, N_("made a bad trade"))


def _suspects(expert: Expert, decisions: Iterable[Decision]) -> list[list[Decision]]:
    """The decisions that lose enough, with those of one kind together. The worst come first."""
    alike = defaultdict[object, list[Decision]](list)
    for one in decisions:
        if not one.loss or (one.loss < LEAST_LOSS and not one.is_about_a_gift):
            continue
        is_large = one.loss >= min(LEAST_IF_SOUND, one.played.chance)
        if one.is_about_a_gift or is_large or not is_sound(expert, one):
            # Trades in different streets are different stories.
            trade = one.played.action if one.played.action.do in OFFERS else one.state.offer
            streets = trade and frozenset((*trade.give.assets, *trade.take.assets))
            alike[one.seat, _kind(one), streets].append(one)
    groups = [sorted(group, key=lambda one: -one.loss) for group in alike.values()]
    return sorted(groups, key=lambda group: -group[0].loss)


def is_fine_point(expert: Expert, group: Sequence[Decision]) -> bool:
    """Whether a sound player might have made it. So might they overlook a trade, once or twice."""
    if group[0].is_about_a_gift:
        return False
    unsound = sum(not is_sound(expert, one) for one in group)
    return unsound < (HABIT if _kind(group[0]) == _NOT_OFFERED else 1)


def mistakes_in(expert: Expert, decisions: Iterable[Decision]) -> Iterator[Mistake | None]:
    """It gives None for each that rollouts clear, so that its progress can be shown.

    Fine points only fill up a player's list, or they would hide the blunders that anyone can avoid.
    """
    groups = _suspects(expert, decisions)
    ranked = sorted(((is_fine_point(expert, group), group) for group in groups), key=itemgetter(0))
    listed, tested = Counter[int](), Counter[int]()
    for is_fine, group in ranked:
        worst = group[0]
        if is_fine and listed[worst.seat] >= MISTAKES_EACH:
            continue
        is_large = worst.loss >= BLUNDER or len(group) >= HABIT
        if is_fine or not (is_large or worst.is_about_a_gift):
            tested[worst.seat] += 1
            if tested[worst.seat] > TESTED_EACH or not is_confirmed(worst):
                yield None
                continue
        listed[worst.seat] += 1
        yield _mistake_of(group)


def is_confirmed(found: Decision) -> bool:
    """Whether rollouts with shared dice show that the difference is more than luck."""
    gaps = np.empty(0)
    for first in range(0, MAX_PAIRS, PAIRS_AT_ONCE):
        seeds = range(first, first + PAIRS_AT_ONCE)
        good, bad = (
            played_on(found.state, found.memory, seeds, TURNS, option.actions)
            for option in (found.better, found.played)
        )
        gaps = np.append(gaps, (good - bad)[:, found.seat])
        loss, error = float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(len(gaps))
        if loss + error < found.loss / 3 or loss > TO_STOP_EARLY * error:
            break
    return loss > max(found.loss / 3, STANDARD_ERRORS * error)


def _mistake_of(group: Sequence[Decision]) -> Mistake:
    worst, rounds = group[0], [one.state.round for one in group]
    played, better = worst.played, worst.better
    return Mistake(
        move=worst.move,
        seat=worst.seat,
        played=played.action,
        better=better.action,
        loss=worst.loss,
        played_chance=played.chance,
        better_chance=better.chance,
        moves=tuple(sorted(one.move for one in group)),
        rounds=(min(rounds), max(rounds)),
        kind=Message(_kind(worst)),
        played_words=move_words(worst.state, played.action),
        better_words=own_plan_words(worst.state, better.actions),
        reasons=between(better.plan, played.plan),
    )
