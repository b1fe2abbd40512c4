"""A lesson, played through once on a board so that every step is known to work."""

from dataclasses import dataclass

from monopoly_panel.engine.actions import TABLES_OWN, Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Verb
from monopoly_panel.lessons.answers import Answer
from monopoly_panel.lessons.figures import Figures

LEARNER = 0


@dataclass(frozen=True)
class Step:
    """One step of a lesson. Formulas in its texts are filled in only after translation."""

    start: State
    moves: tuple[Action, ...]
    before: Figures
    afterwards: Figures
    text: str
    after: str
    spotlight: tuple[int, ...]
    instead: dict[Verb, str]  # for a verb that is not this step's move: why not
    question: str
    right: str
    wrong: dict[str, str]  # each wrong answer, and why it is wrong
    answer: Answer | None = None  # if it is typed, and there is then no `right`
    hints: tuple[str, ...] = ()

    @property
    def has_task(self) -> bool:
        """Whether the learner does more than read and watch."""
        return bool(self.question) or any(map(self.is_learners, self.moves))

    def is_learners(self, move: Action) -> bool:
        """Whether the learner makes this move. In a question step, all moves are automatic."""
        return (
            move.seat == LEARNER and not self.question and move.do not in (Verb.RESIGN, *TABLES_OWN)
        )


@dataclass(frozen=True)
class Lesson:
    title: str
    board: Board
    steps: tuple[Step, ...]
    about: str = ""
