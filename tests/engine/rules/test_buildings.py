from tests.support.games import built, cash, game_at, mortgaged, play, refused


def test_building_needs_the_whole_group_and_a_street():
    game = game_at(assets={39: 0, 37: 1, 5: 0, 15: 0, 25: 0, 35: 0})
    assert "whole colour group" in refused(game, "build 39")
    assert "does not own" in refused(game, "build 37")
    assert "Only streets" in refused(game, "build 5")


def test_building_need_not_be_even_and_the_fifth_is_a_hotel():
    game = play(game_at(assets={37: 0, 39: 0}), *["build 39"] * 5)
    assert (cash(game)[0], game.state.buildings[39], game.state.buildings[37]) == (500, 5, 0)
    assert "already has a hotel" in refused(game, "build 39")


def test_the_bank_never_runs_out():
    streets = [1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19]
    game = game_at(assets=dict.fromkeys(streets, built(0, 4)) | {37: 0, 39: 0})
    assert sum(play(game, "build 39").state.buildings) == 45


def test_a_sold_hotel_becomes_four_houses_for_half_a_house_cost():
    game = play(game_at(assets={37: 0, 39: built(0, 5)}), "sell 39")
    assert (cash(game)[0], game.state.buildings[39]) == (1600, 4)
    assert "no building" in refused(game, "sell 37")


def test_a_mortgage_pays_half_and_lifting_costs_a_tenth_more_rounded_down():
    game = play(game_at(assets={37: 0}), "mortgage 37")
    assert cash(game)[0] == 1500 + 175
    assert "already mortgaged" in refused(game, "mortgage 37")
    assert cash(play(game, "unmortgage 37"))[0] == 1500 + 175 - 192
    assert "not mortgaged" in refused(game, "unmortgage 37")


def test_no_mortgage_while_the_group_has_a_building():
    game = game_at(assets={37: 0, 39: built(0, 1)})
    assert "sell the buildings" in refused(game, "mortgage 37")


def test_mortgaging_again_still_stops_building():
    game = play(game_at(assets={37: 0, 39: 0}), "mortgage 37", "unmortgage 37", "mortgage 37")
    assert "lift the mortgages" in refused(game, "build 39")
    assert [action.position for action in game.legal_actions() if action.do == "unmortgage"] == [37]


def test_building_and_lifting_need_the_cash():
    game = game_at({"cash": 40}, assets={1: 0, 3: 0, 5: mortgaged(0)})
    assert "$50" in refused(game, "build 1")
    assert "$110" in refused(game, "unmortgage 5")
