"""The table of an offline game. It stays the same model when the game is changed for another."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import param

from monopoly_panel.background import in_background
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.words import Verb
from monopoly_panel.errors import IllegalAction
from monopoly_panel.messages import Message
from monopoly_panel.models.model import batch, shown
from monopoly_panel.models.table import Table, bot_tags, on_own_loop
from monopoly_panel.offline.autosave import Autosave, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.storage.library import Library


class OfflineTable(Table):
    paused = param.Boolean(False, doc="Stops the bots and the clocks.")
    coach = param.Boolean(False, doc="Whether advice is on offer.")
    can_undo = param.Boolean(constant=True, doc="Whether a human has a move to take back.")
    game_id = param.String(constant=True, doc="Names the autosave; empty until there is one.")
    unsaved: Message | None = shown("Why the last move could not be saved, or None.")
    copies = param.Integer(constant=True, doc="How often a newer save has made this game a copy.")
    waits_for_choice = param.Boolean(
        constant=True, doc="Whether a bot waits to begin, as the last game may be continued."
    )
    earlier_game = param.String(
        constant=True, doc="The id of these players' last game, on offer until this one moves."
    )

    def __init__(self, offline: OfflineGame, from_code: bool = False) -> None:
        """Code makes its game afresh on every run, so that one is saved only once it has moved."""
        super().__init__(offline.clock)
        self.offline, self._from_code = offline, from_code
        self._loop: asyncio.AbstractEventLoop | None = None
        self.library: Library | None = None
        self._showing: tuple[OfflineGame, int] | None = None
        offline.followers.add(self)
        self.follow_game()

    def run_on(self, loop: asyncio.AbstractEventLoop) -> None:
        super().run_on(loop)
        self._loop = loop
        self.offline.clock.run_on(loop)

    @on_own_loop
    def open(self, offline: OfflineGame) -> None:
        """Show another game."""
        if offline is self.offline:
            return
        self.offline.followers.discard(self)
        self.offline.watch(self, False, False)
        if self._from_code and not self.offline.autosave and _cast(offline) == _cast(self.offline):
            offline.seats = self.offline.seats  # a save cannot hold the script's own bots
        self.offline, self._from_code = offline, False
        if self._loop:
            offline.clock.run_on(self._loop)
        offline.followers.add(self)
        self._follow_viewers()

    @on_own_loop
    def keep_in(self, library: Library) -> None:
        """The first library that it is given has its autosaves."""
        if self.library is None:
            self.library, names = library, [seat.name for seat in self.seats]
            if self._from_code and not self.game.history:
                same = [
                    it for it in library.games.summaries() if it.names == names and it.has_moves
                ]
                if earlier := library.game_to_continue(same):
                    self.publish(earlier_game=earlier.id)
                    is_bots_turn = self.waiting_on not in self.held
                    self.offline.waits_for_choice = is_bots_turn and bool(self.held)
            self.offline.announce()

    async def continue_earlier_game(self) -> None:
        """Raises SaveError."""
        assert self.library
        earlier = await in_background(saved_game, self.library.games, self.earlier_game)
        if earlier and self.earlier_game:
            self.open(earlier)
        self.begin()

    @on_own_loop
    def begin(self) -> None:
        """Play the game that is on the table, and not the earlier one."""
        self.publish(earlier_game="")
        self.offline.waits_for_choice = False
        self.offline.announce()

    @on_own_loop
    def rematch(self) -> None:
        """A new game with the same players, board and rules."""
        self.open(self.offline.rematch())

    @on_own_loop
    def apply(
        self, action: Action | Mapping[str, Any], remarks: Sequence[Event] = ()
    ) -> list[Event]:
        """Play any legal action, for any seat. Every view follows."""
        return self.offline.apply(action, remarks)

    @on_own_loop
    def send(self, action: Action, stamp: str) -> None:
        self.follow_game()  # code may have moved the Game itself
        super().send(action, stamp)

    def _play(self, action: Action) -> None:
        self.apply(action)

    def _why_wait(self) -> Message | None:
        return Message("The game is paused.") if self.paused else super()._why_wait()

    @on_own_loop
    def agree_to_finish(self) -> None:
        """The bots have no objection, and the humans are all at this screen."""
        self.apply(Action(self.waiting_on or 0, Verb.FINISH))

    @property
    def has_dialog_open(self) -> bool:
        return self.offline.clocks.dialog_open

    def why_not_undo(self) -> Message | None:
        if not self.game.settings.undo:
            return Message("Undo is off in this game.")
        return None if self.can_undo else Message("There is no move to take back.")

    @on_own_loop
    def undo(self) -> None:
        """Take back the last human move, and the bots' moves since. The dice stay the same."""
        if reason := self.why_not_undo():
            raise IllegalAction(reason)
        self.offline.undos += 1
        self.offline.rewind(self.offline.last_human_move() or 0)

    @on_own_loop
    def try_again(self) -> None:
        """After a bot or the timer failed."""
        self.offline.carry_on()

    def _follow_setting(self, name: str) -> None:
        self.offline.speed, self.offline.paused = self.speed, self.paused
        self.offline.coach = self.coach
        self.offline.announce()

    def _follow_viewers(self) -> None:
        self.offline.watch(self, bool(self._viewers), bool(self._in_dialog))

    def follow_game(self) -> None:
        offline, game = self.offline, self.offline.game
        if self.library and not offline.autosave and (game.history or not self._from_code):
            offline.unsaved = Autosave(offline, self.library.games).save()
        offline.timeline.follow(game)
        showing, self._showing = self._showing, (offline, offline.rewinds)
        with batch():
            self.publish(speed=offline.speed, paused=offline.paused, coach=offline.coach)
            self._publish_game(game, offline.seats, offline.timeline, showing != self._showing)
            self._publish_status()

    def _publish_status(self) -> None:
        offline = self.offline
        is_timed = offline.turn_is_timed and not self.moving
        may_undo = bool(offline.human_seats) and offline.game.settings.undo
        timer = offline.clocks.timer(self.state) if is_timed else None
        self.publish(
            held=offline.human_seats,
            countdown=timer,
            problem=offline.problem,
            time_limit=offline.clocks.limit(self.state),
            undos=offline.undos,
            can_undo=may_undo and offline.last_human_move() is not None,
            game_id=offline.autosave.game_id if offline.autosave else "",
            copies=offline.autosave.copies if offline.autosave else 0,
            unsaved=offline.unsaved,
            waits_for_choice=offline.waits_for_choice,
            earlier_game="" if offline.autosave else self.earlier_game,
        )
        self._publish_timer(timer)
        self._publish_tags(lambda seat: bot_tags(offline.seats[seat]))


def _cast(offline: OfflineGame) -> object:
    seats = [(seat.name, seat.to_dict()) for seat in offline.seats]
    return seats, offline.game.board.to_dict(), offline.game.settings
