import pytest

import monopoly_panel as mp
from monopoly_panel.errors import DataError
from monopoly_panel.models.lobby import Lobby
from tests.support.servers import FILES


def test_the_defaults_are_ready_to_play():
    offline = Lobby().start()
    assert (len(offline.seats), offline.human_seats, offline.game.board.id) == (2, {0}, "dhaka")


def test_bad_starting_money_is_explained_and_replaced():
    lobby = Lobby()
    lobby.money_typed = "-3"
    assert "default of ৳15,000" in str(lobby.money_note)
    assert lobby.start().game.players[0].cash == 15000
    lobby.money_typed = "২০,০০০"
    assert (lobby.money_note, lobby.start().game.players[0].cash) == (None, 20000)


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
    assert str(lobby.problem) == "Two players are called doyel."


def test_the_choices_that_a_browser_kept_in_format_1_are_taken_up():
    lobby = Lobby()
    lobby.restore((FILES / "lobby-1.json").read_text("utf-8"))
    entrants = [(it.player_name, it.token, it.kind) for it in lobby.entrants]
    assert entrants == [("আশা", "tiger", "human"), ("", "boat", "normal"), ("Mo", "kite", "hard")]
    assert (lobby.board.id, lobby.preset, lobby.settings.starting_money) == ("classic", "box", 900)


def test_a_custom_board_is_kept_whole_and_damaged_choices_change_nothing():
    board = mp.Board.from_dict(mp.load_board("world").to_dict(stories=True) | {"bail": 7})
    text, lobby = Lobby(board=board).to_text(), Lobby()
    for damaged in ("", text[:-9], text.replace('"human"', '"alien"'), "[1]"):
        with pytest.raises(DataError):
            lobby.restore(damaged)
        assert lobby.to_text() == Lobby().to_text()
    lobby.restore(text)
    assert lobby.board == lobby.custom_board == board
