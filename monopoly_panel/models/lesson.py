"""A lesson in progress: the real table, held to one step's moves."""

import secrets
from collections.abc import Callable

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.log import Log
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.rules.opening import shuffled_decks
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.errors import RefusalError
from monopoly_panel.game import Game
from monopoly_panel.lessons.answers import UNREADABLE, read_figure
from monopoly_panel.lessons.lesson import LEARNER, Lesson, Step
from monopoly_panel.messages import Message
from monopoly_panel.models.model import shown
from monopoly_panel.models.table import Table, on_own_loop
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import learners_seats
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock


class LessonTable(Table):
    lesson: Lesson = shown("The Lesson. It is another after Next lesson.")
    number = param.Integer(constant=True, doc="Its number in a course, or 0 for a file's.")
    step = param.Integer(bounds=(0, None), doc="Which step this is, from 0. Any can be opened.")
    steps = param.Integer(constant=True, doc="How many steps the lesson has.")
    step_done = param.Boolean(constant=True, doc="Whether this step has nothing left to do.")
    done = param.Boolean(constant=True, doc="Whether that is so, and it is the last.")
    asking = param.Boolean(constant=True, doc="Whether the step waits for an answer.")
    wrong_answer = param.String(constant=True, doc="The last answer, if it was wrong.")
    solved = param.Boolean(constant=True, doc="Whether the learner has done their part of it.")
    hints_shown = param.Integer(constant=True, doc="How many of its hints have been asked for.")
    wrong_move: Action | None = shown("The last move, if the step wanted another.")

    def __init__(self, lesson: Lesson, number: int = 0, clock: Clock | None = None) -> None:
        super().__init__(clock, held=frozenset({LEARNER}))
        self._next_move = Alarm(self.clock)
        self.open(lesson, number)

    @property
    def this_step(self) -> Step:
        return self.lesson.steps[self.step]

    @on_own_loop
    def open(self, lesson: Lesson, number: int, step: int = 0) -> None:
        self.publish(lesson=lesson, number=number, steps=len(lesson.steps))
        self.param.step.bounds = (0, self.steps - 1)
        self._show(step)

    @on_own_loop
    def go_to(self, step: int) -> None:
        """To the start of that step, or of the nearest that there is."""
        self._show(step)

    def _show(self, step: int) -> None:
        self.publish(step=max(0, min(step, self.steps - 1)))
        game, self._log = Game.from_state(self.this_step.start.copy()), Log()
        self._publish_game(game, learners_seats(game), self._log, has_jumped=True)
        self._publish_tags(lambda seat: [Message("you")] if seat == LEARNER else [])
        self.publish(asking=bool(self.this_step.question), wrong_answer="", wrong_move=None)
        self.publish(hints_shown=0)
        self._publish_status()

    @on_own_loop
    def answer(self, choice: str) -> None:
        """The step's `right`, one of its `wrong`, or what was typed. Raises RefusalError."""
        if self.asking:
            is_right = choice == self.this_step.right
            if answer := self.this_step.answer:
                choice = str(choice).strip()
                if (figure := read_figure(choice, self.lesson.board.currency)) is None:
                    raise RefusalError(UNREADABLE)
                is_right = answer.is_right(figure)
            self._judged(choice, is_right)
            self.publish(asking=not is_right, wrong_answer="" if is_right else choice)
            self._publish_status()

    @on_own_loop
    def show_hint(self) -> None:
        self.publish(hints_shown=min(self.hints_shown + 1, len(self.this_step.hints)))

    def _judged(self, attempt: str | Action, is_right: bool) -> None:
        """Before the learner sees it: a wrong try, or the one that solves the step."""

    def _why_wait(self) -> Message | None:
        if self.asking:
            return Message("First answer the question.")
        if self.step_done:
            return Message("This step is done. Go on to the next.")
        return super()._why_wait() or (None if self.expected else Message("Watch what happens."))

    def _play(self, action: Action) -> None:
        if action != self.expected:
            self._judged(action, is_right=False)
            self.publish(wrong_move=action)
            return
        step = self.this_step
        if not any(map(step.is_learners, step.moves[len(self.game.history) + 1 :])):
            self._judged(action, is_right=True)
        self._make(action)

    @on_own_loop
    def _make(self, action: Action) -> None:
        self._log.add(self.game.apply(action))
        self._publish_game(self.game, self.seats, self._log, has_jumped=False)
        self.publish(wrong_move=None)
        self._publish_status()

    def _follow_setting(self, name: str) -> None:
        if name == "step":
            self.go_to(self.step)

    def _follow_viewers(self) -> None:
        self._publish_status()

    def _publish_status(self) -> None:
        rest = () if self.asking else self.this_step.moves[len(self.game.history) :]
        is_learners = bool(rest) and self.this_step.is_learners(rest[0])
        step_done = not (self.asking or rest or self.moving)
        self.publish(
            expected=rest[0] if is_learners else None,
            solved=not (self.asking or any(map(self.this_step.is_learners, rest))),
            step_done=step_done,
            done=step_done and self.step + 1 == self.steps,
        )
        self._next_move.clear()
        if rest and not is_learners and not self.moving and self._viewers:
            delay = pace.seconds_to_think(self.state, self.speed)
            self._next_move.set(delay, lambda: self._make(rest[0]))

    def play_on(self) -> Callable[[Progress], OfflineGame]:
        """The making of a real game from here, with bots, fair dice and the board's own cards."""
        state, seats = self.state.copy(), self.seats
        state.board, state.luck = self.lesson.board, Luck(secrets.randbits(128))
        state.decks = shuffled_decks(state.board, state.luck)
        return lambda _: OfflineGame(Game.from_state(state), seats)
