"""Landing odds and their Markov chain, for a board given by id, path or code."""

from typing import Any

from monopoly_panel.fields import suggesting
from monopoly_panel.formats.boards import DEFAULT_BOARD, BoardLike, load_board
from monopoly_panel.odds.chain import Stop, landing_shares, transitions


def landing_odds(board: BoardLike = DEFAULT_BOARD, *, stay_in_jail: bool = False) -> list[float]:
    """For each position, the long-run share of rolls that end there. The 40 sum to 1.

    Cards are taken as drawn at random. Bail is paid at once, unless `stay_in_jail`.

    >>> board = mp.load_board("dhaka")
    >>> round(mp.landing_odds(board)[board["Banani"]], 3)
    0.026
    """
    return list(landing_shares(load_board(board), stay_in_jail))


@suggesting
def transition_matrix(board: BoardLike = DEFAULT_BOARD, *, stay_in_jail: bool = False) -> Any:
    """A DataFrame of the chance that one roll leads from a row's state to a column's.

    A state is a `position`, the `doubles` just rolled in a row, and `jail`: 0 for a free token,
    and 1 to 3 for a prisoner before that roll. The stationary distribution, summed by position,
    is `landing_odds`.

    >>> mp.transition_matrix("dhaka").shape
    (118, 118)
    """
    import pandas as pd  # type: ignore[import-untyped] # noqa: PLC0415 - slow to import

    steps = transitions(load_board(board), stay_in_jail)
    stops = sorted(steps, key=_label)
    states = pd.MultiIndex.from_tuples(map(_label, stops), names=["position", "doubles", "jail"])
    chances = [[steps[start].get(end, 0.0) for end in stops] for start in stops]
    return pd.DataFrame(chances, index=states, columns=states)


def _label(stop: Stop) -> tuple[int, int, int]:
    return stop.position, stop.doubles, stop.jail_rolls + 1 if stop.in_jail else 0
