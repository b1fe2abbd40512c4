"""Reviews a game step by step, so that its progress can be shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from monopoly_panel.bots.expert.bot import Expert
from monopoly_panel.bots.winning import chances_in
from monopoly_panel.coach.mistakes import Mistake, confirmed, suspect, worth_testing
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import Timeline
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import RefusalError
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.odds.rolls import branches
from monopoly_panel.odds.winning.estimate import Chances
from monopoly_panel.seats import Seat

MAX_MOVES = 20_000
MOVES_AT_ONCE = 24
# Testing the suspects takes about as long as going through this many moves.
TESTING = 400


@dataclass(frozen=True)
class Review:
    chances: list[list[float]]  # for each position from the first, and each seat
    mistakes: list[Mistake]  # the worst first
    luck: list[float]  # for each seat, the winning chance that dice and cards gave or took
    rounds: list[int]  # of each position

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
        chances, rounds = [*chances_in([game.state])], [game.state.round]
        luck, suspects = np.zeros(len(game.players)), []
        for first in range(0, len(history), MOVES_AT_ONCE):
            states, due = [], {}
            for move, action in enumerate(history[first : first + MOVES_AT_ONCE], first):
                if found := suspect(expert, game, history[move : move + 2]):
                    suspects.append(found)
                if action.do == Verb.ROLL:
                    due[move] = _on_average(game.state)
                game.apply(action)
                states.append(game.state.copy())
            chances += [*chances_in(states)]
            rounds += [state.round for state in states]
            luck += sum(chances[move + 1] - average for move, average in due.items())
            yield first / whole
        mistakes, tested = [], worth_testing(suspects)
        for count, found in enumerate(tested):
            if mistake := confirmed(found):
                mistakes.append(mistake)
            yield (len(history) + TESTING * count / len(tested)) / whole
        mistakes.sort(key=lambda mistake: -mistake.loss)
        self._review = Review([row.tolist() for row in chances], mistakes, luck.tolist(), rounds)


def _on_average(state: State) -> Chances:
    """The chances after a roll, over every throw and every card."""
    shares, ends = zip(*branches(state), strict=True)
    average: Chances = np.array(shares) @ chances_in(ends)
    return average
