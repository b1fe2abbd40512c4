"""The expert's plans for building, raising cash and leaving jail."""

from collections.abc import Callable, Iterator

from monopoly_panel.bots import cash
from monopoly_panel.bots.expert.options import MovePlan
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.winning import settled
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.legality import legal_actions, refusal
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.rolls import after, branches

MAX_BUILDINGS_AHEAD = 10
NextImprovement = Callable[[State, Player], tuple[int, Action] | None]


def paying(state: State, seat: int, cost: int) -> MovePlan | None:
    """A plan that mortgages loose assets to afford `cost`, or None if they are not enough."""
    player = state.players[seat]
    if cash.within_reach(state, player) < cost:
        return None
    actions = (cash.plan_to_raise(state, seat, cost) or []) if player.cash < cost else []
    return MovePlan(tuple(actions), after(state, *actions) if actions else state)


def improvements(bot: Hard, state: State, seat: int) -> Iterator[MovePlan]:
    """Plans to end the turn now or after each building, best streets first or evenly."""

    def best(now: State, player: Player) -> tuple[int, Action] | None:
        improvement = bot.best_improvement(now, player)
        return improvement and improvement[1:]

    def even(now: State, player: Player) -> tuple[int, Action] | None:
        for _, cost, verb, position in bot.builder.improvements(now, player):
            if now.owns_family(player, position) and now.board.spaces[position].type == "street":
                return cost, shared_action(seat, verb, position)
        return None

    end = shared_action(seat, Verb.END_TURN)
    yield MovePlan((end,), after(state, end))
    for choose in (best, even):
        for actions, built, _ in _building(state, seat, choose):
            yield MovePlan(actions, after(built, end))


def _building(state: State, seat: int, choose: NextImprovement) -> Iterator[MovePlan]:
    actions: tuple[Action, ...] = ()
    for _ in range(MAX_BUILDINGS_AHEAD):
        if not (improvement := choose(state, state.players[seat])):
            return
        cost, action = improvement
        if not (funded := paying(state, seat, cost)) or refusal(funded.end, action):
            return
        actions, state = (*actions, *funded.actions, action), after(funded.end, action)
        yield MovePlan(actions, state)


def debt_plans(state: State, seat: int) -> Iterator[MovePlan]:
    """A plan for each sale or mortgage, after which the normal bot raises the rest."""
    for action in legal_actions(state, seat):
        if action.do in (Verb.MORTGAGE, Verb.SELL):
            yield MovePlan((action,), settled(after(state, action)))


def jail_plans(state: State, player: Player) -> Iterator[MovePlan]:
    """Plans to roll for doubles or to leave first, each averaged over every roll."""
    leave = shared_action(player.seat, Verb.USE_JAIL_CARD if player.jail_cards else Verb.PAY_BAIL)
    yield MovePlan((shared_action(player.seat, Verb.ROLL),), state, [*branches(state, cards=1)])
    if not refusal(state, leave):
        free = after(state, leave)
        yield MovePlan((leave,), free, [*branches(free, cards=1)])
