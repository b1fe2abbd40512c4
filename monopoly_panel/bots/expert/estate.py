"""The expert's plans for building, raising cash and leaving jail."""

from collections.abc import Iterator

from monopoly_panel.bots import cash
from monopoly_panel.bots.building import Builder, next_improvement
from monopoly_panel.bots.expert.options import MovePlan
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.normal import END_TURN
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import HOTEL
from monopoly_panel.engine.legality import legal_actions, refusal
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Phase, Verb
from monopoly_panel.odds.rolls import after, branches
from monopoly_panel.odds.rungs import RENT_JUMP


def paying(state: State, seat: int, cost: int) -> MovePlan | None:
    """A plan that mortgages loose assets to afford `cost`, or None if they are not enough."""
    player = state.players[seat]
    if cash.within_reach(state, player) < cost:
        return None
    actions = (cash.plan_to_raise(state, seat, cost) or []) if player.cash < cost else []
    return MovePlan(tuple(actions), after(state, *actions) if actions else state)


def endings(bot: Hard, state: State, seat: int) -> Iterator[MovePlan]:
    """Plans to end the turn now, or after building."""
    end = END_TURN[seat]
    yield MovePlan((end,), after(state, end))
    for actions, built, *_ in buildings(bot, state, seat):
        yield MovePlan((*actions, end), after(built, end))


def buildings(bot: Hard, state: State, seat: int) -> list[MovePlan]:
    """A plan that stops after each building: the best ones first, or three on each street first."""
    plans = (
        plan for most in (HOTEL, RENT_JUMP) for plan in _building(state, seat, bot.builder, most)
    )
    return [*{plan.actions: plan for plan in plans}.values()]


def _building(state: State, seat: int, builder: Builder, most: int) -> Iterator[MovePlan]:
    actions: tuple[Action, ...] = ()
    while improvement := next_improvement(builder, state, state.players[seat], most):
        _, cost, action = improvement
        if not (funded := paying(state, seat, cost)) or refusal(funded.end, action):
            return
        actions, state = (*actions, *funded.actions, action), after(funded.end, action)
        yield MovePlan(actions, state)


def whole(bot: Hard, plan: MovePlan) -> Iterator[MovePlan]:
    """The plan with each way to finish the turn, if that is what its player does next."""
    seat = plan.actions[0].seat
    if plan.outcomes or plan.end.phase is not Phase.END or plan.end.waiting_on != seat:
        yield plan
        return
    for ending in endings(bot, plan.end, seat):
        yield plan._replace(actions=plan.actions + ending.actions * plan.is_sure, end=ending.end)


def debt_plans(state: State, seat: int) -> Iterator[MovePlan]:
    """A plan for each sale or mortgage, after which the rest is raised in the least harmful way."""
    assert state.debt
    pay = shared_action(seat, Verb.PAY_DEBT)
    for action in legal_actions(state, seat):
        if action.do in (Verb.MORTGAGE, Verb.SELL):
            first = after(state, action)
            if (rest := cash.plan_to_raise(first, seat, state.debt.amount)) is not None:
                yield MovePlan((action, *rest, pay), after(first, *rest, pay))


def jail_plans(state: State, player: Player) -> Iterator[MovePlan]:
    """Plans to roll for doubles or to leave first, each averaged over every roll."""
    leave = shared_action(player.seat, Verb.USE_JAIL_CARD if player.jail_cards else Verb.PAY_BAIL)
    yield MovePlan((shared_action(player.seat, Verb.ROLL),), state, [*branches(state, cards=1)])
    if not refusal(state, leave):
        free = after(state, leave)
        yield MovePlan((leave,), free, [*branches(free, cards=1)])
