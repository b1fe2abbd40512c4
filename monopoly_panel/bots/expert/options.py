"""The plans open to a player, and the choice between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from monopoly_panel.bots.winning import chances_in
from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.state import State
from monopoly_panel.odds.rolls import Branch
from monopoly_panel.odds.winning.positions import Style

# Two chances that are closer than this are level. The first is for even chances, and it shrinks to
# the second as a game becomes one-sided.
LEVEL, LEAST_LEVEL = 0.01, 0.002
NEAR_THE_LIMIT = 20  # rounds


class MovePlan(NamedTuple):
    """A move, and the moves that are meant to follow it."""

    actions: tuple[Action, ...]
    end: State  # where it is expected to lead
    outcomes: Sequence[Branch] = ()  # what it is judged by, if not by `end`
    is_sure: bool = True  # False if `end` is a guess at how an auction goes


@dataclass(frozen=True)
class Option:
    """A plan's moves, and the chance of winning that they lead to."""

    actions: tuple[Action, ...]
    chance: float
    plan: MovePlan = field(repr=False, compare=False)

    @property
    def action(self) -> Action:
        return self.actions[0]

    @property
    def end(self) -> State:
        return self.plan.end


@dataclass(frozen=True)
class Weighing:
    chosen: Option
    others: Sequence[Option] = ()  # one for each other first move, the best first

    @property
    def level(self) -> list[Option]:
        """The others that the estimate cannot separate from the chosen one."""
        return [other for other in self.others if not is_ahead(self.chosen.chance, other.chance)]


def is_ahead(chance: float, other: float, level: float = LEVEL) -> bool:
    middle = (chance + other) / 2
    return chance - other > max(LEAST_LEVEL, level * 4 * middle * (1 - middle))


def is_near_the_limit(state: State) -> bool:
    return bool(state.last_round and state.last_round - state.round < NEAR_THE_LIMIT)


def valued(plans: Iterable[MovePlan], style: Style = Style.UNKNOWN) -> list[Option]:
    """Each plan with its winning chance, in the same order."""
    listed = [*plans]
    judged = [plan.outcomes or [Branch(1, plan.end)] for plan in listed]
    seat = listed[0].actions[0].seat
    chances = iter(
        chances_in([end for outcomes in judged for _, end in outcomes], (), style)[:, seat].tolist()
    )
    return [
        Option(plan.actions, sum(share * next(chances) for share, _ in outcomes), plan)
        for plan, outcomes in zip(listed, judged, strict=True)
    ]


def best_of(options: Sequence[Option], usual: Sequence[Action], level: float) -> Weighing:
    """The best option or, if it is level with that, the best that starts with the `usual` moves."""
    ranked = sorted(options, key=lambda option: -option.chance)
    known = next((one for one in ranked if one.actions[: len(usual)] == tuple(usual)), ranked[0])
    chosen = ranked[0] if is_ahead(ranked[0].chance, known.chance, level) else known
    others: dict[Action, Option] = {}
    for option in ranked:
        if option.action != chosen.action:
            others.setdefault(option.action, option)
    return Weighing(chosen, [*others.values()])
