"""A lesson in progress: the real table, held to one step's moves."""

import secrets
from typing import Any

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.errors import IllegalAction
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.messages import Message
from monopoly_panel.engine.opening import shuffled_decks
from monopoly_panel.game import Game
from monopoly_panel.lessons.lesson import LEARNER, Lesson, Step
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import Seat, learners_seats
from monopoly_panel.models.table import STALE, Table
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock


class LessonTable(Table):
    index = param.Integer(constant=True, doc="Which step this is, from 0.")

    def __init__(self, lesson: Lesson, clock: Clock | None = None, **params: Any) -> None:
        super().__init__(lesson.steps[0].start.copy(), list[Seat](), clock, **params)
        self.lesson = lesson
        self._next_move = Alarm(self.clock)
        self._is_watched = False
        self.go_to(0)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def held(self) -> frozenset[int]:
        return frozenset({LEARNER})

    @property
    def _upcoming(self) -> Action | None:
        rest = self.step.moves[len(self.game.history) :]
        return rest[0] if rest and not self.is_asking else None

    @property
    def expected(self) -> Action | None:
        """The move that the step waits for the learner to make."""
        move = self._upcoming
        return move if move and self.step.is_learners(move) else None

    @property
    def is_done(self) -> bool:
        return not (self.is_asking or self._upcoming or self.moving)

    def tags(self, seat: int) -> list[Message]:
        return [Message("you")] if seat == LEARNER else []

    def go_to(self, index: int) -> None:
        """Any step can be opened, as each knows the position that it starts from."""
        self.publish(index=max(0, min(index, len(self.lesson.steps) - 1)))
        self.game = self.step.start.copy()
        self.seats = learners_seats(self.game)
        self.is_asking = bool(self.step.question)
        self.wrong_answer = ""
        self.wrong_move: Action | None = None
        self._rewound([])

    def answer(self, choice: str) -> None:
        """`choice` is the step's `right`, or one of its `wrong`."""
        if self.is_asking:
            self.is_asking = choice != self.step.right
            self.wrong_answer = choice if self.is_asking else ""
            self._announce()

    def _why_wait(self) -> Message | None:
        if self.is_asking:
            return Message("First answer the question.")
        if self.is_done:
            return Message("This step is done. Go on to the next.")
        return super()._why_wait() or (None if self.expected else Message("Watch what happens."))

    def send(self, action: Action, stamp: str) -> None:
        if reason := STALE if stamp != self.stamp else self.why_not(action):
            raise IllegalAction(reason)
        if action == self.expected:
            self._play(action)
        else:
            self.wrong_move = action
            self._announce()

    def attend(self, viewer: object, is_present: bool) -> None:
        self._is_watched = is_present
        self._announce()

    def _play(self, action: Action) -> None:
        self.wrong_move = None
        self._played(self.game.apply(action))

    def _announce(self) -> None:
        self._next_move.clear()
        move = self._upcoming
        if move and not self.expected and not self.moving and self._is_watched:
            delay = pace.seconds_to_think(self.game.state, self.speed)
            self._next_move.set(delay, lambda: self._play(move))
        super()._announce()

    def play_on(self) -> LocalTable:
        """A real game from here, against bots, with fair dice and the board's own cards."""
        state = self.game.state.copy()
        state.board, state.luck = self.lesson.board, Luck(secrets.randbits(128))
        state.decks = shuffled_decks(state.board, state.luck)
        return LocalTable(Game.from_state(state), self.seats, self.clock)
