import pytest

import monopoly_panel as mp
from tests.support.games import BOARDS, card, cash, game_at, play, refused


@pytest.mark.parametrize(
    ("board", "money"), [*zip(BOARDS, [15000, 14000, 1500, 1500, 15000, 13000, 1500], strict=True)]
)
def test_everyone_starts_on_go_with_the_boards_money(board, money):
    game = mp.Game(["Asha", "Rafi"], board)
    assert [(player.position, player.cash) for player in game.players] == [(0, money)] * 2


@pytest.mark.parametrize("typed", [0, -5, 2.5, "lots", True, None])
def test_bad_starting_money_falls_back_to_the_default(typed):
    game = mp.Game(["Asha", "Rafi"], "classic", settings=mp.Settings(starting_money=typed))
    assert cash(game) == [1500, 1500]


@pytest.mark.parametrize("players", [["A"], list("ABCDEFGHI"), ["A", " "], ["A", "x" * 25], "AB"])
def test_bad_players_are_refused(players):
    with pytest.raises(ValueError, match="players"):
        mp.Game(players)


def test_a_name_is_counted_as_a_reader_counts_it():
    names = ["ক্ষ্মী" * 8, "👨‍👩‍👧" * 24, "🇧🇩" * 24]
    assert [player.name for player in mp.Game(names).players] == names


def test_a_turn_is_a_roll_and_then_its_end():
    game = game_at(dice=[[4, 6]])
    assert "roll is due" in refused(game, "end_turn")
    play(game, "roll")
    assert (game.players[0].position, game.phase) == (10, "end")
    assert "roll of this turn is over" in refused(game, "roll")
    assert play(game, "end_turn").waiting_on == 1


def test_only_the_seat_that_is_waited_on_moves():
    assert refused(game_at(), mp.Action(1, "roll")) == "It is Asha's move."
    assert "no seat 5" in refused(game_at(), mp.Action(5, "roll"))


def test_play_skips_bankrupt_players():
    game = game_at({}, {"bankrupt": True}, {}, dice=[[4, 6]])
    assert play(game, "roll", "end_turn").waiting_on == 2


@pytest.mark.parametrize("moves", [["buy"], ["skip"], ["auction", "bid 100", "pass"]])
def test_the_extra_roll_of_doubles_outlasts_a_decision(moves):
    game = play(game_at(dice=[[3, 3]]), "roll", *moves)
    assert (game.phase, game.waiting_on) == ("roll", 0)
    refused(game, "end_turn")


def test_the_extra_roll_of_doubles_outlasts_a_debt():
    game = game_at({"cash": 100}, assets={39: 0}, dice=[[2, 2]])
    play(game, "roll", "mortgage 39", "pay_debt")
    assert (game.phase, cash(game)[0]) == ("roll", 100 + 200 - 200)


def test_the_third_doubles_goes_to_jail_without_moving():
    game = play(game_at(dice=[[5, 5], [5, 5], [6, 6]]), "roll", "roll")
    events = game.apply(mp.Action(0, "roll"))
    assert [type(event).__name__ for event in events] == ["Rolled", "Jailed"]
    assert (game.players[0].position, game.players[0].in_jail, game.phase) == (10, True, "end")


@pytest.mark.parametrize("dice", [[2, 3], [2, 4]])
def test_passing_or_reaching_go_pays_once(dice):
    assert cash(play(game_at({"position": 35}, dice=[dice]), "roll"))[0] == 1500 + 200


@pytest.mark.parametrize(("start", "left"), [(1, 1300), (35, 1400), (17, 1500), (7, 1500)])
def test_taxes_cost_their_amount_and_rests_cost_nothing(start, left):
    assert cash(play(game_at({"position": start}, dice=[[1, 2]]), "roll")) == [left, 1500]


def test_go_to_jail_pays_no_salary_and_ends_the_rolling():
    game = play(game_at({"position": 26}, dice=[[2, 2]]), "roll")
    assert (game.players[0].position, cash(game)[0], game.phase) == (10, 1500, "end")


def test_a_buyer_may_only_sell_and_mortgage():
    game = play(game_at(assets={37: 0, 39: 0, 5: 0}, dice=[[1, 2]]), "roll", "mortgage 5")
    for move in ("build 39", "unmortgage 5", "end_turn"):
        assert "for sale" in refused(game, move)


def test_a_seed_fixes_the_game_and_a_copy_has_the_same_future():
    def story(game):
        for _ in range(200):
            game.apply(game.legal_actions()[0])
        return game.snapshot()

    game = mp.Game(["Asha", "Rafi"], seed=7, settings={"starting_money": 10**6})
    twin = game.copy()
    assert story(game) == story(twin)
    assert twin.rewound(0).snapshot() != game.snapshot()
    assert story(mp.Game(["Asha", "Rafi"], seed=8, settings=game.settings)) != game.snapshot()


def test_a_snapshot_keeps_the_secrets():
    one, other = (game_at(seed=seed, chance=card("money", seed)).snapshot() for seed in (1, 2))
    assert one == other


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"seat": 0, "do": "rol"}, 'Did you mean "roll"'),
        ({"do": "roll"}, 'needs "seat"'),
        ({"seat": True, "do": "roll"}, "whole number"),
        ({"seat": -1, "do": "roll"}, "whole number"),
        ({"seat": 0, "do": "build"}, 'needs "position"'),
        ({"seat": 0, "do": "build", "position": 40}, "from 0 to 39"),
        ({"seat": 0, "do": "roll", "step": 1}, "does not take"),
        ({"seat": 0, "do": "offer", "to": 1, "give": {"cash": -1}}, "whole number"),
        ({"seat": 0, "do": "offer", "to": 1, "give": {"assets": [1, 1]}}, "twice"),
        ({"seat": 0, "do": "offer", "to": 1, "give": 5}, "not a table"),
        (["roll"], "not a table"),
    ],
)
def test_a_malformed_action_is_refused_with_its_cause(data, reason):
    with pytest.raises(mp.IllegalAction, match=reason):
        game_at().apply(data)
