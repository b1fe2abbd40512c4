from monopoly_panel.models.lobby import Lobby


def test_the_defaults_are_ready_to_play():
    table = Lobby().start()
    assert (len(table.seats), table.held, table.game.board.id) == (2, {0}, "dhaka")


def test_bad_starting_money_is_explained_and_replaced():
    lobby = Lobby()
    lobby.money_typed = "-3"
    assert "default of ৳15,000" in str(lobby.money_note)
    assert lobby.start().players[0].cash == 15000
    lobby.money_typed = "২০,০০০"
    assert (lobby.money_note, lobby.start().players[0].cash) == (None, 20000)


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
    assert (len(lobby.entrants), lobby.start().held) == (8, {1})
    lobby.entrants[2].player_name = "doyel"
    assert str(lobby.why_not_start()) == "Two players are called doyel."
