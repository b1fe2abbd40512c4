"""The table on which a lesson's author plays a step's moves, for every seat."""

import secrets

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.log import Log
from monopoly_panel.game import Game
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.models.model import batch
from monopoly_panel.models.table import Table, on_own_loop
from monopoly_panel.seats import human_seats


class RecordingTable(Table):
    first_die = param.Integer(0, bounds=(0, 6), doc="What the next roll shows; 0 for any.")
    second_die = param.Integer(0, bounds=(0, 6), doc="The same, for the other die.")

    def __init__(self, maker: LessonMaker) -> None:
        super().__init__(speed="fast")
        self.maker = maker
        with batch():
            self._show(has_jumped=True)

    @on_own_loop
    def take_back(self) -> None:
        self.maker.take_back()
        self._show(has_jumped=True)

    def _play(self, action: Action) -> None:
        first, second = (it or 1 + secrets.randbelow(6) for it in (self.first_die, self.second_die))
        self.maker.record(action, (first, second))
        self._show(has_jumped=False)

    def _show(self, has_jumped: bool) -> None:
        if not (self.maker.start and self.maker.end):
            return
        game, log = Game.from_state(self.maker.start.state.copy()), Log()
        for move in self.maker.end.history:
            log.add(game.apply(move))
        self.publish(held=frozenset(range(len(game.players))))
        self._publish_game(game, human_seats(game), log, has_jumped)
