"""Landing odds, for a board by any of its names."""

from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.odds.chain import landing_shares


def landing_odds(board: BoardLike = DEFAULT_BOARD, *, stay_in_jail: bool = False) -> list[float]:
    """For each position, the long-run share of rolls that end there. The 40 sum to 1.

    Cards are taken as drawn at random. Bail is paid at once, unless `stay_in_jail`.
    """
    return list(landing_shares(load_board(board), stay_in_jail))
