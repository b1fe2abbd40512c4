from collections import Counter

import numpy as np
import pytest

import monopoly_panel as mp
from monopoly_panel.odds.chain import landing_shares, rent_shares
from tests.support.games import card


def observed(board, stay, games=400, rolls=400):
    """Where rolls end in the real engine. Each game has its own shuffle."""
    ends = Counter()
    for seed in range(games):
        game = mp.Game(["A", "B"], board, seed, mp.Settings(starting_money=10**9))
        # A token leaves GO at the start, which is not yet the long run.
        for roll in range(-40, rolls):
            player = game.players[game.state.turn]
            if player.in_jail and not stay:
                game.apply(mp.Action(player.seat, "pay_bail"))
            game.apply(mp.Action(player.seat, "roll"))
            ends[player.position] += roll >= 0
            for phase, verb in (("buy", "skip"), ("end", "end_turn")):
                if game.phase == phase:
                    game.apply(mp.Action(player.seat, verb))
    return [ends[position] / (games * rolls) for position in range(40)]


def with_moving_cards():
    cards = card("back", 3) + card("nearest_utility") + card("money", 1)
    return mp.Board.from_dict(mp.load_board("classic").to_dict() | {"chance": cards})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "stay"), [("classic", False), ("dhaka", True), (with_moving_cards(), False)]
)
def test_the_odds_agree_with_long_runs_of_the_engine(board, stay):
    odds = mp.landing_odds(board, stay_in_jail=stay)
    assert (len(odds), sum(odds), odds[30]) == (40, pytest.approx(1), 0)
    assert odds == pytest.approx(observed(board, stay), rel=0.04, abs=0.0012)


@pytest.mark.parametrize(("board", "stay"), [("classic", False), ("dhaka", True)])
def test_the_matrix_settles_on_the_landing_odds(board, stay):
    matrix = mp.transition_matrix(board, stay_in_jail=stay)
    assert (matrix.index.equals(matrix.columns), matrix.index.is_unique) == (True, True)
    assert matrix.sum(axis="columns").tolist() == pytest.approx([1] * len(matrix))
    shares = np.linalg.matrix_power(matrix.to_numpy(), 1024)[0]
    by_position = np.bincount(matrix.index.get_level_values("position"), shares)
    assert by_position == pytest.approx(mp.landing_odds(board, stay_in_jail=stay))


def test_the_labels_of_the_matrix_mean_what_they_say():
    matrix = mp.transition_matrix("classic", stay_in_jail=True)
    assert matrix.loc[(0, 0, 0), (8, 1, 0)] == pytest.approx(1 / 36)
    assert matrix.loc[(10, 0, 1), (10, 0, 2)] == pytest.approx(5 / 6)
    assert matrix.loc[(39, 2, 0), (10, 0, 1)] >= 1 / 6


def test_a_card_that_multiplies_a_rent_counts_as_that_many_landings():
    def shares(function, **more):
        return function(mp.load_board({"extends": "classic", "chance": card("nearest", **more)}))

    # The bots' values on a board without such cards stay as they were.
    assert shares(rent_shares) == shares(landing_shares) == shares(landing_shares, times=3)
    stay = mp.load_board({"extends": "classic", "chance": card("money", 0)})
    extra = shares(rent_shares, times=3)[15] - shares(rent_shares)[15]
    assert extra == pytest.approx(2 * landing_shares(stay)[7], rel=0.1)
    assert shares(rent_shares, times=3)[35] == shares(rent_shares)[35]
