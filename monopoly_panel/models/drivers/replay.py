"""The driver of a replay. It steps through a game, and changes nothing in it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from monopoly_panel.bots.bot import Bot
from monopoly_panel.engine.timeline import Progress, Timeline
from monopoly_panel.formats.lesson_writing import scenario_at
from monopoly_panel.formats.lessons import MAX_MOVES
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.driver import OWN_BOT, Driver, command
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import Seat
from monopoly_panel.text.actions import move_words
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock


class ReplayDriver(Driver):
    def __init__(self, source: OfflineGame, clock: Clock | None = None) -> None:
        """It shows the game as far as it has got by now."""
        super().__init__(clock, speed="fast")
        source.timeline.follow(source.game)
        self.source, self._history = source, list(source.game.history)
        self._whole = source.timeline.until(len(self._history))
        self.length, self.playing = self._whole.moves - self._whole.first_move, False
        self.undos, self._next_move = source.undos or None, Alarm(self.clock)
        self._seek(0)

    def parameters(self) -> dict[str, Any]:
        own = {"move": self.move, "length": self.length, "playing": self.playing}
        return super().parameters() | own

    @command
    def configure(
        self, speed: str | None = None, move: int | None = None, playing: bool | None = None
    ) -> None:
        super().configure(speed)
        if move is not None:
            self.go_to(move)
        if playing and self.move == self.length:
            self._seek(0)
        self.playing = self.playing if playing is None else playing

    @command
    def go_to(self, move: int) -> None:
        """To that move, or the nearest that there is. Autoplay stops."""
        self.playing = False
        if (move := max(0, min(move, self.length))) != self.move:
            self._seek(move)

    def whole_game(self) -> Game:
        game = self._whole.game(self._history)
        game.seconds_played = self.source.game.seconds_played
        return game

    def listed(self, first: int, count: int) -> Iterator[tuple[int, Message]]:
        """So many moves, each as its seat and its words. The game's first is move 0."""
        begin = self._whole.first_move + first
        for index, action in enumerate(self._history[begin : begin + count], begin):
            yield action.seat, move_words(self._whole.until(index).game(()).state, action)

    def _why_wait(self) -> Message:
        return Message("This is a replay.")

    def _update_status(self) -> None:
        self.playing &= self.move < self.length
        self._next_move.clear()
        if self.playing and self.has_viewers and not self.moving:
            self._next_move.set(pace.seconds_to_think(self.state, "normal"), self._step_forward)

    @command
    def _step_forward(self) -> None:
        self._seek(self.move + 1)

    def _seek(self, move: int) -> None:
        self.move = move
        past: Timeline[Game] = self._whole.until(self._whole.first_move + move)
        is_step = bool(self.seats) and past.moves == len(self.game.history) + 1
        (game := past.game(self._history)).move_through(self.apply)
        self._show(game, self.source.seats, past, has_jumped=not is_step)

    def tags(self, seat: int) -> list[Message]:
        return [OWN_BOT] if self.seats[seat].stands_in_for else super().tags(seat)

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
        """Gives the work of making a copy from here, with the game's time, speed and coach.

        With a `seat`, the viewer takes that one, and bots play all the others. If nobody is
        known to have been a person, that is the first seat.
        """
        source, game, seats = self.source, self.game.copy(), self.source.seats
        if seat is None and not (source.seats_are_known and source.human_seats):
            seat = 0
        if seat is not None:
            seats = tuple(
                Seat(other.name, other.token)
                if index == seat
                else replace(other, bot=other.bot or Bot())
                for index, other in enumerate(seats)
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
