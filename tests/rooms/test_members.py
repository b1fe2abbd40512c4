"""Seats, tokens and leaving, as changes to a plain Room."""

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.room import Room, Times


@pytest.fixture
def room():
    """Asha hosts, Rafi plays and Nila watches. Each one's key is their name."""
    room = Room("ABCDEF", "Adda", 3, mp.load_board("classic"), host=1)
    for name in ("Asha", "Rafi", "Nila"):
        setup.join(room, 0, name, name, as_spectator=name == "Nila")
    return room


def names(members):
    return [member.name for member in members]


def launch(room):
    setup.launch(room, 0, "Asha", room.stamp)


def test_a_spectator_takes_a_free_seat_once_with_a_token_of_their_own(room):
    assert setup.take_seat(room, 0, "Nila")
    assert setup.take_seat(room, 0, "Nila") is None
    assert (names(room.players), room.spectators) == (["Asha", "Rafi", "Nila"], [])
    assert len({member.token for member in room.players}) == 3


def test_a_spectator_keeps_watching_when_the_seats_are_taken(room):
    setup.add_bot(room, 0, "Asha", "easy")
    with pytest.raises(RefusalError, match="Every seat"):
        setup.take_seat(room, 0, "Nila")
    assert names(room.spectators) == ["Nila"]


def test_a_token_can_be_taken_from_a_bot_but_not_from_a_human(room):
    setup.add_bot(room, 0, "Asha", "easy")
    first, second, third = (member.token for member in room.players)
    with pytest.raises(RefusalError, match="Rafi has that token"):
        setup.choose_token(room, 0, "Asha", second)
    with pytest.raises(RefusalError, match="not playing"):
        setup.choose_token(room, 0, "Nila", third)
    setup.choose_token(room, 0, "Asha", third)
    assert [member.token for member in room.players] == [third, second, first]


def test_the_host_cannot_be_removed(room):
    assert setup.kick(room, 0, "Asha", room.host) is None
    assert (names(room.players), room.removed) == (["Asha", "Rafi"], ())


def test_leaving_the_lobby_removes_only_that_member(room):
    for key in ("Rafi", "Nila", "A stranger"):
        intentions.leave(room, 0, key)
    assert names(room.members) == ["Asha"]


def test_a_rematch_gives_a_seat_back_to_a_player_who_returned_to_watch(room):
    launch(room)
    intentions.leave(room, 0, "Rafi")
    setup.join(room, 0, "Rafi", "Rafi", as_spectator=True)
    assert (room.players[1].bot, names(room.spectators)) == ("normal", ["Nila", "Rafi"])
    intentions.apply(room, 0, mp.Action(1, "resign"))
    setup.rematch(room, 0, "Asha")
    assert [(member.key, member.bot) for member in room.players] == [("Asha", ""), ("Rafi", "")]
    assert (room.game, names(room.spectators)) == (None, ["Nila"])


def test_a_rematch_drops_a_player_who_left_and_gave_up_their_assets(room):
    launch(room)
    intentions.leave(room, 0, "Rafi", liquidate=True)
    setup.rematch(room, 0, "Asha")
    assert names(room.players) == ["Asha"]


def test_the_end_of_an_animation_is_stored_under_its_released_key(room):
    room.times = Times(animation_ends=12.5, asked=3)
    stored = room.to_dict()
    assert (stored["times"]["shown"], "animation_ends" in stored["times"]) == (12.5, False)
    assert Room.from_dict(stored, room.board).times == room.times
