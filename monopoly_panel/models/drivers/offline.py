"""The driver of an offline game. It stays when the game is changed for another."""

import asyncio
from typing import Any

from monopoly_panel.background import in_turn
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.notation import Move
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.messages import Message
from monopoly_panel.models.drivers.driver import Driver, command
from monopoly_panel.offline.autosave import Autosave, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.storage.library import Library
from monopoly_panel.timing import pace


class OfflineDriver(Driver):
    def __init__(self, offline: OfflineGame, from_code: bool = False) -> None:
        """Code makes its game afresh on every run, so that one is saved only once it has moved."""
        super().__init__(offline.clock)
        self.offline, self._from_code = offline, from_code
        self.earlier_game = ""  # the id of these players' last game, on offer until this one moves
        self._loop: asyncio.AbstractEventLoop | None = None
        self.visitor = offline.visitor  # in whose turn the bots of its games think
        self._showing: tuple[OfflineGame, int] | None = None
        offline.followers.add(self)
        self.follow_game()

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        super().run_on(loop)
        self._loop = loop
        self.offline.clock.run_on(loop)

    def parameters(self) -> dict[str, Any]:
        return {name: getattr(self.offline, name) for name in ("speed", "paused", "coach")}

    @command
    def configure(self, speed: str | None = None, **others: bool) -> None:
        offline = self.offline
        offline.speed = speed or offline.speed
        offline.paused = others.get("paused", offline.paused)
        offline.coach = others.get("coach", offline.coach)
        offline.announce()

    @property
    def game_id(self) -> str:
        """Names the autosave. It is empty until there is one."""
        return self.offline.autosave.game_id if self.offline.autosave else ""

    game_name = game_id

    @property
    def copies(self) -> int:
        """How often a newer save has made this game a copy."""
        return self.offline.autosave.copies if self.offline.autosave else 0

    @command
    def open(self, offline: OfflineGame) -> None:
        """Show another game."""
        if offline is self.offline:
            return
        self.offline.followers.discard(self)
        self.offline.watch(self, False, False)
        is_unsaved = self._from_code and not self.offline.autosave
        if is_unsaved and _setup_of(offline) == _setup_of(self.offline):
            offline.seat(self.offline.seats)  # a save cannot hold the script's own bots
        self.offline, self._from_code = offline, False
        if self._loop:
            offline.clock.run_on(self._loop)
        offline.followers.add(self)
        self._viewers_changed()

    @command
    def wait_for_library(self) -> None:
        """A bot that moved first would start a new game, where there may be one to continue."""
        if self.library is None and self.my_seats and self.game.waiting_on not in self.my_seats:
            self.offline.waits_for_choice = True

    @command
    def save_in(self, library: Library) -> None:
        """The first library that it is given gets its autosaves."""
        if self.library is None:
            self.library, names = library, [seat.name for seat in self.seats]
            is_fresh = self._from_code and not self.game.history
            if is_fresh and (earlier := library.game_to_continue(names)):
                self.earlier_game = earlier.id
                is_bots_turn = self.game.waiting_on not in self.my_seats
                self.offline.waits_for_choice = is_bots_turn and bool(self.my_seats)
            self.offline.announce()

    async def continue_earlier_game(self, if_alike: bool = False) -> None:
        """With `if_alike`, only one with the same bots, board and rules. Raises SaveError."""
        assert self.library
        earlier = await in_turn(saved_game, self.library.games, self.earlier_game)
        is_unlike = if_alike and earlier and _setup_of(earlier) != _setup_of(self.offline)
        if earlier and self.earlier_game and not is_unlike:
            self.open(earlier)
        self.begin()

    @command
    def begin(self) -> None:
        """Play the game that is on the table, and not the earlier one."""
        self.earlier_game, self.offline.waits_for_choice = "", False
        self.offline.announce()

    @command
    def rematch(self) -> None:
        self.open(self.offline.rematch())

    @command
    def apply(self, action: Move) -> list[Event]:
        """Play any legal action, for any seat."""
        return self.offline.apply(action)

    @command
    def send(self, action: Action, stamp: str) -> None:
        self.follow_game()  # another table may have moved the same Game
        super().send(action, stamp)

    def _play(self, action: Action) -> None:
        self.offline.apply(action)

    def _why_wait(self) -> Message | None:
        return Message("The game is paused.") if self.offline.paused else super()._why_wait()

    def agree_to_finish(self) -> None:
        """The bots have no objection, and the humans are all at this screen."""
        self.apply(Action(self.game.waiting_on or 0, Verb.FINISH))

    @property
    def has_dialog_open(self) -> bool:
        return self.offline.clocks.dialog_open

    def why_not_hurry(self) -> Message | None:
        if not self.my_seats.isdisjoint(self.state.seats_from(0)):
            return pace.PEOPLE_PLAY_ON
        return pace.HURRYING if self.offline.is_hurried else None

    @command
    def hurry(self) -> None:
        if reason := self.why_not_hurry():
            raise IllegalAction(reason)
        self.offline.hurry()

    def why_not_undo(self) -> Message | None:
        if not self.game.settings.undo:
            return Message("Undo is off in this game.")
        can_undo = self.my_seats and self.offline.last_human_move() is not None
        return None if can_undo else Message("There is no move to take back.")

    @command
    def undo(self) -> None:
        """The dice to come stay the same."""
        if reason := self.why_not_undo():
            raise IllegalAction(reason)
        self.offline.undos += 1
        self.offline.rewind(self.offline.last_human_move() or 0)

    def _viewers_changed(self) -> None:
        self.offline.visitor = self.visitor
        self.offline.watch(self, self.has_viewers, bool(self._open_dialogs))

    @command
    def follow_game(self) -> None:
        """The OfflineGame calls this after every change."""
        offline, game = self.offline, self.offline.game
        if self.library and not offline.autosave and (game.history or not self._from_code):
            Autosave(offline, self.library.games).save()
        offline.timeline.follow(game)
        showing, self._showing = self._showing, (offline, offline.rewinds)
        self.speed = "instant" if offline.is_hurried else offline.speed
        self.my_seats = offline.human_seats
        self._show(game, offline.seats, offline.timeline, showing != self._showing)

    def _update_status(self) -> None:
        offline = self.offline
        is_timed = offline.turn_is_timed and not self.moving
        self.timer = self.countdown = offline.clocks.timer(self.state) if is_timed else None
        self.time_limit = offline.clocks.limit(self.state)
        self.problem, self.undos = offline.problem, offline.undos
        self.earlier_game = "" if offline.autosave else self.earlier_game


def _setup_of(offline: OfflineGame) -> object:
    seats = [(seat.name, seat.token, seat.level) for seat in offline.seats]
    return seats, offline.game.board.to_dict(), offline.game.settings
