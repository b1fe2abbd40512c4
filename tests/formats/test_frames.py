import pytest

import monopoly_panel as mp
from tests.support.games import NAMES, game_at, play, play_out


def test_a_row_for_each_player_after_each_turn():
    game = play(game_at(dice=[[1, 2], [1, 2]]), "roll", "buy", "end_turn", "roll")
    rows = game.to_dataframe("turns")[["turn", "seat", "cash", "net_worth", "position"]]
    assert rows.to_numpy().tolist() == [
        [1, 0, 1440, 1500, 3],
        [1, 1, 1500, 1500, 0],
        [2, 0, 1444, 1504, 3],
        [2, 1, 1496, 1496, 3],
    ]


def test_the_payments_of_a_whole_game_add_up_to_its_cash():
    game = play_out(mp.Game(NAMES[:3], seed=3))
    events, turns = game.to_dataframe("events"), game.to_dataframe()
    for player in game.players:
        got, paid = (
            events[events[column] == player.seat].amount.sum() for column in ("payee", "payer")
        )
        assert 15_000 + got - paid == player.cash
    assert (events.type.iloc[-1], events.move.iloc[-1]) == ("Won", len(game.history))
    assert (len(turns), events.turn.max()) == (3 * game.state.turns, game.state.turns)


def test_a_game_with_no_move_has_its_columns_and_a_wrong_kind_is_named():
    game = mp.Game(NAMES[:2])
    assert (len(game.to_dataframe().cash), len(game.to_dataframe("events").type)) == (0, 0)
    with pytest.raises(ValueError, match='Did you mean "turns"'):
        game.to_dataframe("turn")
