"""The turn timer and the time limit, offline and online.

They are kept as timestamps, so that they can be stored and any process can tell what is due.
"""

from collections.abc import Set
from dataclasses import dataclass

from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.timing import pace

# A running table looks at the time more often than this, so a longer gap means that it slept.
SLEEP_SECONDS = 10


@dataclass(frozen=True)
class Countdown:
    """A countdown that runs out at the time `ends`, or is paused with `banked` seconds left."""

    total: float
    ends: float | None
    banked: float = 0
    idle: bool = False  # the online idle limit, and not the turn timer

    def left(self, now: float) -> float:
        return min(self.total, max(0.0, self.banked if self.ends is None else self.ends - now))


def turn_is_timed(state: State, is_humans_turn: bool) -> bool:
    return is_humans_turn and state.phase is Phase.END and state.settings.turn_timer > 0


@dataclass
class GameClocks:
    animation_ends: float = 0  # of the last move
    timer_used: float = 0
    timer_since: float | None = None
    dialog_open: bool = False
    played: float = 0
    playing_since: float | None = None

    def reset_timer(self) -> None:
        self.timer_used, self.timer_since = 0, None

    def run(self, now: float, is_live: bool, is_timed: bool) -> None:
        """Update the clocks after any change. The timer waits for animations and open dialogs."""
        if self.timer_since is not None:
            self.timer_used += max(0.0, now - self.timer_since)
        is_counting = is_live and is_timed and not self.dialog_open
        self.timer_since = max(now, self.animation_ends) if is_counting else None
        self.played = self.seconds_played(now)
        self.playing_since = now if is_live else None

    def wake(self, now: float, awake_until: float) -> None:
        """The computer was asleep from `awake_until`. That was no time of play."""
        self.run(awake_until, is_live=False, is_timed=False)
        self.animation_ends = now

    def seconds_played(self, now: float) -> float:
        return self.played + (0 if self.playing_since is None else now - self.playing_since)

    def timer(self, state: State) -> Countdown:
        total = state.settings.turn_timer
        if self.timer_since is None:
            return Countdown(total, None, total - self.timer_used)
        return Countdown(total, self.timer_since + total - self.timer_used)

    def limit(self, state: State) -> Countdown | None:
        """The time limit's countdown, or None if there is none or the last round has begun."""
        total = 60 * state.settings.time_limit
        if not total or state.waiting_on is None or state.round == state.last_round:
            return None
        if self.playing_since is None:
            return Countdown(total, None, total - self.played)
        return Countdown(total, round(self.playing_since + total - self.played, 1))

    def next_due(
        self, state: State, speed: str, humans: Set[int]
    ) -> tuple[float, Action | None] | None:
        """When the table next moves by itself, and its action, which is None for a bot's move."""
        dues: list[tuple[float, Action | None]] = []
        minutes = state.settings.time_limit
        if minutes and self.playing_since is not None and state.waiting_on is not None:
            time_up = shared_action(state.waiting_on, Verb.TIME_UP)
            if refusal(state, time_up) is None:
                dues.append((self.playing_since + 60 * minutes - self.played, time_up))
        if (ends := self.timer(state).ends) is not None:
            dues.append((ends, shared_action(state.turn, Verb.END_TURN)))
        if state.waiting_on not in humans:
            dues.append((self.thought_ends(state, speed, humans), None))
        return min(dues, key=lambda due: due[0], default=None)

    def thought_ends(self, state: State, speed: str, humans: Set[int]) -> float:
        return self.animation_ends + pace.seconds_to_think(state, speed, humans)
