"""Stepping through a finished or saved game."""

from collections.abc import Sequence

import param

from monopoly_panel.engine.log import Log, log_of, replayable
from monopoly_panel.game import Game
from monopoly_panel.messages import Message
from monopoly_panel.models.model import batch
from monopoly_panel.models.table import Table
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import Seat
from monopoly_panel.timing.clock import Clock


class ReplayTable(Table):
    move = param.Integer(
        bounds=(0, None), doc="How many of the game's actions are shown as played."
    )
    length = param.Integer(constant=True, doc="How many the whole game has.")

    def __init__(self, game: Game, seats: Sequence[Seat], clock: Clock | None = None) -> None:
        self._whole = replayable(game)
        super().__init__(clock, speed="fast", length=len(self._whole.history))
        self.param.move.bounds = (0, self.length)
        with batch():
            self._jump(seats)
            self._publish_tags(lambda seat: [] if seats[seat].bot is None else [Message("bot")])

    def go_to(self, move: int) -> None:
        """To that move, or the nearest that there is."""
        self.move = max(0, min(move, self.length))

    def _why_wait(self) -> Message:
        return Message("This is a replay.")

    def _follow_setting(self, name: str) -> None:
        if self.move == len(self.game.history) + 1:
            self._log.add(self.game.apply(self._whole.history[self.move - 1]))
            self._publish_game(self.game, self.seats, self._log, has_jumped=False)
        elif name == "move":
            self._jump(self.seats)

    def _jump(self, seats: Sequence[Seat]) -> None:
        game = self._whole.rewound(self.move)
        self._log = log_of(game) or Log()
        self._publish_game(game, seats, self._log, has_jumped=True)

    def play_on(self) -> OfflineGame:
        return OfflineGame(self.game.copy(), self.seats)
