import pytest

from tests.support.games import cash, game_at, play, refused


def jailed(dice, assets=None, **player):
    return game_at({"in_jail": True, **player}, dice=dice, assets=assets)


@pytest.mark.parametrize(("verb", "left"), [("pay_bail", (1450, 1)), ("use_jail_card", (1500, 0))])
def test_after_bail_or_a_card_the_turn_is_ordinary(verb, left):
    game = play(jailed([[5, 5]], jail_cards=1), verb, "roll")
    assert (cash(game)[0], game.players[0].jail_cards) == left
    assert (game.players[0].position, game.phase) == (20, "roll")


def test_bail_needs_the_cash_and_a_card_needs_a_card():
    assert [action.do for action in jailed([], cash=49).legal_actions()] == ["roll"]
    assert "not in jail" in refused(game_at(), "pay_bail")


def test_doubles_free_the_player_with_no_second_roll():
    game = play(jailed([[5, 5]]), "roll")
    assert (game.players[0].position, game.players[0].in_jail, game.phase) == (20, False, "end")


def test_a_failed_roll_stays_in_jail():
    game = play(jailed([[4, 6]], jail_rolls=1), "roll")
    assert (game.players[0].position, game.players[0].in_jail, game.phase) == (10, True, "end")
    refused(game, "pay_bail")


def test_the_third_failed_roll_pays_bail_and_moves():
    game = play(jailed([[4, 6]], jail_rolls=2), "roll")
    assert (game.players[0].position, cash(game)[0]) == (20, 1450)


def test_without_the_bail_the_move_follows_the_debt():
    game = play(jailed([[1, 2]], {5: 0}, jail_rolls=2, cash=10), "roll")
    assert (game.snapshot()["debt"], game.players[0].position) == (
        {"amount": 50, "creditor": None},
        10,
    )
    play(game, "mortgage 5", "pay_debt")
    assert (game.players[0].position, cash(game)[0], game.phase) == (13, 60, "buy")
