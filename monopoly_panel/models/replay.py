"""Stepping through a finished or saved game."""

from collections.abc import Sequence

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.errors import IllegalAction
from monopoly_panel.engine.messages import Message
from monopoly_panel.game import Game
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import Seat
from monopoly_panel.models.table import Table, log_of, on_own_loop
from monopoly_panel.timing.clock import Clock

ONLY_WATCHING = Message("This is a replay.")


class ReplayTable(Table):
    position = param.Integer(doc="How many of the game's actions have been played.")

    def __init__(self, game: Game, seats: Sequence[Seat], clock: Clock | None = None) -> None:
        # A history that today's rules cannot play again leaves only its last position to show.
        self.whole = game.copy() if log_of(game) else Game.from_state(game.state.copy())
        super().__init__(self.whole.rewound(0), seats, clock, speed="fast")
        self.length = len(self.whole.history)

    @property
    def held(self) -> frozenset[int]:
        return frozenset()

    def _why_wait(self) -> Message:
        return ONLY_WATCHING

    def send(self, action: Action, stamp: str) -> None:
        raise IllegalAction(ONLY_WATCHING)

    @param.depends("position", watch=True)
    @on_own_loop
    def _seek(self) -> None:
        target = max(0, min(self.position, self.length))
        if target == len(self.game.history) + 1:
            self._played(self.game.apply(self.whole.history[target - 1]))
        else:
            self.game = self.whole.rewound(target)
            self._rewound(log_of(self.game))

    def play_on(self) -> LocalTable:
        return LocalTable(self.game.copy(), self.seats, self.clock)
