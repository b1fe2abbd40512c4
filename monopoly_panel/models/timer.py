"""The turn timer."""

from collections.abc import Callable

import param

from monopoly_panel.models.model import Model
from monopoly_panel.timing.clock import Alarm, Clock, Stopwatch


class TurnTimer(Model):
    """Counts down while it runs, and goes on from where it stopped."""

    seconds = param.Integer(doc="The time for each turn; 0 is off.")
    running = param.Boolean(False)

    def __init__(self, clock: Clock, seconds: int, on_zero: Callable[[], None]) -> None:
        super().__init__(seconds=seconds)
        self._watch, self._alarm, self._on_zero = Stopwatch(clock), Alarm(clock), on_zero

    @property
    def left(self) -> float:
        return max(0.0, self.seconds - self._watch.elapsed)

    def reset(self) -> None:
        self.running = False
        self._watch.reset()

    @param.depends("running", watch=True)
    def _start_or_stop(self) -> None:
        self._watch.run(self.running)
        if self.running:
            self._alarm.set(self.left, self._on_zero)
        else:
            self._alarm.clear()
