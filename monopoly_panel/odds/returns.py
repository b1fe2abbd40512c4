"""What a colour group earns for its cost."""

from monopoly_panel.engine.board import HOTEL, Board
from monopoly_panel.engine.rules.rent import rent_of
from monopoly_panel.odds.chain import landing_shares


def group_return(board: Board, group: frozenset[int], stay_in_jail: bool = False) -> list[float]:
    """With 0 to 5 buildings on each street: the share of its cost earned in 100 rivals' rolls."""
    odds, streets = landing_shares(board, stay_in_jail), [board.spaces[at] for at in group]
    returns = []
    for level in range(HOTEL + 1):
        rent = sum(odds[at] * rent_of(board, at, group, level) for at in sorted(group))
        cost = sum(street.price + level * street.house_cost for street in streets)
        returns.append(100 * rent / cost if cost else 0.0)
    return returns
