"""The danger that cash is kept for, and the least harmful way to raise more."""

from itertools import compress

from monopoly_panel.engine import rules
from monopoly_panel.engine.actions import Action, shared_action
from monopoly_panel.engine.board import SIZE
from monopoly_panel.engine.buildings import sale_value
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.mortgage import mortgage_value
from monopoly_panel.engine.rent import rent_now
from monopoly_panel.engine.state import Player, State

ROLL_CHANCES = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


def worst_rent(state: State, player: Player) -> int:
    """The highest rent on any rival's buildings."""
    worst, buildings, spaces = 0, state.buildings, state.board.spaces
    for position in compress(range(SIZE), buildings):
        if (
            position not in player.deeds
            and (rent := spaces[position].rents[buildings[position]]) > worst
        ):
            worst = rent
    return worst


def charges_ahead(state: State, player: Player) -> list[tuple[float, int]]:
    """The chance of each total of the next roll, with the rent or tax where it ends."""
    charges = []
    for total, chance in ROLL_CHANCES.items():
        position = (player.position + total) % SIZE
        rent = 0 if position in player.deeds else rent_now(state, position, total)
        charges.append((chance, rent + state.board.spaces[position].tax))
    return charges


def loose_assets(state: State, player: Player) -> list[int]:
    """What can be mortgaged without touching a whole colour group, the poorest earner first."""
    spaces = state.board.spaces
    loose = [
        position
        for position in player.deeds - state.mortgaged
        if spaces[position].type != "street" or not state.owns_family(player, position)
    ]
    if len(loose) < 2:
        return loose
    return sorted(loose, key=lambda at: (rent_now(state, at) / (spaces[at].price or 1), at))


def loose_cash(state: State, player: Player) -> int:
    return sum(mortgage_value(state.board.spaces[at]) for at in loose_assets(state, player))


def raise_cash(state: State, player: Player) -> Action | None:
    """One step: mortgage loose assets, then bare groups, and only then sell buildings."""
    seat, spaces = player.seat, state.board.spaces
    if loose := loose_assets(state, player):
        return shared_action(seat, "mortgage", loose[0])
    for position in sorted(player.deeds - state.mortgaged):
        if not state.family_is_built(position):
            return shared_action(seat, "mortgage", position)

    def rent_lost_for_cash(position: int) -> float:
        street, level = spaces[position], state.buildings[position]
        return (street.rents[level] - street.rents[level - 1]) / (sale_value(street) or 0.5)

    built = [position for position in sorted(player.deeds) if state.buildings[position]]
    sales = (shared_action(seat, "sell", at) for at in sorted(built, key=rent_lost_for_cash))
    return next((sale for sale in sales if rules.refusal(state, sale) is None), None)


def plan_to_raise(state: State, seat: int, amount: int) -> list[Action] | None:
    """The steps that bring a player's cash up to `amount`, or None if nothing would."""
    trial, plan = state.copy(), []
    player = trial.players[seat]
    while player.cash < amount:
        if (step := raise_cash(trial, player)) is None:
            return None
        Match.from_state(trial, trial).apply(step)
        plan.append(step)
    return plan
