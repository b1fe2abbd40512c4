import monopoly_panel as mp
from tests.support.games import built, card, cash, game_at, mortgaged, offer, play, refused

HOTEL_ON_BOARDWALK = {37: 1, 39: built(1, 5)}


def owing_rent(assets, creditor=None, seats=3):
    """Asha rolls doubles onto Rafi's hotel, and owes 2,000."""
    debtor = {"position": 35, "cash": 100, "jail_cards": 1}
    game = game_at(
        debtor, creditor or {}, seats=seats, assets=HOTEL_ON_BOARDWALK | assets, dice=[[2, 2]]
    )
    return play(game, "roll")


def owing_tax(assets, **rest):
    return play(game_at({"position": 1, "cash": 10}, assets=assets, dice=[[1, 2]], **rest), "roll")


def test_nothing_is_paid_until_all_of_it_can_be():
    game = owing_tax({5: 0, 15: 0})
    assert (cash(game), game.snapshot()["debt"]) == ([10, 1500], {"amount": 200, "creditor": None})
    assert "has only $110" in refused(play(game, "mortgage 5"), "pay_debt")
    for move in ("end_turn", "unmortgage 5", offer(pay=1)):
        assert "debt" in refused(game, move)
    assert (cash(play(game, "mortgage 15", "pay_debt"))[0], game.phase) == (10, "end")


def test_a_charge_of_exactly_ones_cash_is_no_debt():
    game = play(game_at({"position": 1, "cash": 200}, dice=[[1, 2]]), "roll")
    assert (cash(game)[0], game.phase) == (0, "end")


def test_bankruptcy_needs_a_debt():
    assert "no debt" in refused(game_at(), "bankrupt")


def test_bankrupt_to_a_player():
    game = play(owing_rent({1: built(0, 5), 3: 0, 12: mortgaged(0), 28: mortgaged(0)}), "bankrupt")
    # Asha's 100, five levels at 25, less interest of 7.50 twice, each rounded up.
    assert cash(game) == [0, 1500 + 100 + 5 * 25 - 8 - 8, 1500]
    assert game.snapshot()["assets"]["12"] == {"owner": 1, "buildings": 0, "mortgaged": True}
    assert (game.state.buildings[1], game.players[1].jail_cards) == (0, 1)
    assert (game.waiting_on, game.phase) == (1, "roll"), "the doubles earn nothing"


def test_interest_can_be_the_creditors_own_debt():
    game = owing_rent(dict.fromkeys([5, 15, 25, 35, 31, 32, 34, 26, 27], mortgaged(0)), {"cash": 0})
    play(game, "bankrupt")
    assert (game.waiting_on, game.snapshot()["debt"]) == (1, {"amount": 112, "creditor": None})
    assert (cash(play(game, "sell 39", "pay_debt"))[1], game.waiting_on) == (88, 1)


def test_the_winner_pays_interest_as_far_as_their_cash_reaches():
    assets = dict.fromkeys([5, 15, 25, 35, 31, 32, 34, 26, 27], mortgaged(0))
    game = play(owing_rent(assets, {"cash": 0}, seats=2), "bankrupt")
    assert (game.winner, game.phase, game.waiting_on, cash(game)) == (1, "over", None, [0, 0])
    assert game.legal_actions() == []
    assert refused(game, mp.Action(1, "roll")) == "The game is over."


def test_the_bank_auctions_in_board_order_from_the_first_seat():
    game = play(owing_tax({39: mortgaged(0), 3: built(0, 2), 1: 0}, seats=3), "bankrupt")
    assert game.snapshot()["assets"] == {}
    order = []
    while game.phase == "auction":
        order.append((game.state.auction.position, game.waiting_on))
        play(game, "pass", "bid 100")
    assert order == [(1, 1), (3, 1), (39, 1)]
    assert game.snapshot()["assets"]["39"] == {"owner": 2, "buildings": 0, "mortgaged": False}
    assert (game.phase, game.waiting_on) == ("roll", 1)


def test_no_auction_when_they_are_off_or_the_game_is_won():
    assert (
        play(owing_tax({39: 0}, seats=3, settings={"auctions": False}), "bankrupt").phase == "roll"
    )
    assert play(owing_tax({39: 0}), "bankrupt").phase == "over"


def test_presents_to_a_player_who_has_gone_bankrupt_lapse():
    assets = dict.fromkeys([5, 15], mortgaged(1))
    players = {"position": 4, "cash": 0}, {"cash": 0}, {}, {}
    game = game_at(
        *players,
        assets=assets,
        chance=card("birthday", 10),
        dice=[[1, 2]],
        settings={"auctions": False},
    )
    play(game, "roll", "bankrupt", "bankrupt")
    assert (cash(game), game.waiting_on) == ([0, 0, 1500, 1500], 2)


def test_a_leaver_in_debt_goes_bankrupt_to_the_creditor():
    game = play(owing_rent({5: 0}), "resign")
    assert (game.state.owners[5], cash(game)[1]) == (1, 1600)


def test_a_debt_to_a_leaver_lapses():
    game = play(owing_rent({}), mp.Action(1, "resign"), *["pass"] * 4)
    assert (cash(game)[0], game.phase, game.waiting_on) == (100, "roll", 0)


def test_a_winner_with_interest_already_due_pays_what_they_can():
    assets = dict.fromkeys([5, 15, 25, 35, 31, 32, 34, 26, 27], mortgaged(0))
    game = play(owing_rent(assets, {"cash": 0}), "bankrupt", mp.Action(2, "resign"))
    assert (game.winner, cash(game)) == (1, [0, 0, 0])
