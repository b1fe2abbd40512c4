import json

import pytest

import monopoly_panel as mp
from monopoly_panel.formats.saves import read_save, save_text
from monopoly_panel.text.language import language
from monopoly_panel.text.why import why
from tests.support.games import BOARDS, built, card, cash, game_at, play


def draws(cards, *others, start=4, **rest):
    return play(game_at({"position": start}, *others, chance=cards, dice=[[1, 2]], **rest), "roll")


@pytest.mark.parametrize(
    ("target", "money", "phase"),
    [(39, 1500, "buy"), (5, 1700, "buy"), (0, 1700, "end"), (7, 1500, "end")],
)
def test_goto_moves_forward_and_lands(target, money, phase):
    game = draws(card("goto", target))
    assert (game.players[0].position, cash(game)[0], game.phase) == (target, money, phase)


def test_a_card_onto_a_utility_charges_by_the_roll_that_began_the_move():
    assert cash(draws(card("goto", 28), assets={28: 1})) == [1500 - 3 * 4, 1500 + 3 * 4]


def test_the_next_station_charges_its_ordinary_rent():
    game = draws(card("nearest"), start=33, assets={5: 1})
    assert (game.players[0].position, cash(game)) == (5, [1500 + 200 - 25, 1525])


@pytest.mark.parametrize("amount", [150, -15])
def test_money(amount):
    assert cash(draws(card("money", amount))) == [1500 + amount, 1500]


def test_the_jail_card_stays_in_the_deck():
    game = game_at({"position": 4}, {"position": 4}, chance=card("jailcard"), dice=[[1, 2]] * 2)
    play(game, "roll", "end_turn", "roll")
    assert [player.jail_cards for player in game.players] == [1, 1]


def test_jail_ends_the_rolling_even_after_doubles():
    game = play(game_at({"position": 5}, chance=card("jail"), dice=[[1, 1]]), "roll")
    assert (game.players[0].in_jail, game.phase) == (True, "end")


def test_repairs_count_a_hotel_as_no_houses():
    game = draws(
        card("repairs", {"house": 25, "hotel": 100}), assets={1: built(0, 5), 3: built(0, 3)}
    )
    assert cash(game)[0] == 1500 - 3 * 25 - 100


def test_a_birthday_waits_for_a_debtor_and_then_goes_on():
    game = draws(card("birthday", 10), {"cash": 5}, {"bankrupt": True}, {}, assets={1: 1})
    assert (game.phase, game.waiting_on, cash(game)) == ("debt", 1, [1500, 5, 0, 1500])
    play(game, "mortgage 1", "pay_debt")
    assert (game.phase, game.waiting_on, cash(game)) == ("end", 0, [1520, 25, 0, 1490])


def test_a_deck_goes_round_in_order():
    cards = card("money", 1) + card("money", 20)
    game = game_at(*[{"position": 4}] * 3, chance=cards, dice=[[1, 2]] * 3)
    assert cash(play(game, *["roll", "end_turn"] * 3)) == [1501, 1520, 1501]


def test_one_roll_draws_at_most_four_cards():
    game = draws(card("goto", 22) + card("goto", 7))
    assert (game.players[0].position, cash(game)[0], game.phase) == (7, 1500 + 2 * 200, "end")


@pytest.mark.parametrize("name", BOARDS)
def test_a_cards_text_agrees_with_its_effect(name):
    board = mp.load_board(name)
    for written in board.to_dict()["chance"] + board.to_dict()["chest"]:
        value = written.get("value")
        if written["action"] == "goto":
            assert written["text"].endswith(f"Advance to {board.spaces[value].name}.")
        elif written["action"] == "money":
            verb = "Pay" if value < 0 else "Collect"
            assert written["text"].endswith(f"{verb} {board.currency}{abs(value):,}.")
    assert all(
        card.story and not any(map(str.isdigit, card.story)) for card in board.chance + board.chest
    )


def saved_and_loaded(game):
    return read_save(json.loads(save_text(game)), mp.Game)[0]


def test_paying_each_player_is_a_charge_for_each_in_seat_order():
    players = {}, {"cash": 70, "position": 4}, {}, {"bankrupt": True, "cash": 0}
    game = play(game_at(*players, turn=1, chance=card("pay_each", 50), dice=[[1, 2]]), "roll")
    assert (cash(game), game.snapshot()["debt"]) == (
        [1500, 20, 1550, 0],
        {"amount": 50, "creditor": 0},
    )
    assert cash(play(saved_and_loaded(game), "bankrupt")) == [1520, 0, 1550, 0]


@pytest.mark.parametrize(
    ("action", "assets", "rent", "reason"),
    [
        ("nearest", {15: 1, 5: 1}, 150, "$50 × 3 = $150"),
        ("nearest_utility", {12: 1}, 21, "7 × 3 = $21"),
        ("nearest_utility", {12: 1, 28: 1}, 21, "7 × 3 = $21"),
    ],
)
def test_a_card_can_multiply_the_rent(action, assets, rent, reason):
    game = game_at({"cash": 0}, assets=assets, chance=card(action, times=3), dice=[[3, 4]])
    debt = saved_and_loaded(play(game, "roll")).state.debt
    assert debt.amount == rent
    assert reason in why(language(), game.state, debt)


def test_a_multiple_is_only_for_the_next_station_or_utility():
    with pytest.raises(ValueError, match=r"chance\[0\]\.times"):
        game_at(chance=card("goto", 5, times=2))
