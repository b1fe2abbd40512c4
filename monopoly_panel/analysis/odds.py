"""Landing odds, and what they make each colour group earn."""

from monopoly_panel.bots.odds import landing_shares
from monopoly_panel.engine.board import HOTEL, Board
from monopoly_panel.storage.boards import DEFAULT_BOARD, BoardLike, load_board


def landing_odds(board: BoardLike = DEFAULT_BOARD, *, stay_in_jail: bool = False) -> list[float]:
    """For each position, the long-run share of rolls that end there. The 40 sum to 1.

    Cards are taken as drawn at random. Bail is paid at once, unless `stay_in_jail`.
    """
    return list(landing_shares(load_board(board), stay_in_jail))


def group_return(board: Board, group: frozenset[int], stay_in_jail: bool = False) -> list[float]:
    """With 0 to 5 buildings on each street: the share of its cost earned in 100 rivals' rolls."""
    odds, streets = landing_shares(board, stay_in_jail), [board.spaces[at] for at in group]
    returns = []
    for level in range(HOTEL + 1):
        rent = sum(odds[it.position] * it.rents[level] * (1 if level else 2) for it in streets)
        cost = sum(it.price + level * it.house_cost for it in streets)
        returns.append(100 * rent / cost if cost else 0.0)
    return returns
