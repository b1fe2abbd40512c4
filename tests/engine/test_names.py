"""Streets and players go by name, and a move is a few words."""

import copy
import pickle

import numpy as np
import pytest

import monopoly_panel as mp
from monopoly_panel.text.language import language
from tests.support.games import BOARDS

YELLOW = dict.fromkeys(("Gulshan-1", "Gulshan-2", "Banani"), "Asha")


def game_with(assets=YELLOW, players=("Asha", "Rafi"), **rest):
    return mp.Game.from_scenario({"players": players, "assets": assets, **rest})


@pytest.mark.parametrize(
    "name", ["Banani", "banani", " BANANI\n", "বনানী", "বনা\u200cনী", 29, "29", "২৯", np.int64(29)]
)
def test_a_space_is_found_however_it_is_written(name):
    assert mp.load_board("dhaka")[name].position == 29


@pytest.mark.parametrize("board", [*map(mp.load_board, BOARDS)], ids=BOARDS)
def test_every_name_in_either_language_finds_its_own_space_or_is_said_to_be_shared(board):
    for space in board:
        for name in (space.name.upper(), language("bn").value(space)):
            if [other.name for other in board].count(space.name) == 1:
                assert board[name] is space
            else:
                with pytest.raises(KeyError, match=f"Several .* numbers: .*{space.position}"):
                    board[name]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Bananni", 'Did you mean "Banani"'),
        ("karwan", 'Did you mean "Karwan Bazar"'),
        ("gulshan", 'Did you mean "Gulshan-1", "Gulshan-2"'),
        ("বনানি", 'Did you mean "বনানী"'),
        ("xyzzy", "No space is called 'xyzzy'"),
        ("", "No space is called ''"),
        (40, "from 0 to 39"),
        (None, "missing"),
    ],
)
def test_an_unknown_space_is_a_key_error(name, words):
    board = mp.load_board("dhaka")
    with pytest.raises(KeyError, match=words):
        board[name]
    assert (name in board, "gulshan 1" in board, board["jail"].position) == (False, True, 10)


def test_a_quoted_number_stays_a_position_and_an_exact_name_wins():
    board = mp.load_board({"extends": "dhaka", "spaces": {1: "5", "Kazipara": "71", 6: "banani"}})
    assert [board[name].position for name in ("5", "71", "banani", "Banani")] == [5, 3, 6, 29]


@pytest.mark.parametrize(
    "move",
    [
        "build Banani",
        "  BUILD   বনানী ",
        "asha: build 29",
        "0:build banani",
        {"seat": "Asha", "do": "build", "position": "Banani"},
        mp.Action("আশা", "build", "banani"),
        mp.Action(0, "build", mp.load_board("dhaka")["Banani"]),
    ],
)
def test_a_move_with_names_is_kept_with_numbers(move):
    game = game_with()
    assert game.why_not(move) is None
    game.apply(move)
    assert (game.history, game.rent("Banani")) == ([mp.Action(0, "build", 29)], 1200)


def test_a_string_is_for_the_seat_that_the_game_waits_on():
    game = game_with(dice=[[1, 2]], openings=[60])
    for move in ("Roll dice", "auction Kazipara", "bid ২০০", "bid ৳1,000", "pass", "End turn"):
        game.apply(move)
    assert [action.seat for action in game.history] == [0, 0, 0, 1, 0, 0]
    assert (game.player("rafi").assets, game.player(1).cash) == ([3], 15000 - 1560)


