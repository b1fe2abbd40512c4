import pytest

import monopoly_panel as mp
from tests.support.games import built, cash, game_at, mortgaged, offer, play, refused


def table():
    assets = {1: built(0, 1), 3: 0, 5: mortgaged(0), 39: 1}
    return game_at({}, {}, {"bankrupt": True}, {}, assets=assets)


def test_a_trade_swaps_assets_and_cash_and_keeps_mortgages():
    game = play(table(), offer(give=[5], pay=300, take=[39], ask=20))
    assert (game.phase, [action.do for action in game.legal_actions()]) == (
        "trade",
        ["accept", "decline"],
    )
    play(game, "accept")
    assert cash(game)[:2] == [1500 - 280, 1500 + 280]
    assert game.snapshot()["assets"]["5"] == {"owner": 1, "buildings": 0, "mortgaged": True}
    assert (game.state.owners[39], game.phase, game.waiting_on) == (0, "roll", 0)


@pytest.mark.parametrize("answer", [mp.Action(1, "decline"), mp.Action(0, "cancel")])
def test_an_offer_can_come_to_nothing(answer):
    assert play(table(), offer(take=[39]), answer).snapshot() == table().snapshot()


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (offer(), "nothing on either side"),
        (offer(give=[3]), "sell the buildings"),
        (offer(give=[39]), "Asha does not own"),
        (offer(take=[5]), "Rafi does not own"),
        (offer(ask=1501), "Rafi has only"),
        (offer(to=0, pay=1), "another player"),
        (offer(to=2, pay=1), "bankrupt"),
        (offer(to=9, pay=1), "no seat"),
        (offer(seat=1, to=0, pay=1), "Asha's move"),
    ],
)
def test_a_bad_offer_is_refused(proposal, reason):
    assert reason in refused(table(), proposal)


def test_play_waits_for_the_answer():
    game = play(table(), offer(pay=1))
    for move in (
        mp.Action(0, "roll"),
        mp.Action(0, "accept"),
        mp.Action(1, "cancel"),
        offer(pay=2),
    ):
        refused(game, move)


def test_an_offer_is_checked_again_when_accepted():
    game = play(table(), offer(pay=100))
    game.state.players[0].cash = 99
    assert "has only $99" in refused(game, "accept")


def test_a_leavers_offer_is_cancelled():
    game = play(table(), offer(pay=1), mp.Action(1, "resign"))
    assert (game.snapshot()["offer"], game.phase) == (None, "auction")


def test_a_counter_offer_takes_the_place_of_the_offer():
    game = play(table(), offer(pay=100, take=[39]))
    terms = {"give": {"assets": [39]}, "take": {"cash": 900}}
    assert "goes to Asha" in refused(game, mp.Action(1, "counter", to=3, **terms))
    play(game, mp.Action(1, "counter", to=0, **terms), "accept")
    assert (cash(game)[:2], game.state.owners[39], game.waiting_on) == ([600, 2400], 0, 0)
