"""The plans open to a player, and the choice between them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from monopoly_panel.bots.winning import chances_in
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.odds.rolls import Branch

# Where a game is all but won or lost, the estimate can hardly tell moves apart.
LEAST_DOUBT = 0.004
NEAR_THE_LIMIT = 20  # rounds


class MovePlan(NamedTuple):
    """A move, and the moves that are meant to follow it."""

    actions: tuple[Action, ...]
    end: State  # where it is expected to lead
    outcomes: Sequence[Branch] = ()  # what it is judged by, if not by `end`


@dataclass(frozen=True)
class Option:
    actions: tuple[Action, ...]
    end: State
    chance: float

    @property
    def action(self) -> Action:
        return self.actions[0]


@dataclass(frozen=True)
class Weighing:
    chosen: Option
    others: Sequence[Option] = ()  # the best first
    # How much poorer a trade would leave it by fixed values, where that is why it declines.
    poorer_by: int = 0
    holdouts: Collection[int] = ()  # the rivals with whom the chances expect no later trade


def is_near_the_limit(state: State) -> bool:
    return bool(state.last_round and state.last_round - state.round < NEAR_THE_LIMIT)


def valued(plans: Iterable[MovePlan]) -> list[Option]:
    """The best plan for each first move, sorted by winning chance, highest first."""
    listed = [*plans]
    judged = [plan.outcomes or [Branch(1, plan.end)] for plan in listed]
    seat = listed[0].actions[0].seat
    chances = iter(
        chances_in([end for outcomes in judged for _, end in outcomes])[:, seat].tolist()
    )
    options = [
        Option(plan.actions, plan.end, sum(share * next(chances) for share, _ in outcomes))
        for plan, outcomes in zip(listed, judged, strict=True)
    ]
    best: dict[Action, Option] = {}
    for option in sorted(options, key=lambda option: -option.chance):
        best.setdefault(option.action, option)
    return [*best.values()]


def best_of(options: list[Option], usual: Action, doubt: float) -> Weighing:
    """Choose an option, after taking a margin off any lead over the `usual` move.

    `doubt` is that margin at even chances. It shrinks as the game becomes one-sided.
    """
    if known := next((option for option in options if option.action == usual), None):
        par = known.chance
        margin = max(LEAST_DOUBT, doubt * 4 * par * (1 - par))
        options = [
            replace(option, chance=max(par, option.chance - margin))
            if option.chance > par
            else option
            for option in options
        ]
    best = max(options, key=lambda option: (option.chance, option.action == usual))
    return Weighing(best, [option for option in options if option is not best])
