"""Trading in debt, mortgages and free bids in an auction, and finishing a stalemate."""

import pytest

import monopoly_panel as mp
from tests.support.games import built, cash, game_at, mortgaged, offer, play, refused, stalemate


def in_debt(rule=True, money=0):
    """Asha passes GO and owes Rafi 450. Her Boardwalk would raise 200."""
    assets = {1: 1, 3: built(1, 5), 39: 0, 6: mortgaged(0)}
    settings = {"trade_in_debt": rule}
    asha = {"cash": money, "position": 36}
    game = game_at(asha, seats=3, assets=assets, settings=settings, dice=[[3, 4]])
    return play(game, "roll")


def test_a_debtor_trades_only_under_the_rule_and_then_still_owes(tmp_path):
    sale = offer(to=2, give=[39], ask=300)
    assert "debt" in refused(in_debt(rule=False), sale)
    play(in_debt(), sale).save(tmp_path / "game.json")
    game = mp.Game.load(tmp_path / "game.json")
    assert (game.phase, game.waiting_on, play(game, "accept").phase) == ("trade", 2, "debt")
    assert cash(play(game, "pay_debt")) == [50, 1950, 1200]


@pytest.mark.parametrize("money", [0, 200])
@pytest.mark.parametrize(
    "terms", [{"give": [39]}, {"give": [6]}, {"give": [39], "ask": 200}, {"pay": 1}]
)
def test_a_debtor_cannot_give_things_away(terms, money):
    assert "is in debt" in refused(in_debt(money=money), offer(to=2, **terms))


def test_nor_sell_cheap_and_go_bankrupt_all_the_same_nor_be_asked_to():
    game = in_debt()
    assert "is in debt" in refused(game, offer(to=2, give=[39], ask=240))
    play(game, offer(to=2, give=[39], ask=400))
    assert "is in debt" in refused(game, mp.Action(2, "counter", to=0, take={"assets": [39]}))


def test_the_creditor_may_be_given_anything():
    assert play(in_debt(), offer(to=1, give=[39]), "accept").state.owners[39] == 1


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_sells_to_save_itself(level):
    game = in_debt()
    while game.phase in ("debt", "trade"):
        game.apply(mp.Bot(level if game.waiting_on == 0 else "normal").choose(game))
    assert (game.players[0].bankrupt, game.state.owners[39]) == (False, 2)


def auction(**settings):
    game = game_at(
        {"cash": 10}, assets={1: 0, 39: 0}, settings=settings, dice=[[1, 2]], openings=[60]
    )
    return play(game, "roll", "auction")


def test_a_bidder_mortgages_only_under_the_rule_and_on_their_own_bid():
    assert "auction" in refused(auction(), "mortgage 39")
    game = auction(mortgage_in_auction=True)
    assert mp.Action(0, "mortgage", 39) in game.legal_actions()
    assert "auction" in refused(play(game, "mortgage 39"), "unmortgage 39")
    assert "Rafi's move" in refused(play(game, "bid 100"), mp.Action(0, "mortgage", 1))
    assert cash(play(game, "pass")) == [74, 1500]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_mortgages_to_bid_for_the_last_of_its_group(level):
    game = auction(mortgage_in_auction=True, free_bids=True)
    assert mp.Bot(level).choose(game).do == "mortgage"


def test_free_bids_are_any_raise_that_is_covered():
    assert "raises the price by" in refused(play(auction(), "pass"), "bid 7")
    game = play(auction(free_bids=True), "pass")
    assert "must raise" in refused(game, "bid 0")
    assert "has only" in refused(game, "bid 1465")
    assert cash(play(game, "bid 7")) == [10, 1457]


def test_the_whole_box_is_the_box_and_three_rules_more():
    box, whole = (mp.Settings.preset(name).to_dict() for name in ("box", "full_box"))
    more = {name for name in box if box[name] != whole[name]}
    assert more == {"trade_in_debt", "mortgage_in_auction", "free_bids"}


def test_only_a_stalemate_can_be_finished_on_net_worth(tmp_path):
    assert "play on" in refused(game_at(), "finish")
    stalemate().save(tmp_path / "game.json")
    game = mp.Game.load(tmp_path / "game.json")
    assert game.state.round >= 30
    with_group = game.copy()
    with_group.state.set_owner([37], 1)
    assert "play on" in refused(with_group, "finish")
    assert play(game, "finish").winner == max((0, 1), key=game.net_worth)
