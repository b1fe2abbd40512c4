"""A game's history, with constant-time access to any move.

It keeps a position every hundred moves, and replays the moves after it on demand.
"""

import copy
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Generic, Self

from monopoly_panel.background import give_way
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.log import Events
from monopoly_panel.engine.match import AnyMatch
from monopoly_panel.engine.read_only import History
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.errors import IllegalAction

STRETCH = 100
# Called with the fraction of some long work that is done. It may raise, to stop the work.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """A progress callback that does nothing."""


@dataclass(eq=False)
class _Stretch(Generic[AnyMatch]):
    start: AnyMatch  # without its history
    first_move: int
    first_event: int
    before: list[Event]  # those of the action that led here
    actions: list[Action] = field(default_factory=list)
    remarks: dict[int, Sequence[Event]] = field(default_factory=dict)


@lru_cache(16)
def _events_of(stretch: _Stretch[AnyMatch]) -> list[Event]:
    match, events = stretch.start.copy(), list[Event]()
    for at, action in enumerate(stretch.actions):
        events += [*match.apply(action), *stretch.remarks.get(at, ())]
    return events


class Timeline(Generic[AnyMatch]):
    def __init__(self, game: AnyMatch, progress: Progress = unwatched) -> None:
        """Replay the game. If the rules no longer give its state, keep only the last position."""
        self._begin(game.rewound(0), 0, opening_events(game.start))
        with suppress(IllegalAction):
            for at, action in enumerate(game.history):
                self._play(action)
                if not at % STRETCH:
                    give_way()
                    progress(at / len(game.history))
        if self.moves != len(game.history) or self._now.state != game.state:
            self._begin(game, len(game.history), [])

    @property
    def first_move(self) -> int:
        """The earliest move that can be viewed."""
        return self._stretches[0].first_move

    @property
    def moves(self) -> int:
        return self._stretches[-1].first_move + len(self._stretches[-1].actions)

    @property
    def events(self) -> Events:
        opening, stretches, recent = self._opening, self._stretches, self._recent
        last = stretches[-1]

        def event_at(number: int) -> Event:
            if number >= last.first_event:
                return recent[number - last.first_event]
            if number < len(opening):
                return opening[number]
            found = stretches[bisect_right(stretches, number, key=attrgetter("first_event")) - 1]
            return _events_of(found)[number - found.first_event]

        return Events(last.first_event + len(recent), event_at)

    def follow(self, game: AnyMatch, remarks: Sequence[Event] = ()) -> None:
        """Catch up with the game's new moves, and with any direct change to its state.

        `remarks` are extra log events for the last move.
        """
        fresh = game.history[self.moves :]
        with suppress(IllegalAction):
            for left, action in enumerate(fresh, start=1 - len(fresh)):
                self._play(action, () if left else remarks)
        if self.moves != len(game.history):
            self._begin(game, len(game.history), [])
        elif self._now.state != game.state:
            self._mark(game, self.moves, len(self.events))

    def until(self, moves: int) -> Self:
        """A copy of the timeline that ends after `moves` moves."""
        at = bisect_right(self._stretches, moves, key=attrgetter("first_move")) - 1
        stretch, earlier = self._stretches[at], copy.copy(self)
        earlier._stretches, earlier.latest = self._stretches[:at], stretch.before
        earlier._mark(stretch.start, stretch.first_move, stretch.first_event)
        for number, action in enumerate(stretch.actions[: moves - stretch.first_move]):
            earlier._play(action, stretch.remarks.get(number, ()))
        return earlier

    def game(self, history: Sequence[Action]) -> AnyMatch:
        """The game at the timeline's end. `history` must go at least that far."""
        game = self._now.copy()
        game.history = History(history[: self.moves])
        return game

    def _begin(self, game: AnyMatch, moves: int, opening: list[Event]) -> None:
        self._stretches: list[_Stretch[AnyMatch]] = []
        self._opening, self.latest = opening, list[Event]()
        self._mark(game, moves, len(opening))

    def _mark(self, game: AnyMatch, moves: int, events: int) -> None:
        start = game.copy()
        start.history = History()
        self._stretches.append(_Stretch(start, moves, events, self.latest))
        self._now, self._recent = start.copy(), list[Event]()

    def _play(self, action: Action, remarks: Sequence[Event] = ()) -> None:
        stretch = self._stretches[-1]
        self.latest = [*self._now.apply(action), *remarks]
        self._recent += self.latest
        if remarks:
            stretch.remarks[len(stretch.actions)] = remarks
        stretch.actions.append(action)
        if len(stretch.actions) == STRETCH:
            self._mark(self._now, self.moves, stretch.first_event + len(self._recent))


def replayable(match: AnyMatch) -> AnyMatch:
    """A copy of the game. If its history does not replay, it starts from its last position."""
    is_whole = not Timeline(match).first_move
    return match.copy() if is_whole else match.from_state(match.state.copy())
