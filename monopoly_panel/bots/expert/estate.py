"""The courses that concern a player's own estate: building, raising cash, and jail."""

from collections.abc import Callable, Iterator

from monopoly_panel.bots import cash
from monopoly_panel.bots.expert.options import Course
from monopoly_panel.bots.hard import Hard
from monopoly_panel.bots.winning import quiet
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.legality import legal_actions, refusal
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.rolls import after, branches

MAX_BUILDINGS_AHEAD = 10
Site = Callable[[State, Player], tuple[int, Action] | None]


def paying(state: State, seat: int, cost: int) -> Course | None:
    """The mortgages of loose assets that a payment takes, if they are enough."""
    player = state.players[seat]
    if cash.within_reach(state, player) < cost:
        return None
    steps = (cash.plan_to_raise(state, seat, cost) or []) if player.cash < cost else []
    return Course(tuple(steps), after(state, *steps) if steps else state)


def improvements(bot: Hard, state: State, seat: int) -> Iterator[Course]:
    """Ending the turn now, or after each building: on the best streets first, or evenly."""

    def best(now: State, player: Player) -> tuple[int, Action] | None:
        step = bot.best_step(now, player)
        return step and step[1:]

    def even(now: State, player: Player) -> tuple[int, Action] | None:
        for _, cost, verb, position in bot.builder.steps(now, player):
            if now.owns_family(player, position) and now.board.spaces[position].type == "street":
                return cost, shared_action(seat, verb, position)
        return None

    end = shared_action(seat, Verb.END_TURN)
    yield Course((end,), after(state, end))
    for site in (best, even):
        for steps, built, _ in _building(state, seat, site):
            yield Course(steps, after(built, end))


def _building(state: State, seat: int, site: Site) -> Iterator[Course]:
    steps: tuple[Action, ...] = ()
    for _ in range(MAX_BUILDINGS_AHEAD):
        if not (step := site(state, state.players[seat])):
            return
        cost, action = step
        if not (funded := paying(state, seat, cost)) or refusal(funded.end, action):
            return
        steps, state = (*steps, *funded.steps, action), after(funded.end, action)
        yield Course(steps, state)


def ways_to_raise(state: State, seat: int) -> Iterator[Course]:
    """Each sale or mortgage, with the rest of the debt found as a sound player would."""
    for action in legal_actions(state, seat):
        if action.do in (Verb.MORTGAGE, Verb.SELL):
            yield Course((action,), quiet(after(state, action)))


def ways_out_of_jail(state: State, player: Player) -> Iterator[Course]:
    """Rolling for doubles, or leaving first. Each is judged by every roll."""
    leave = shared_action(player.seat, Verb.USE_JAIL_CARD if player.jail_cards else Verb.PAY_BAIL)
    yield Course((shared_action(player.seat, Verb.ROLL),), state, [*branches(state, cards=1)])
    if not refusal(state, leave):
        free = after(state, leave)
        yield Course((leave,), free, [*branches(free, cards=1)])
