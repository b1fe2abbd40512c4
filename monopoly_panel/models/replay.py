"""Stepping through a game. It is a view of it, and changes nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import param

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.timeline import Progress, Timeline
from monopoly_panel.formats.lesson_writing import scenario_at
from monopoly_panel.formats.lessons import MAX_MOVES
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.model import batch
from monopoly_panel.models.table import Table, bot_tags, on_own_loop
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import Seat
from monopoly_panel.text.actions import move_words
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock


class ReplayTable(Table):
    move = param.Integer(
        bounds=(0, None), doc="How many of the game's actions are shown as played."
    )
    length = param.Integer(constant=True, doc="How many the whole game has.")
    playing = param.Boolean(False, doc="Whether it goes on by itself, while anyone watches.")

    def __init__(self, source: OfflineGame, clock: Clock | None = None) -> None:
        """It shows the game as far as it has got by now."""
        source.timeline.follow(source.game)
        self.source, self._history = source, list(source.game.history)
        self._whole = source.timeline.until(len(self._history))
        super().__init__(clock, speed="fast", length=self._whole.moves - self._whole.first_move)
        self._next_move = Alarm(self.clock)
        self.param.move.bounds = (0, self.length)
        seats = source.seats
        with batch():
            self._jump(seats)
            self._publish_tags(lambda seat: bot_tags(seats[seat]))
            self.publish(undos=source.undos or None)

    def go_to(self, move: int) -> None:
        """To that move, or the nearest that there is."""
        self.move = max(0, min(move, self.length))

    def whole_game(self) -> Game:
        return self._whole.game(self._history)

    def listed(self, first: int, count: int) -> Iterator[tuple[int, Message]]:
        """So many moves, each as its seat and its words. The game's first is move 0."""
        begin = self._whole.first_move + first
        for at, action in enumerate(self._history[begin : begin + count], begin):
            yield action.seat, move_words(self._whole.until(at).game(()).state, action)

    def _why_wait(self) -> Message:
        return Message("This is a replay.")

    def _follow_setting(self, name: str) -> None:
        if name == "move":
            self.publish(playing=False)
            self._jump(self.seats)
        elif name == "playing" and self.playing and self.move == self.length:
            self.publish(move=0)
            self._jump(self.seats)
        self._publish_status()

    def _follow_viewers(self) -> None:
        self._publish_status()

    def _publish_status(self) -> None:
        self.publish(playing=self.playing and self.move < self.length)
        self._next_move.clear()
        if self.playing and self._viewers and not self.moving:
            self._next_move.set(pace.seconds_to_think(self.state, "normal"), self._go_on)

    @on_own_loop
    def _go_on(self) -> None:
        self.publish(move=self.move + 1)
        self._jump(self.seats)
        self._publish_status()

    def _jump(self, seats: Sequence[Seat]) -> None:
        shown: Timeline[Game] = self._whole.until(self._whole.first_move + self.move)
        is_step = bool(self.seats) and shown.moves == len(self.game.history) + 1
        self._publish_game(shown.game(self._history), seats, shown, has_jumped=not is_step)

    def why_not_play_on(self) -> Message | None:
        """A copy has the same dice to come, so it would be an Undo by another name."""
        game = self.source.game
        is_barred = not game.settings.undo and game.winner is None
        return Message("Undo is off in this game.") if is_barred else None

    def scenario(self) -> dict[str, Any]:
        """This moment, for a lesson. It has none of the dice to come."""
        end = begin = self._whole.first_move + self.move
        state = self.state
        while begin > self._whole.first_move and end - begin < MAX_MOVES:
            earlier = self._whole.until(begin - 1).game(()).state
            if earlier.turns != state.turns:
                break
            begin, state = begin - 1, earlier
        return scenario_at(state, self._history[begin:end])

    def play_on(self, name: str = "", seat: int | None = None) -> Callable[[Progress], OfflineGame]:
        """The work of making a copy from here, with the game's time, speed and coach.

        With a `seat`, the viewer takes that one, and bots play all the others.
        """
        source, game, seats = self.source, self.game.copy(), self.source.seats
        if seat is not None:
            seats = tuple(
                replace(it, bot=None if at == seat else it.bot or Bot())
                for at, it in enumerate(seats)
            )
        seconds = source.clocks.seconds_played(source.clock.now())
        if source.game.winner is not None:  # its time may all be gone, so count this move's share
            seconds *= self.move / max(1, self.length)

        def make(progress: Progress) -> OfflineGame:
            copy = OfflineGame(game, seats, None, source.speed, seconds, progress)
            copy.name, copy.is_copy, copy.coach = name, True, source.coach
            copy.undos = source.undos
            return copy

        return make
