"""What a visitor owes."""

from monopoly_panel.engine.board import Board, Space
from monopoly_panel.engine.events import Payment, Rested
from monopoly_panel.engine.rules.money import charge
from monopoly_panel.engine.state import Player, State
from monopoly_panel.engine.words import Cause, Reason

# Every rent is its `base` multiplied by `times`. The other figures say why.
Figures = dict[str, int]
Assets = frozenset[int]
AVERAGE_ROLL = 7


def street_rent(board: Board, street: Space, assets: Assets, buildings: int, _roll: int) -> Figures:
    """The deed's rent, doubled on a bare street of a whole group."""
    doubled = not buildings and board.family[street.position] <= assets
    return {"base": street.rents[buildings], "times": 2 if doubled else 1, "count": buildings}


def station_rent(board: Board, station: Space, assets: Assets, _built: int, _roll: int) -> Figures:
    """The deed's rent for the number of stations that the owner has."""
    count = len(board.family[station.position] & assets)
    return {"base": station.rents[count - 1], "times": 1, "count": count}


def utility_rent(board: Board, utility: Space, assets: Assets, _built: int, roll: int) -> Figures:
    """The roll that began the move, times the multiplier for one utility or for both."""
    count = len(board.family[utility.position] & assets)
    return {"base": roll, "times": board.utility_multipliers[count - 1], "count": count}


RENTS = {"street": street_rent, "station": station_rent, "utility": utility_rent}


def rent_of(
    board: Board, position: int, assets: Assets, buildings: int = 0, roll: int = AVERAGE_ROLL
) -> int:
    """What this asset would earn for someone with these assets."""
    asset = board.spaces[position]
    figures = RENTS[asset.type](board, asset, assets, buildings, roll)
    return figures["base"] * figures["times"]


def rent_waived(state: State, owner: Player, position: int) -> Cause | None:
    """Why this asset earns nothing now, if it does not."""
    if position in state.mortgaged:
        return Cause.MORTGAGED
    if owner.in_jail and state.settings.no_rent_in_jail:
        return Cause.OWNER_IN_JAIL
    return None


def rent_now(state: State, position: int, roll: int = AVERAGE_ROLL) -> int:
    """What another player would pay for landing here."""
    seat = state.owners[position]
    if seat is None or rent_waived(state, state.players[seat], position):
        return 0
    assets = state.players[seat].assets
    return rent_of(state.board, position, assets, state.buildings[position], roll)


def collect_rent(
    state: State, visitor: Player, owner: Player, asset: Space, times: int = 0
) -> None:
    """Charge rent. A card's `times` multiplies a station's, or sets a utility's multiplier."""
    cause = Cause.OWN if owner is visitor else rent_waived(state, owner, asset.position)
    if cause:
        state.events.append(Rested(visitor.seat, asset.position, cause))
        return
    assert state.dice
    buildings = state.buildings[asset.position]
    figures = RENTS[asset.type](state.board, asset, owner.assets, buildings, sum(state.dice))
    if times:
        figures |= {"times": times, "by_card": 1}
    amount = figures["base"] * figures["times"]
    charge(state, Payment(visitor.seat, owner.seat, amount, Reason.RENT, asset.position, figures))
