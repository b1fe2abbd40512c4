import pytest

import monopoly_panel as mp
from monopoly_panel.odds.returns import group_return


@pytest.mark.parametrize("stay_in_jail", [False, True])
def test_a_groups_return_is_its_expected_rent_over_its_cost(stay_in_jail):
    board = mp.load_board("classic")
    odds = mp.landing_odds(board, stay_in_jail=stay_in_jail)
    bare, *_, hotels = group_return(board, frozenset({37, 39}), stay_in_jail)
    assert bare == pytest.approx(100 * (70 * odds[37] + 100 * odds[39]) / 750)
    assert hotels == pytest.approx(100 * (1500 * odds[37] + 2000 * odds[39]) / 2750)
