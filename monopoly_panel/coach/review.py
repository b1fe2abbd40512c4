"""Reviews a game step by step, so that its progress can be shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

import numpy as np

from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.winning import chances_in
from monopoly_panel.coach.chances import in_hindsight
from monopoly_panel.coach.decisions import Decision, weighed
from monopoly_panel.coach.mistakes import (
    Mistake,
    mistakes_in,
)
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import Timeline
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.rolls import branches
from monopoly_panel.odds.winning.estimate import Chances
from monopoly_panel.seats import Seat
from monopoly_panel.text.actions import move_words

MAX_MOVES = 20_000
MOVES_AT_ONCE = 24
# Testing the suspects takes about as long as going through this many moves.
TESTING = 200
ROLLS_NAMED, LEAST_NAMED = 3, 0.02
_FEATS = (Verb.BUY, Verb.BID, Verb.BUILD, Verb.ACCEPT, Verb.OFFER, Verb.COUNTER, Verb.AUCTION)


@dataclass(frozen=True)
class GoodMove:
    move: int
    seat: int
    played: Action
    gain: float  # of winning chance, over the next best choice
    round: int = field(repr=False)
    words: Message = field(repr=False)


@dataclass(frozen=True)
class Roll:
    move: int
    seat: int
    dice: tuple[int, int]
    position: int  # where it ended
    luck: float  # the winning chance that it gave the roller, or took
    round: int = field(repr=False)


@dataclass(frozen=True)
class Review:
    chances: list[list[float]]  # for each position from the first, and each seat
    mistakes: list[Mistake]  # the worst first
    luck: list[float]  # for each seat, the winning chance that dice and cards gave or took
    rounds: list[int]  # of each position
    best_moves: list[GoodMove]  # at most one for each seat
    rolls: list[Roll]  # those that changed most, in the order of play
    accuracy: list[float | None]  # for each seat; None if it had nothing to decide

    def first_look(self, seats: Sequence[Seat]) -> int:
        """The move to open the review at: a human's worst mistake, a bot's, or else the end."""
        worst = min(
            self.mistakes, key=lambda mistake: seats[mistake.seat].bot is not None, default=None
        )
        return worst.move if worst else len(self.chances) - 1


class Reviewer:
    def __init__(self, game: Game) -> None:
        if len(game.history) > MAX_MOVES:
            raise RefusalError(
                Message("A game of over {count} moves is too long to review.", count=MAX_MOVES)
            )
        self.game = game.copy()
        self._review: Review | None = None
        self._work = self._steps()

    def advance(self) -> float:
        """Do one slice of the work, and return the fraction done. It is 1 only at the end."""
        return next(self._work, 1.0)

    @property
    def review(self) -> Review:
        """Finish the remaining work, and return the review."""
        for _ in self._work:
            pass
        if self._review is None:
            raise RefusalError(
                Message("This game's moves do not lead to its position, so it cannot be reviewed.")
            )
        return self._review

    def _steps(self) -> Iterator[float]:
        history = self.game.history
        if Timeline(self.game).first_move:
            return
        game, expert, whole = self.game.rewound(0), Expert(self.game.board), len(history) + TESTING
        state = in_hindsight(self.game, game.state.copy())
        chances, rounds = [*chances_in([state])], [state.round]
        luck, decisions, rolls = np.zeros(len(game.players)), list[Decision](), list[Roll]()
        for first in range(0, len(history), MOVES_AT_ONCE):
            states, due = [], {}
            for move, action in enumerate(history[first : first + MOVES_AT_ONCE], first):
                if found := weighed(expert, move, state, game.memory, history[move : move + 2]):
                    decisions.append(found)
                if action.do == Verb.ROLL:
                    due[move] = _on_average(state)
                game.apply(action)
                states.append(state := in_hindsight(self.game, game.state.copy()))
            chances += [*chances_in(states)]
            rounds += [state.round for state in states]
            for move, average in due.items():
                end, seat = states[move - first], history[move].seat
                luck += (change := chances[move + 1] - average)
                where = end.players[seat].position
                rolls.append(
                    Roll(move, seat, end.dice or (0, 0), where, float(change[seat]), end.round)
                )
            yield first / whole
        mistakes = []
        for count, mistake in enumerate(mistakes_in(expert, decisions)):
            mistakes += [mistake] if mistake else []
            yield (len(history) + TESTING * count / (count + len(luck))) / whole
        mistakes.sort(key=lambda mistake: -mistake.loss)
        telling = nlargest(ROLLS_NAMED, rolls, lambda roll: abs(roll.luck))
        by_seat = [[one for one in decisions if one.seat == seat] for seat in range(len(luck))]
        self._review = Review(
            [row.tolist() for row in chances],
            mistakes,
            luck.tolist(),
            rounds,
            [*filter(None, map(_best_move, by_seat))],
            sorted(
                (roll for roll in telling if abs(roll.luck) >= LEAST_NAMED),
                key=lambda roll: roll.move,
            ),
            [*map(_accuracy, by_seat)],
        )


def _best_move(decisions: list[Decision]) -> GoodMove | None:
    """Declining a bad offer, or stopping at a cheap bid, is no feat."""
    active = (
        one
        for one in decisions
        if one.played.action.do in _FEATS
        and not (one.is_about_a_gift or (one.state.offer and not one.state.offer.take))
    )
    best = max(active, key=lambda one: one.lead, default=None)
    if best is None or best.lead < LEAST_NAMED:
        return None
    action = best.played.action
    return GoodMove(
        best.move, best.seat, action, best.lead, best.state.round, move_words(best.state, action)
    )


def _accuracy(decisions: list[Decision]) -> float | None:
    """The share of the winning chance at stake that a player's decisions kept.

    The houses of one turn, or the bids in one auction, are one decision.
    """
    stakes, losses = defaultdict[object, float](float), defaultdict[object, float](float)
    for one in decisions:
        key = one.state.turns, one.state.phase
        stakes[key] = max(stakes[key], one.stakes)
        losses[key] += one.loss
    lost = sum(min(stake, losses[key]) for key, stake in stakes.items())
    return 1 - lost / total if (total := sum(stakes.values())) > LEAST_NAMED else None


def _on_average(state: State) -> Chances:
    """The chances after a roll, over every throw and every card."""
    shares, ends = zip(*branches(state), strict=True)
    average: Chances = np.array(shares) @ chances_in(ends)
    return average