@pytest.mark.parametrize(
    ("text", "give", "take"),
    [
        ("offer Banani + 1,500 to Rafi for Farmgate", mp.Bundle(1500, [29]), mp.Bundle(0, [24])),
        ("offer gulshan-1, Banani and ৳5 to rafi", mp.Bundle(5, [26, 29]), mp.Bundle()),
        ("offer nothing to Rafi for 20", mp.Bundle(), mp.Bundle(20)),
        ("offer to Rafi for Farmgate", mp.Bundle(), mp.Bundle(0, [24])),
    ],
)
def test_an_offer_in_words(text, give, take):
    (game := game_with(YELLOW | {"Farmgate": "Rafi"})).apply(text)
    assert game.history == [mp.Action(0, "offer", to=1, give=give, take=take)]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("rol", 'Did you mean "roll"'),
        ("build", "Write a move as"),
        ("roll twice", "Write a move as"),
        ("build Bananni", 'Did you mean "Banani"'),
        ("Rafy: resign", 'Did you mean "Rafi"'),
        ("Zed: resign", "Use one of: Asha, Rafi"),
        ("bid lots", "not a whole number"),
        ("buy Banani", "Banani is not for sale"),
        ("offer Banani", "Write an offer as"),
        ("offer Banani + বনানী to Rafi", "listed twice"),
        ("", "empty"),
        ("roll " * 10_000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_move_is_refused_with_its_cause(move, words):
    game = game_with()
    with pytest.raises(mp.IllegalAction, match=words):
        game.apply(move)
    assert (words in str(game.why_not(move)), game.history) == (True, [])


def test_a_scenario_takes_names_wherever_it_takes_numbers():
    game = game_with(
        {"banani": {"owner": "rafi", "mortgaged": True}},
        [{"name": "Asha", "position": "Farmgate"}, {"name": "Rafi", "position": "Gulshan-1"}],
        turn="Rafi",
        dice=[[4, 6]],
        chance=[{"action": "goto", "value": "Banani"}],
        actions=["roll", {"seat": "Rafi", "do": "unmortgage", "position": "Banani"}],
    )
    assert [player.position for player in game.players] == [24, 29]
    assert (game.player("Rafi").assets, game.player("Rafi").mortgaged) == ([29], [])


def test_a_name_is_found_among_a_players_assets():
    table = mp.play(game=game_with())
    for player in (table.player("Asha"), table.game.owner("গুলশান-1")):
        asked = ("banani", table.game.board["Banani"], 29, "Farmgate", None)
        assert [space in player.assets for space in asked] == [True, True, True, False, False]


def test_what_landing_costs():
    game = game_with({"Banani": "Rafi", "WASA Water": "Rafi"})
    spaces = ("Banani", "Farmgate", "WASA Water", "Income Tax", "GO")
    assert [*map(game.rent, spaces), game.rent(28, roll=3)] == [240, 0, 280, 2000, 0, 120]


@pytest.mark.parametrize(
    "change",
    [
        "game.players[0].cash = 3000",
        "game.player('Asha').position += 1",
        "game.history.pop()",
        "game.history.append(game.history[0])",
        "del game.history[0]",
    ],
)
def test_a_change_that_would_corrupt_a_game_is_refused(change):
    (game := game_with()).apply("build Banani")
    before = game.snapshot()
    with pytest.raises(AttributeError, match=r"game\.apply.*(from_scenario|rewound)"):
        exec(change, {"game": game})
    assert (game.snapshot(), len(game.to_dataframe())) == (before, 2)


def test_a_game_at_a_table_can_be_pickled_and_its_copy_is_free_of_the_table():
    table = mp.play(["Asha", lambda game: "roll"], seed=7)
    for twin in (pickle.loads(pickle.dumps(table.game)), copy.deepcopy(table.game)):
        twin.apply("roll")
        assert (len(twin.history), table.model.moves) == (1, 0)


def test_numpy_booleans_are_settings():
    assert mp.Settings(jackpot=np.True_, auctions=np.False_) == mp.Settings(jackpot=1, auctions=0)


def test_a_board_gives_a_table_and_draws_itself():
    board = mp.load_board("dhaka")
    row = board.to_dataframe().loc[29]
    assert (row["name"], row.price, row.rent, row.rent_group) == ("Banani", 2800, 240, 480)
    assert (row.rent_hotel, row.landing_odds) == (12000, mp.landing_odds(board)[29])
    assert row.payback * row.landing_odds * 240 == pytest.approx(2800)
    assert row.payback_hotel * row.landing_odds * 12000 == pytest.approx(2800 + 5 * 1500)
    assert (">Banani<" in board._repr_svg_(), ">বনানী<" in board.to_svg("bn")) == (True, True)
