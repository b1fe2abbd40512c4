"""A game's events, from its first move."""

from dataclasses import dataclass, field

from monopoly_panel.engine.events import Event
from monopoly_panel.engine.match import AnyMatch, Match
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.errors import IllegalAction


@dataclass
class Log:
    events: list[Event] = field(default_factory=list)
    latest: list[Event] = field(default_factory=list)  # those of the last action

    def add(self, events: list[Event]) -> None:
        self.events += events
        self.latest = events


def log_of(match: Match) -> Log | None:
    """None if a rule has been corrected, so that the history no longer leads to the state."""
    log, last = Log(opening_events(match.start)), match.start
    try:
        for again, events in match.replay():
            log.add(events)
            last = again.state
    except IllegalAction:
        return None
    return log if last == match.state else None


def replayable(match: AnyMatch) -> AnyMatch:
    """A copy. If its history cannot be played again, it starts from its last position."""
    return match.copy() if log_of(match) else match.from_state(match.state.copy())
