"""The driver of a lesson: the real table, on which only the step's own moves can be made."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.game import Game
from monopoly_panel.lessons.lesson import LEARNER, Lesson, Step
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.driver import Driver, command
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import learners_seats
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock


class LessonDriver(Driver):
    def __init__(self, lesson: Lesson, number: int = 0, clock: Clock | None = None) -> None:
        """`number` is the lesson's in a course, or 0 for a file's."""
        super().__init__(clock)
        self.my_seats, self._next_move = frozenset({LEARNER}), Alarm(self.clock)
        self.solved = False  # whether the learner has done their part of the step
        self.step_done = False  # whether nothing of it is left, not even to watch
        self.open(lesson, number)

    @property
    def this_step(self) -> Step:
        return self.lesson.steps[self.step]

    @property
    def is_last_step(self) -> bool:
        return self.step + 1 == len(self.lesson.steps)

    def parameters(self) -> dict[str, Any]:
        own = {"step": self.step, "steps": len(self.lesson.steps), "step_done": self.step_done}
        return super().parameters() | own | {"done": self.step_done and self.is_last_step}

    @command
    def configure(self, speed: str | None = None, step: int | None = None) -> None:
        super().configure(speed)
        if step is not None:
            self.go_to(step)

    def tags(self, seat: int) -> list[Message]:
        return [Message("you")] if seat == LEARNER else []

    @command
    def open(self, lesson: Lesson, number: int, step: int = 0) -> None:
        """At the start of that step, or of the nearest that there is."""
        self.lesson, self.number = lesson, number
        self.step = max(0, min(step, len(lesson.steps) - 1))
        self.asking, self.hints_shown = bool(self.this_step.question), 0
        self.wrong_answer = ""
        self.wrong_move: Action | None = None
        game, self._log = Game.from_state(self.this_step.start.copy()), Log()
        game.move_through(self.apply)
        self._show(game, learners_seats(game), self._log, has_jumped=True)

    def go_to(self, step: int) -> None:
        self.open(self.lesson, self.number, step)

    @command
    def answer(self, choice: str) -> None:
        """The step's `right`, one of its `wrong`, or what was typed. Raises RefusalError."""
        if not self.asking:
            return
        is_right = choice == self.this_step.right
        if answer := self.this_step.answer:
            is_right = answer.judge(choice := str(choice).strip())
        self._record(choice, is_right)
        self.asking, self.wrong_answer = not is_right, "" if is_right else choice

    @command
    def show_hint(self) -> None:
        self.hints_shown = min(self.hints_shown + 1, len(self.this_step.hints))

    def _record(self, attempt: str | Action, is_right: bool) -> None:
        """Called before the learner sees the result of a wrong try, or of the one that solves."""

    def _why_wait(self) -> Message | None:
        if self.asking:
            return Message("First answer the question.")
        if self.step_done:
            return Message("This step is done. Go on to the next.")
        return super()._why_wait() or (None if self.expected else Message("Watch what happens."))

    def _play(self, action: Action) -> None:
        step = self.this_step
        if action != self.expected:
            self._record(action, is_right=False)
            self.wrong_move = action
            return
        if not any(map(step.is_learners, step.moves[len(self.game.history) + 1 :])):
            self._record(action, is_right=True)
        self._make(action)

    @command
    def _make(self, action: Action) -> None:
        self._log.add(RememberedMatch.apply(self.game, action))
        self._show(self.game, self.seats, self._log, has_jumped=False)
        self.wrong_move = None

    def _update_status(self) -> None:
        step = self.this_step
        rest = () if self.asking else step.moves[len(self.game.history) :]
        self.expected = rest[0] if rest and step.is_learners(rest[0]) else None
        self.solved = not (self.asking or any(map(step.is_learners, rest)))
        self.step_done = not (self.asking or rest or self.moving)
        self._next_move.clear()
        if rest and not (self.expected or self.moving) and self.has_viewers:
            delay = pace.seconds_to_think(self.state, self.speed)
            self._next_move.set(delay, partial(self._make, rest[0]))

    def play_on(self) -> Callable[[Progress], OfflineGame]:
        """Gives the work of making a real game from here, with bots and fair dice and cards."""
        state, seats = self.state.copy(), self.seats
        state.board, state.luck = self.lesson.board, Luck(secrets.randbits(128))
        state.decks = shuffled_decks(state.board, state.luck)
        return lambda _: OfflineGame(Game.from_state(state), seats)
