"""A game's events, from its first move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from monopoly_panel.engine.events import Event


class Events(Sequence[Event]):
    """A fixed view of the events up to one moment. Creating it copies nothing."""

    def __init__(self, count: int, event_at: Callable[[int], Event]) -> None:
        self._numbers, self._event_at = range(count), event_at

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._numbers[index]
        return self._event_at(chosen) if isinstance(chosen, int) else [*map(self._event_at, chosen)]

    def __repr__(self) -> str:
        return f"<{len(self)} events>"


@dataclass
class Log:
    """The stored events of a game that is never replayed from its history."""

    _events: list[Event] = field(default_factory=list)
    latest: list[Event] = field(default_factory=list)  # those of the last action

    @property
    def events(self) -> Events:
        return Events(len(self._events), self._events.__getitem__)

    def add(self, events: list[Event]) -> None:
        self._events += events
        self.latest = events

    def note(self, events: list[Event]) -> None:
        """Add events that were not caused by a move."""
        self._events += events
