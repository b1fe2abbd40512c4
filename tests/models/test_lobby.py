import pytest

import monopoly_panel as mp
from monopoly_panel.errors import DataError
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.models.saved_lobby import FOLLOWED, SavedLobby
from monopoly_panel.text.language import language


def test_the_defaults_are_ready_to_play():
    offline = Lobby().start()
    assert (len(offline.seats), offline.human_seats, offline.game.board.id) == (2, {0}, "dhaka")


def test_bad_starting_money_is_explained_and_replaced():
    lobby = Lobby()
    lobby.money_typed = "-3"
    assert "default of ৳15,000" in str(lobby.money_note())
    assert lobby.start().game.players[0].cash == 15000
    lobby.money_typed = "২০,০০০"
    assert (lobby.money_note(), lobby.start().game.players[0].cash) == (None, 20000)


def test_taking_a_used_token_swaps_it():
    first, second = Lobby().entrants
    first.token = "boat"
    assert second.token == "rickshaw"


def test_the_table_holds_two_to_eight_players_with_names_of_their_own():
    lobby = Lobby()
    lobby.remove(lobby.entrants[0])
    for _ in range(9):
        lobby.add("normal")
    lobby.move_up(lobby.entrants[1])
    assert (len(lobby.entrants), lobby.start().human_seats) == (8, {1})
    lobby.entrants[2].player_name = "doyel"
    assert str(lobby.name_problem()) == "Two players are called doyel."


def test_a_custom_board_is_saved_whole_and_damaged_choices_change_nothing():
    board = mp.Board.from_dict(mp.load_board("world").to_dict(stories=True) | {"bail": 7})
    saved, lobby = Lobby(board=board).to_dict(), Lobby()
    for damage in ({"custom_board": "{"}, {"entrants": []}, {"board": "7"}, {"settings": 1}):
        with pytest.raises(DataError):
            lobby.restore(saved | damage)
        assert lobby.to_dict() == Lobby().to_dict()
    lobby.restore(saved)
    assert lobby.board == lobby.custom_board == board


def test_suggested_names_follow_the_language_and_typed_ones_do_not():
    saved = SavedLobby(language(), None, {})
    saved.model.add("human")
    saved.model.entrants[2].player_name = "Doyel "
    lobby = saved.renew(language("bn"))
    assert [row[0] for row in lobby.rows] == ["খেলোয়াড় ১", "দোয়েল", "Doyel "]
    (english := Lobby()).restore(lobby.to_dict())
    assert [row[0] for row in english.rows] == ["Player 1", "Doyel", "Doyel "]


def test_a_stale_tab_adds_its_choice_to_the_newer_ones_and_never_replaces_one(library):
    first, second, third = (SavedLobby(language(), library, {}) for _ in range(3))
    first.model.board = mp.load_board("world")
    assert first.sync() is None
    second.model.money_typed = "900"
    third.model.board = mp.load_board("classic")
    assert second.sync() == third.sync() == first.sync() == FOLLOWED
    for tab in (first, second, third, SavedLobby(language(), library, {})):
        assert (tab.model.board.id, tab.model.settings.starting_money) == ("world", 900)


def test_choices_given_in_code_come_before_those_that_were_saved(library):
    saved = SavedLobby(language(), library, {})
    saved.model.money_typed, saved.model.entrants[0].player_name = "900", "Asha"
    saved.sync()
    lobby = SavedLobby(language(), library, {"settings": mp.Settings(), "seed": 4}).model
    assert (lobby.settings.starting_money, lobby.money_typed, lobby.rows[0][0]) == (
        None,
        "",
        "Asha",
    )


@pytest.mark.parametrize("typed", ["৳5000", "৳ ৫,০০০", "Tk. 5000", "5000 taka", "5,000/-", "$5000"])
def test_starting_money_may_have_its_sign(typed):
    lobby = Lobby()
    lobby.money_typed = typed
    assert (lobby.money_note(), lobby.settings.starting_money) == (None, 5000)
