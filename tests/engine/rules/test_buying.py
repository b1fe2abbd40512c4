import pytest

import monopoly_panel as mp
from monopoly_panel.engine.rules.auction import least_bid
from tests.support.games import built, cash, game_at, mortgaged, play, refused


def on_boardwalk(*players, **rest):
    first, *others = players or [{}]
    return play(game_at({"position": 36, **first}, *others, dice=[[1, 2]], **rest), "roll")


def test_buying_costs_the_price():
    game = play(on_boardwalk(), "buy")
    assert (cash(game)[0], game.snapshot()["assets"]["39"]["owner"]) == (1500 - 400, 0)


def test_skipping_leaves_it_unowned():
    game = play(on_boardwalk(), "skip")
    assert (game.snapshot()["assets"], game.phase) == ({}, "end")


def test_a_buyer_short_of_cash_can_mortgage_and_then_buy():
    game = on_boardwalk({"cash": 300}, assets={5: 0})
    assert refused(game, "buy") == "That takes $400, and Asha has only $300."
    assert cash(play(game, "mortgage 5", "buy"))[0] == 0


def test_auctions_can_be_off():
    game = on_boardwalk(settings={"auctions": False})
    assert [action.do for action in game.legal_actions()] == ["buy", "skip"]


def test_an_auction_opens_below_the_price_and_ends_with_one_bidder():
    game = play(on_boardwalk(seats=3, openings=[70]), "auction")
    assert game.snapshot()["auction"] == {"position": 39, "price": 280, "leader": None}
    play(game, "bid 100", "pass", "bid 200")
    assert game.waiting_on == 0
    play(game, "bid 100")
    assert game.waiting_on == 2, "a pass is final"
    assert cash(play(game, "pass")) == [1500 - (280 + 100 + 200 + 100), 1500, 1500]


def test_openings_take_every_percentage_from_60_to_80():
    prices = {play(on_boardwalk(seed=seed), "auction").state.auction.price for seed in range(200)}
    assert prices == {400 * percent // 100 for percent in range(60, 81)}


def test_the_last_player_may_still_bid_or_pass():
    game = play(on_boardwalk(openings=[60]), "auction", "pass")
    assert play(game.copy(), "pass").snapshot()["assets"] == {}
    assert cash(play(game, "bid 100")) == [1500, 1500 - 340]


def test_a_bid_of_all_ones_cash_wins_and_one_above_it_is_refused():
    game = play(on_boardwalk({"cash": 380}, openings=[70]), "auction")
    assert "$480" in refused(game, "bid 200")
    assert "$100, $200, $500 or $1,000" in refused(game, "bid 50")
    assert (cash(play(game, "bid 100", "pass"))[0], game.state.owners[39]) == (0, 0)


@pytest.mark.parametrize(
    ("assets", "rent"),
    [
        ({39: 1}, 50),
        ({39: 1, 37: 1}, 100),
        ({39: 1, 37: mortgaged(1)}, 100),
        ({39: 1, 37: built(1, 3)}, 100),
        ({39: built(1, 1), 37: 1}, 200),
        ({39: built(1, 5), 37: 1}, 2000),
        ({39: mortgaged(1)}, 0),
        ({39: 0}, 0),
    ],
)
def test_street_rent(assets, rent):
    game = on_boardwalk({"cash": 2000}, {"in_jail": True}, assets=assets)
    assert cash(game) == [2000 - rent, 1500 + rent]


@pytest.mark.parametrize(
    ("others", "rent"), [([], 25), ([15], 50), ([15, 25], 100), ([15, 25, 35], 200)]
)
def test_station_rent_counts_mortgaged_stations(others, rent):
    assets = {5: 1} | dict.fromkeys(others, mortgaged(1))
    assert cash(play(game_at(assets=assets, dice=[[2, 3]]), "roll"))[1] == 1500 + rent


@pytest.mark.parametrize(
    ("board", "assets", "times"),
    [
        ("classic", {12: 1}, 4),
        ("classic", {12: 1, 28: 1}, 10),
        ("dhaka", {12: 1}, 40),
        ("dhaka", {12: 1, 28: 1}, 100),
    ],
)
def test_utility_rent_is_a_multiple_of_the_roll(board, assets, times):
    game = game_at({"position": 3}, {"cash": 0}, board=board, assets=assets, dice=[[4, 5]])
    assert cash(play(game, "roll"))[1] == 9 * times


def test_a_leaver_has_passed_and_their_high_bid_falls():
    game = play(on_boardwalk(seats=3, openings=[70]), "auction", "bid 500", mp.Action(0, "resign"))
    assert game.snapshot()["auction"] == {"position": 39, "price": 280, "leader": None}
    play(game, "bid 100", "pass")
    assert (cash(game), game.waiting_on, game.phase) == ([0, 1120, 1500], 1, "roll")


@pytest.mark.parametrize(("settings", "step"), [({}, 100), ({"free_bids": True}, 1)])
def test_the_least_bid_is_the_price_and_the_least_raise(settings, step):
    game = play(game_at(dice=[[1, 2]], openings=[70], settings=settings), "roll", "auction")
    assert least_bid(game.state) == 42 + step
    assert refused(game, f"bid {step - 1}")
    assert least_bid(play(game, f"bid {step}").state) == 42 + 2 * step
