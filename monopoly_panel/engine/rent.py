"""What a visitor owes."""

from monopoly_panel.engine.board import Space
from monopoly_panel.engine.events import Payment, Rested
from monopoly_panel.engine.money import charge
from monopoly_panel.engine.state import Player, State

# Every rent is its `base` multiplied by `times`. The other figures say why.
Figures = dict[str, int]


def street_rent(state: State, owner: Player, street: Space, _roll: int) -> Figures:
    """The deed's rent, doubled on a bare street of a whole group."""
    buildings = state.buildings[street.position]
    doubled = not buildings and state.owns_family(owner, street.position)
    return {"base": street.rents[buildings], "times": 2 if doubled else 1, "count": buildings}


def station_rent(state: State, owner: Player, station: Space, _roll: int) -> Figures:
    """The deed's rent for the number of stations that the owner has."""
    count = len(state.board.family[station.position] & owner.deeds)
    return {"base": station.rents[count - 1], "times": 1, "count": count}


def utility_rent(state: State, owner: Player, utility: Space, roll: int) -> Figures:
    """The roll that began the move, times the multiplier for one utility or for both."""
    count = len(state.board.family[utility.position] & owner.deeds)
    return {"base": roll, "times": state.board.utility_multipliers[count - 1], "count": count}


RENTS = {"street": street_rent, "station": station_rent, "utility": utility_rent}


def rent_waived(state: State, owner: Player, position: int) -> str | None:
    """Why this asset earns nothing now, if it does not."""
    if position in state.mortgaged:
        return "mortgaged"
    if owner.in_jail and state.settings.no_rent_in_jail:
        return "owner_in_jail"
    return None


def rent_now(state: State, position: int, roll: int = 7) -> int:
    """What another player would pay for landing here."""
    seat = state.owners[position]
    if seat is None or rent_waived(state, state.players[seat], position):
        return 0
    asset = state.board.spaces[position]
    figures = RENTS[asset.type](state, state.players[seat], asset, roll)
    return figures["base"] * figures["times"]


def collect_rent(state: State, visitor: Player, owner: Player, asset: Space) -> None:
    cause = "own" if owner is visitor else rent_waived(state, owner, asset.position)
    if cause:
        state.events.append(Rested(visitor.seat, asset.position, cause))
        return
    assert state.dice
    first, second = state.dice
    figures = RENTS[asset.type](state, owner, asset, first + second)
    amount = figures["base"] * figures["times"]
    charge(state, Payment(visitor.seat, owner.seat, amount, "rent", asset.position, figures))
