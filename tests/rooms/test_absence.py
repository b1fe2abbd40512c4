"""Nothing is decided in a player's name without their say."""

import pytest

from monopoly_panel.engine import events
from monopoly_panel.errors import RefusalError
from monopoly_panel.rooms import absence, intentions, setup
from monopoly_panel.rooms.room import Room
from tests.support.games import position
from tests.support.rooms import create, join, launch, move

DAY = 86_400
NO_TIMER = {"turn_timer": 0}


def verbs(tab):
    return [action.do for action in tab.live.game.history]


def test_one_player_back_after_a_night_finds_the_game_as_it_was(playing, hub, clock):
    tabs = playing(settings={"time_limit": 30})
    for tab in tabs:
        tab.close()
    clock.advance(DAY)
    rafi = join(hub, "Rafi", tabs[0].room.code)
    clock.advance(3600)
    assert (verbs(rafi), rafi.room.awaited.name, rafi.is_host) == ([], "Asha", False)
    assert rafi.room.times.seconds_played(clock.now()) == 0


def test_after_a_minute_the_host_may_let_a_bot_play_until_they_return(playing, clock):
    asha, rafi, mita = playing(dice=[[4, 6], [1, 2]])
    rafi.close()
    move(asha, "roll", "end_turn")
    clock.advance(59)
    with pytest.raises(RefusalError, match="a minute"):
        asha.do(absence.let_bot_play, rafi.me.id)
    clock.advance(2)
    with pytest.raises(RefusalError, match="Only the host"):
        mita.do(absence.let_bot_play, rafi.me.id)
    assert len(verbs(asha)) == 2
    asha.do(absence.let_bot_play, rafi.me.id)
    clock.advance(2)
    assert verbs(asha)[2:] == ["roll", "buy", "end_turn"]

    rafi.subscribe()
    _, for_him = rafi.live.since(rafi.me.missed_from, 1)
    paid = [(one.payer, one.amount) for one in for_him if isinstance(one, events.Payment)]
    assert (paid, rafi.me.has_stand_in) == ([(1, 60)], False)
    rafi.do(absence.catch_up)
    assert rafi.me.missed_from is None


def test_if_the_host_is_away_any_player_may_let_a_bot_play_but_no_watcher(playing, hub, clock):
    asha, rafi, _ = playing(dice=[[4, 6]])
    fan = join(hub, "Fan", asha.room.code, watch=True)
    asha.close()
    clock.advance(61)
    with pytest.raises(RefusalError, match="not playing"):
        fan.do(absence.let_bot_play, asha.me.id)
    rafi.do(absence.let_bot_play, asha.me.id)
    clock.advance(1)
    assert (verbs(rafi), rafi.is_host) == (["roll", "end_turn"], False)


def test_a_lobby_can_choose_that_a_bot_stands_in_by_itself(hub, clock):
    asha = create(hub, "Asha")
    rafi = join(hub, "Rafi", asha.room.code)
    launch([asha, rafi], position(dice=[[4, 6]] * 2), stands_in=True)
    rafi.close()
    move(asha, "roll", "end_turn")
    clock.advance(29)
    assert len(verbs(asha)) == 2
    clock.advance(2)
    assert verbs(asha)[2:] == ["roll", "end_turn"]


def test_a_reload_needs_no_summary(playing, clock):
    asha, rafi, _ = playing(dice=[[4, 6]])
    rafi.close()
    move(asha, "roll")
    clock.advance(3)
    rafi.subscribe()
    assert rafi.me.missed_from is None


def test_a_pause_holds_the_moves_and_the_clocks_until_any_player_resumes(playing, clock):
    asha, rafi, mita = playing(dice=[[4, 6]])
    move(asha, "roll")
    clock.advance(20)
    rafi.do(absence.pause)
    clock.advance(600)
    with pytest.raises(RefusalError, match="paused"):
        move(asha, "end_turn")
    mita.do(absence.resume)
    clock.advance(9)
    assert verbs(asha) == ["roll"]
    clock.advance(2)
    assert verbs(asha) == ["roll", "end_turn"]


def test_tabs_that_were_left_open_pause_the_game(playing, clock):
    asha, _ = playing(seats=2, dice=[[4, 6]] * 2, settings=NO_TIMER)
    clock.advance(1200)
    assert (verbs(asha), asha.room.is_paused) == (["roll", "end_turn", "roll"], True)


def test_a_dialog_on_a_phone_that_was_left_does_not_hold_the_turn_timer(playing, clock):
    asha, *_ = playing(dice=[[4, 6]])
    clock.advance(121)
    asha.do(intentions.set_dialog_open, True)
    clock.advance(31)
    assert verbs(asha) == ["roll", "end_turn"]


def test_the_host_stays_the_host_until_they_hand_it_over(hub, clock):
    asha = create(hub, "Asha")
    rafi = join(hub, "Rafi", asha.room.code)
    asha.close()
    clock.advance(300)
    assert not rafi.is_host
    asha.subscribe()
    asha.do(setup.hand_over, rafi.me.id)
    assert (asha.is_host, rafi.is_host) == (False, True)


def test_a_kick_can_be_undone(hub):
    asha = create(hub, "Asha")
    member = join(hub, "Rafi", asha.room.code).me
    asha.do(setup.kick, member.id)
    with pytest.raises(RefusalError, match="removed you"):
        join(hub, "Rafi", asha.room.code)
    asha.do(setup.pardon, member.id)
    assert join(hub, "Rafi", asha.room.code).me in asha.room.players


@pytest.mark.parametrize(("classroom", "stands_in"), [("", False), ("CHATRA", True)])
def test_a_room_stored_with_a_stand_in_waits_unless_it_is_a_classs(playing, classroom, stands_in):
    room = playing()[0].room
    stored = room.to_dict() | {"version": 4, "classroom": classroom}
    del stored["stands_in"]
    stored["players"] = [row | {"has_stand_in": True} for row in stored["players"]]
    opened = Room.from_dict(stored, room.board)
    assert (opened.stands_in, opened.players[0].has_stand_in) == (stands_in, stands_in)


def test_once_only_bots_are_left_a_bankrupt_player_can_skip_to_the_result(playing, clock):
    asha, rafi, mita = playing({"cash": 0}, dice=[[1, 3]], settings={"round_limit": 5})
    move(asha, "roll", "bankrupt")
    with pytest.raises(RefusalError, match="Other people"):
        asha.do(intentions.hurry)
    for tab in (rafi, mita):
        tab.do(intentions.leave)
    asha.do(intentions.hurry)
    clock.advance(20)
    assert not asha.room.is_running
