"""A game on one screen. It runs its bots and clocks while anyone is there to watch."""

import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol
from weakref import WeakSet

from monopoly_panel.background import Visitor
from monopoly_panel.bots.bot import Bot, decide
from monopoly_panel.bots.trade.memory import RememberedMatch
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.notation import Move
from monopoly_panel.engine.timeline import Progress, Timeline, unwatched
from monopoly_panel.engine.words import Verb
from monopoly_panel.fields import Field
from monopoly_panel.formats.saves import GrowingSave
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.seats import Seat, human_seats
from monopoly_panel.timing import pace
from monopoly_panel.timing.clock import Alarm, Clock, LoopClock
from monopoly_panel.timing.game_clocks import SLEEP_SECONDS, GameClocks, turn_is_timed

logger = logging.getLogger(__name__)
MAX_HURRIED_TURNS, SECONDS_AT_ONCE = 2000, 0.02


class Follower(Protocol):
    def follow_game(self) -> None: ...


class Saver(Protocol):
    copies: int  # how often it has had to go on in a copy
    problem: Message | None  # why the game is not saved

    @property
    def game_id(self) -> str:
        """The save's id, which is empty until the game has been saved."""

    @property
    def is_behind(self) -> bool: ...

    def save(self) -> None: ...


class OfflineGame:
    """An offline game. All of one visitor's tabs share it, each through its own model."""

    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        clock: Clock | None = None,
        speed: str = "normal",
        seconds_played: float = 0,
        progress: Progress = unwatched,
    ) -> None:
        """This replays the whole history, so a server creates a long game in the background."""
        self.game, self.clock = game, clock or LoopClock()
        self.seats_are_known = bool(seats)  # if not, people have them all
        self.seat(seats or human_seats(game))
        game.move_through(self._apply_from_code)
        self.speed, self.paused = Field(speed, "speed").choice(pace.SPEEDS), False
        self.clocks = GameClocks(played=seconds_played)
        game.seconds_played = seconds_played or game.seconds_played
        self.timeline, self.save = Timeline(game, progress), GrowingSave(game)
        self.name, self.is_copy, self.coach = "", False, False
        self.waits_for_choice = False  # between this game and an earlier one
        self._last_human: tuple[int, int | None] = 0, None  # as of that many moves
        self.rewinds = self.undos = self._hurry_until = 0
        self.problem: Message | None = None
        self.autosave: Saver | None = None
        self.visitor: Visitor = "", ""  # in whose turn its bots think
        self.followers = WeakSet[Follower]()
        self._watching: set[object] = set()
        self._in_dialog: set[object] = set()
        self._next_move, self._awake_at = Alarm(self.clock), self.clock.now()

    def seat(self, seats: Sequence[Seat]) -> None:
        self.seats = self.game.seats = tuple(seats)

    @property
    def unsaved(self) -> Message | None:
        return self.autosave.problem if self.autosave else None

    @property
    def human_seats(self) -> frozenset[int]:
        return frozenset(at for at, seat in enumerate(self.seats) if seat.bot is None)

    @property
    def turn_is_timed(self) -> bool:
        return turn_is_timed(self.game.state, self.game.state.turn in self.human_seats)

    def _apply_from_code(self, action: Move) -> list[Event]:
        return self.clock.call(partial(self.apply, action))

    def apply(self, action: Move, remarks: Sequence[Event] = ()) -> list[Event]:
        turn = self.game.state.turns
        self._notice_sleep()
        self.timeline.follow(self.game)  # another table may have moved the same Game
        events = RememberedMatch.apply(self.game, action)
        self.timeline.follow(self.game, remarks)
        self.waits_for_choice = False
        self.clocks.animation_ends = self.clock.now() + pace.seconds_to_show(events, self.speed)
        if self.game.state.turns != turn:
            self.clocks.reset_timer()
        self.carry_on()
        return events

    def carry_on(self) -> None:
        """Clear any problem, such as a failed bot or timer, and resume play."""
        self.problem = None
        self.announce()

    def last_human_move(self) -> int | None:
        """The index in the history of the last human move, if it can be undone."""
        history, humans, (seen, last) = self.game.history, self.human_seats, self._last_human
        fresh = reversed(range(max(seen, self.timeline.first_move), len(history)))
        own = (at for at in fresh if history[at].seat in humans and history[at].do != Verb.TIME_UP)
        self._last_human = len(history), (last := next(own, last))
        return None if last is None or last < self.timeline.first_move else last

    def rewind(self, moves: int) -> None:
        """Go back to an earlier move. The Game stays the same object, as users' code holds it."""
        self.timeline.follow(self.game)
        self.timeline = self.timeline.until(moves)
        vars(self.game).update(vars(self.timeline.game(self.game.history)), seats=self.seats)
        self.save.take_back(moves)
        self._hurry_until = 0
        self.rewinds, self.clocks.animation_ends, self._last_human = self.rewinds + 1, 0, (0, None)
        self.clocks.reset_timer()
        self.carry_on()

    def rematch(self) -> "OfflineGame":
        game = Game(
            [seat.name for seat in self.seats], self.game.board, settings=self.game.settings
        )
        again = OfflineGame(game, self.seats, self.clock, self.speed)
        again.coach = self.coach
        return again

    def ending(self) -> bytes:
        """What follows `self.save.body`, to make a whole save."""
        seats = [seat.to_dict() for seat in self.seats]
        seconds = int(self.clocks.seconds_played(self.clock.now()))
        return self.save.ending(
            self.game,
            {"seats": seats, "seconds": seconds, "speed": self.speed, "undos": self.undos},
        )

    def to_bytes(self) -> bytes:
        ending = self.ending()
        return bytes(self.save.body) + ending

    def watch(self, tab: object, is_watching: bool, has_dialog: bool) -> None:
        (self._watching.add if is_watching else self._watching.discard)(tab)
        (self._in_dialog.add if is_watching and has_dialog else self._in_dialog.discard)(tab)
        self.clocks.dialog_open = bool(self._in_dialog)
        self.announce()

    def announce(self) -> None:
        """Set the alarm for what is due next, save, and tell every tab."""
        self._schedule()
        if self.autosave:
            self.autosave.save()
        self.tell_followers()

    def tell_followers(self) -> None:
        for follower in list(self.followers):
            follower.follow_game()

    def _notice_sleep(self) -> bool:
        now, before = self.clock.now(), self._awake_at
        self._awake_at = now
        if has_slept := self.clocks.playing_since is not None and now - before > SLEEP_SECONDS:
            self.clocks.wake(now, before)
        return has_slept

    def _schedule(self) -> None:
        self._notice_sleep()
        state, clocks, now = self.game.state, self.clocks, self.clock.now()
        seat, was_live = state.waiting_on, clocks.playing_since is not None
        is_stopped = self.paused or self.waits_for_choice or self.problem or seat is None
        is_live = bool(self._watching) and not is_stopped
        if is_live and not was_live:
            clocks.animation_ends = max(clocks.animation_ends, now)
        clocks.run(now, is_live, self.turn_is_timed)
        self.game.seconds_played = clocks.played
        self._next_move.clear()
        if is_live:
            self._set_alarm()

    def _set_alarm(self) -> None:
        state, wait = self.game.state, SLEEP_SECONDS / 4
        due = self.clocks.next_due(state, self.speed, self.human_seats)
        if self.is_hurried:
            self._next_move.set(pace.MIN_THOUGHT, partial(self._ring, self._play_a_while))
        elif due and (left := due[0] - self.clock.now()) <= wait:
            self._next_move.set(left, partial(self._ring, partial(self._move, due[1])))
        else:
            self._next_move.set(wait, partial(self._ring, self._set_alarm))

    def hurry(self) -> None:
        """Once only bots are left, have them play on without a pause."""
        self._hurry_until, self.paused = self.game.state.turns + MAX_HURRIED_TURNS, False
        self.carry_on()

    @property
    def is_hurried(self) -> bool:
        return self.game.state.turns < self._hurry_until and self.game.winner is None

    def _play_a_while(self) -> None:
        game, end = self.game, time.perf_counter() + SECONDS_AT_ONCE
        try:
            while (seat := game.waiting_on) is not None and time.perf_counter() < end:
                bot, finish = self.seats[seat].bot, Action(seat, Verb.FINISH)
                assert bot
                RememberedMatch.apply(
                    game, decide(bot, game)[0] if game.why_not(finish) else finish
                )
        finally:
            self.timeline.follow(game)
        self.carry_on()

    def _ring(self, work: Callable[[], object]) -> None:
        self._attempt(self.announce if self._notice_sleep() else work)

    def _move(self, action: Action | None) -> None:
        """With None, the bot decides. A user's bot does so here, as it may not expect a thread."""
        seat = self.game.waiting_on
        if action:
            self.apply(action)
        elif seat is None or (bot := self.seats[seat].bot) is None:
            self.announce()  # another table has moved the same Game
        elif type(bot) is Bot:
            game = self.game.copy()
            finish = partial(self._finish_thought, game)
            self._next_move.set_after(partial(decide, bot, game), finish, self.visitor)
        else:
            self.apply(*decide(bot, self.game))

    def _finish_thought(self, seen: Game, decision: Callable[[], Any]) -> None:
        is_current = seen.state == self.game.state
        self._attempt((lambda: self.apply(*decision())) if is_current else self.announce)

    def _attempt(self, move: Callable[[], object]) -> None:
        """Make a bot's or a timer's move. If it fails, report the problem and pause."""
        state = self.game.state
        try:
            move()
        except Exception as error:
            name = state.players[state.waiting_on or 0].name
            logger.exception("%s failed on turn %d, seed %d", name, state.turns, state.luck.seed)
            self.problem = Message(
                "{player} could not move on turn {turn}: {cause}",
                player=name,
                turn=state.turns,
                cause=f"{type(error).__name__}: {error}"[:300],
            )
            self.announce()
