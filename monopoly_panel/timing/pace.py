"""How long a move takes to watch. The board animates to it, and bots and timers wait for it."""

from collections.abc import Iterable, Set

from monopoly_panel.engine.events import CardDrawn, Event, Jailed, Moved, Rolled
from monopoly_panel.engine.state import State
from monopoly_panel.engine.words import Phase
from monopoly_panel.messages import N_, Message

SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
SPEED_NAMES = {
    "slow": N_("Slow"),
    "normal": N_("Normal"),
    "fast": N_("Fast"),
    "instant": N_("Instant"),
}
STEP_SECONDS, MAX_WALK = 0.15, 2.0
_SECONDS: dict[type[Event], float] = {Rolled: 0.6, CardDrawn: 1.5, Jailed: 0.6}
# Even an instant bot leaves the page a moment to draw and to answer clicks.
MIN_THOUGHT = 0.03
SECONDS_AMONG_BOTS = 0.08
_THOUGHT = {Phase.TRADE: 1.2, Phase.BUY: 0.9, Phase.DEBT: 0.5, Phase.AUCTION: 0.5}
# Why a bankrupt player cannot skip to the result.
PEOPLE_PLAY_ON = Message("Other people are still playing.")
HURRYING = Message("The bots are finishing the game…")


def seconds_of(event: Event, speed: str) -> float:
    if isinstance(event, Moved):
        return SPEEDS[speed] * min(STEP_SECONDS * abs(event.steps), MAX_WALK)
    return SPEEDS[speed] * _SECONDS.get(type(event), 0.0)


def seconds_to_show(events: Iterable[Event], speed: str) -> float:
    return sum(seconds_of(event, speed) for event in events)


def seconds_to_think(state: State, speed: str, humans: Set[int] | None = None) -> float:
    """An auction that the `humans` have all left is only to be got through."""
    seconds = _THOUGHT.get(state.phase, 0.7)
    if state.auction and humans is not None and humans.isdisjoint(state.auction.bidders):
        seconds = SECONDS_AMONG_BOTS
    return max(MIN_THOUGHT, SPEEDS[speed] * seconds)
