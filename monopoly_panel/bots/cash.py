"""The charges that a player may soon face, and the least harmful way to raise cash."""

from collections.abc import Callable

from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import SIZE
from monopoly_panel.engine.legality import refusal
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.buildings import sale_value
from monopoly_panel.engine.rules.mortgage import mortgage_value
from monopoly_panel.engine.rules.rent import rent_now
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Verb
from monopoly_panel.odds.dice import TOTAL_CHANCES

POCKETS = 12  # a bot's pocket money is the starting money divided by this


def first_amount(low: int, high: int, is_enough: Callable[[int], bool], step: int = 1) -> int:
    """The least from `low` to `high` that is enough, or else the step after the last.

    In a browser, `bisect` stops at 2**31, and a player can have more than that.
    """
    first, last = 0, (high - low) // step + 1
    while first < last:
        middle = (first + last) // 2
        first, last = (first, middle) if is_enough(low + middle * step) else (middle + 1, last)
    return low + first * step


def worst_rent(state: State, player: Player) -> int:
    """The highest rent on any rival's buildings."""
    worst, spaces, buildings = 0, state.board.spaces, state.buildings
    for position in state.built - player.assets:
        if (rent := spaces[position].rents[buildings[position]]) > worst:
            worst = rent
    return worst


def sound_reserve(state: State, player: Player) -> int:
    """The cash that the normal bot keeps for rents and taxes."""
    return state.board.start_money // POCKETS + worst_rent(state, player) // 4


def charges_ahead(state: State, player: Player) -> list[tuple[float, int]]:
    """The chance of each total of the next roll, with the rent or tax where it ends."""
    charges = []
    for total, chance in TOTAL_CHANCES.items():
        position = (player.position + total) % SIZE
        rent = 0 if position in player.assets else rent_now(state, position, total)
        charges.append((chance, rent + state.board.spaces[position].tax))
    return charges


def loose_assets(state: State, player: Player) -> list[int]:
    """What can be mortgaged without touching a whole colour group, the poorest earner first."""
    loose = player.assets.difference(state.mortgaged, *player.groups)
    if len(loose) < 2:
        return [*loose]
    spaces = state.board.spaces
    return sorted(loose, key=lambda at: (rent_now(state, at) / (spaces[at].price or 1), at))


def raised_by(state: State, assets: list[int]) -> int:
    """The cash that mortgaging these assets would bring."""
    return sum(mortgage_value(state.board.spaces[at]) for at in assets)


def within_reach(state: State, player: Player) -> int:
    """A player's cash, plus what mortgaging their loose assets would raise."""
    return player.cash + raised_by(state, loose_assets(state, player))


def raise_cash(state: State, player: Player) -> Action | None:
    """The next action to raise cash: mortgage loose assets, then bare groups, then sell."""
    if loose := loose_assets(state, player):
        return shared_action(player.seat, Verb.MORTGAGE, loose[0])
    bare: list[int] = []
    for group in player.groups:
        if group.isdisjoint(state.built):
            bare += group - state.mortgaged
    return (
        shared_action(player.seat, Verb.MORTGAGE, min(bare)) if bare else _best_sale(state, player)
    )


def _best_sale(state: State, player: Player) -> Action | None:
    """The sale of a building that loses the least rent for the cash it brings."""
    sales = []
    for position in player.assets.intersection(state.built):
        street, level = state.board.spaces[position], state.buildings[position]
        lost = street.rents[level] - street.rents[level - 1]
        sales.append((lost / (sale_value(street) or 0.5), position))
    sales.sort()
    for _, position in sales:
        if refusal(state, sale := shared_action(player.seat, Verb.SELL, position)) is None:
            return sale
    return None


def plan_to_raise(state: State, seat: int, amount: int) -> list[Action] | None:
    """The actions that bring a player's cash up to `amount`, or None if none would."""
    trial, plan = state.copy(), []
    player = trial.players[seat]
    while player.cash < amount:
        if (step := raise_cash(trial, player)) is None:
            return None
        Match.from_state(trial, trial).apply(step)
        plan.append(step)
    return plan
