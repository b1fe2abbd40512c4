"""The driver of the table on which a lesson's author plays a step's moves, for every seat."""

import secrets

import param

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.log import Log
from monopoly_panel.game import Game
from monopoly_panel.models.base import Model
from monopoly_panel.models.drivers.driver import Driver, command
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.seats import human_seats


class NextRoll(Model):
    first = param.Integer(0, bounds=(0, 6), doc="What the first die will show; 0 for any.")
    second = param.Integer(0, bounds=(0, 6), doc="The same, for the other die.")


class RecordingDriver(Driver):
    def __init__(self, maker: LessonMaker) -> None:
        super().__init__(speed="fast")
        self.maker, self.next_roll = maker, NextRoll()
        self._show_step(has_jumped=True)

    @command
    def take_back(self) -> None:
        self.maker.take_back()
        self._show_step(has_jumped=True)

    def _play(self, action: Action) -> None:
        chosen = self.next_roll.first, self.next_roll.second
        first, second = (face or 1 + secrets.randbelow(6) for face in chosen)
        self.maker.record(action, (first, second))
        self._show_step(has_jumped=False)

    def _show_step(self, has_jumped: bool) -> None:
        if not (self.maker.start and self.maker.end):
            return
        game, log = Game.from_state(self.maker.start.state.copy()), Log()
        for move in self.maker.end.history:
            log.add(game.apply(move))
        self.my_seats = frozenset(range(len(game.players)))
        self._show(game, human_seats(game), log, has_jumped)
