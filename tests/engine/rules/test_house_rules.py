import pytest

import monopoly_panel as mp
from monopoly_panel.engine.settings import PRESETS
from monopoly_panel.text.language import language
from monopoly_panel.text.rulebook import rulebook
from monopoly_panel.text.settings import HOUSE_RULES
from tests.support.games import NAMES, built, card, cash, game_at, play, play_out, refused


def test_even_building():
    game = play(game_at(assets={37: 0, 39: 0}, settings={"even_building": True}), "build 39")
    assert "start with Park Place" in refused(game, "build 39")
    assert "start with Boardwalk" in refused(play(game, "build 37", "build 39"), "sell 37")


def test_a_limited_bank_runs_out_and_a_sold_hotel_takes_what_is_left():
    assets = dict.fromkeys([1, 3, 6, 8, 9, 11, 13], built(0, 4)) | {
        14: built(0, 3),
        37: 0,
        39: built(0, 5),
    }
    game = game_at(assets=assets, settings={"limited_buildings": True})
    assert "no houses left" in refused(play(game.copy(), "build 37"), "build 37")
    assert (play(game, "sell 39").state.buildings[39], cash(game)[0]) == (1, 1500 + 4 * 100)


def test_no_skipping():
    game = play(game_at(dice=[[1, 2]], settings={"must_auction": True}), "roll")
    assert "must be auctioned" in refused(game, "skip")


@pytest.mark.parametrize(
    ("board", "steps"), [("classic", [10, 20, 50, 100]), ("dhaka", [100, 200, 500, 1000])]
)
def test_scaled_bids(board, steps):
    game = play(
        game_at(board=board, dice=[[1, 2]], settings={"scaled_bids": True}), "roll", "auction"
    )
    assert [action.step for action in game.legal_actions() if action.do == "bid"] == steps


def test_the_jackpot():
    game = game_at({}, {"position": 17}, dice=[[1, 3], [1, 2]], settings={"jackpot": True})
    assert (cash(play(game, "roll", "end_turn", "roll")), game.state.jackpot) == ([1300, 1700], 0)


@pytest.mark.parametrize(("dice", "salary"), [([2, 3], 400), ([2, 4], 200)])
def test_double_salary_is_only_for_landing(dice, salary):
    game = game_at({"position": 35}, dice=[dice], settings={"double_go": True})
    assert cash(play(game, "roll"))[0] == 1500 + salary


def test_no_rent_in_jail():
    game = game_at(
        {}, {"in_jail": True}, assets={3: 1}, dice=[[1, 2]], settings={"no_rent_in_jail": True}
    )
    assert cash(play(game, "roll")) == [1500, 1500]


def test_jail_cards_trade_only_by_the_house_rule():
    offer = mp.Action(0, "offer", to=1, give={"jail_cards": 1})
    assert "cannot be traded" in refused(game_at({"jail_cards": 1}), offer)
    game = play(game_at({"jail_cards": 1}, settings={"trade_jail_cards": True}), offer, "accept")
    assert [player.jail_cards for player in game.players] == [0, 1]


@pytest.mark.parametrize(
    ("settings", "first"), [({"round_limit": 1}, []), ({"time_limit": 30}, ["time_up"])]
)
def test_at_a_limit_the_round_is_played_out_and_the_richest_wins(settings, first):
    game = game_at({"cash": 1101}, assets={39: 0}, dice=[[4, 6]] * 2, settings=settings)
    assert play(game, *first, "roll", "end_turn", "roll").winner is None
    assert play(game, "end_turn").winner == 0


def test_a_quick_start_deals_three_each():
    assert [
        len(player.assets) for player in mp.Game(NAMES, settings={"quick_start": True}).players
    ] == [3] * 8


def test_going_back_pays_no_salary_and_lands():
    game = play(game_at(chest=card("back", 3), dice=[[1, 1]]), "roll")
    assert (game.players[0].position, cash(game)[0], game.phase) == (39, 1500, "buy")


def test_the_next_utility():
    game = play(game_at({"position": 33}, chance=card("nearest_utility"), dice=[[1, 2]]), "roll")
    assert (game.players[0].position, cash(game)[0]) == (12, 1700)


@pytest.mark.parametrize("rule", HOUSE_RULES)
def test_each_rule_is_off_by_default_and_changes_how_to_play(rule):
    board = mp.load_board("classic")
    assert rulebook(language(), board, mp.Settings(**{rule: True})) != rulebook(
        language(), board, mp.Settings()
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_bots_finish_under_each_preset(preset):
    games = [
        play_out(mp.Game(NAMES[:4], seed=seed, settings=mp.Settings.preset(preset)))
        for seed in range(20)
    ]
    assert sum(game.winner is not None for game in games) >= 18
