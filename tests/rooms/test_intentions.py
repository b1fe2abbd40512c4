import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.rooms import intentions, setup
from monopoly_panel.rooms.live import NO_SUCH_ROOM
from tests.support.games import offer, stalemate
from tests.support.models import count_batches, watched
from tests.support.rooms import join, move, open_tab, wait_for

NO_TIMER = {"turn_timer": 0}


def verbs(tab):
    return [action.do for action in tab.live.game.history]


def test_the_server_checks_the_seat_the_rule_and_the_state(playing, hub):
    asha, rafi, _ = playing(dice=[[5, 5]], settings={"time_limit": 30})
    fan, stamp = join(hub, "Fan", asha.room.code, watch=True), asha.room.stamp
    for tab, verb in [
        (asha, "end_turn"),
        (rafi, "roll"),
        (fan, "roll"),
        (rafi, "resign"),
        (asha, "time_up"),
    ]:
        with pytest.raises(mp.IllegalAction):
            move(tab, mp.Action(0, verb))
    move(asha, "roll")
    with pytest.raises(mp.IllegalAction, match="moved on"):
        asha.do(intentions.move, mp.Action(0, "roll"), stamp)
    assert verbs(rafi) == ["roll"]


def test_two_tabs_on_two_processes_are_one_seat_with_one_timer(playing, new_process, clock):
    asha, *_ = playing(dice=[[4, 6]])
    other = new_process()
    second_tab = open_tab(other, "Asha", wait_for(other.find(asha.room.code)))
    move(asha, "roll")
    with pytest.raises(mp.IllegalAction, match="moved on"):
        move(second_tab, "roll")
    clock.advance(40)
    assert verbs(asha) == verbs(second_tab) == ["roll", "end_turn"]


@pytest.mark.parametrize(
    ("moves", "start", "answer"),
    [
        ([], 0, ["roll"]),
        (["roll"], 0, ["skip"]),
        (["roll", "auction"], 0, ["pass"]),
        ([offer(pay=5)], 0, ["decline"]),
        (["roll"], 1, ["mortgage", "pay_debt"]),
        (["roll"], 7, ["end_turn"]),
    ],
)
def test_the_idle_limit_decides_in_the_least_harmful_way(playing, clock, moves, start, answer):
    asha, *_ = playing({"position": start, "cash": 100}, assets={39: 0}, dice=[[1, 2]])
    move(asha, *moves)
    table = watched(RoomDriver(asha))
    table.driver.set_dialog_open(table, True)
    clock.advance(119)
    assert (len(verbs(asha)), table.countdown.idle) == (len(moves), True)
    clock.advance(2)
    assert verbs(asha)[len(moves) :] == answer


def test_busywork_does_not_hold_the_game(playing, clock):
    asha, *_ = playing(assets={39: 0}, dice=[[4, 6]])
    for _ in range(10):
        move(asha, offer(pay=1), "cancel")
    with pytest.raises(RefusalError, match="at most 10 offers"):
        move(asha, offer(pay=1))
    clock.advance(100)
    move(asha, "mortgage 39")
    clock.advance(21)
    assert verbs(asha)[-1] == "roll"


def test_the_turn_timer_pauses_behind_a_dialog(playing, clock):
    asha, *_ = playing(dice=[[4, 6]])
    move(asha, "roll")
    clock.advance(10)
    asha.do(intentions.set_dialog_open, True)
    clock.advance(50)
    asha.do(intentions.set_dialog_open, False)
    assert watched(RoomDriver(asha)).seconds_left == 20
    clock.advance(20.1)
    assert verbs(asha) == ["roll", "end_turn"]


def test_an_empty_room_pauses_and_leaves_nothing_running(playing, hub, clock):
    tabs = playing()
    for tab in tabs:
        tab.close()
    assert (hub.open, clock.pending) == ({}, 0)


@pytest.mark.parametrize("liquidate", [False, True])
def test_the_auction_goes_on_when_the_host_leaves(playing, clock, liquidate):
    asha, rafi, mita = playing({"cash": 100}, dice=[[1, 2]], settings=NO_TIMER)
    move(asha, "roll", "auction")
    asha.do(intentions.leave, liquidate)
    clock.advance(1)
    move(rafi, "bid 100")
    move(mita, "pass")
    game = rafi.live.game
    assert (rafi.is_host, game.state.owners[3], game.players[0].bankrupt) == (True, 1, liquidate)


@pytest.mark.logs_error("ZeroDivisionError")
def test_a_view_that_raises_costs_the_others_nothing(playing):
    asha, rafi, mita = playing(dice=[[4, 6]])
    seen = []
    rafi.param.watch(lambda _: 1 / 0, "room")
    mita.param.watch(lambda _: seen.append(mita.room.stamp), "room")
    move(asha, "roll", "end_turn")
    assert seen == ["1.1", "1.2"]


@pytest.mark.logs_error("ZeroDivisionError")
def test_a_failing_timer_is_shown_and_tried_again(playing, clock, monkeypatch):
    asha, *_ = playing(dice=[[4, 6]])
    move(asha, "roll")
    with monkeypatch.context() as patch:
        patch.setattr(intentions, "apply", lambda *_, **__: 1 / 0)
        clock.advance(31)
        assert "try again" in str(asha.problem)
    clock.advance(6)
    assert (asha.problem, verbs(asha)[-1]) == (None, "end_turn")


def test_a_timer_that_finds_its_room_deleted_is_no_failure(
    playing, hub, clock, caplog, monkeypatch
):
    asha, *_ = playing(dice=[[4, 6]])
    move(asha, "roll")
    append = hub.store.append

    def too_late(code, *rest):
        hub.store.delete([code])
        return append(code, *rest)

    monkeypatch.setattr(hub.store, "append", too_late)
    clock.advance(31)
    assert (asha.why_gone, asha.problem, caplog.text) == (NO_SUCH_ROOM, None, "")


def test_attendance_that_finds_its_room_deleted_is_no_failure(
    playing, hub, clock, caplog, monkeypatch
):
    asha, rafi, _ = playing()
    rafi.close()

    def back_as_the_room_goes(*_):
        hub.store.delete([asha.room.code])
        return {asha.room.code: {rafi.key}}

    monkeypatch.setattr(hub.visits, "present_elsewhere", back_as_the_room_goes)
    clock.advance(2)
    assert (asha.why_gone, caplog.text) == (NO_SUCH_ROOM, "")


def test_a_rematch_keeps_the_table(playing):
    asha, rafi, mita = playing()
    with pytest.raises(RefusalError, match="not over"):
        asha.do(setup.rematch)
    for tab in (rafi, mita):
        tab.do(intentions.leave, True)
    asha.do(setup.rematch)
    assert (asha.room.game, [member.name for member in asha.room.players]) == (None, ["Asha"])


def test_a_dialog_in_either_tab_pauses_the_timer(playing, hub, clock):
    asha, *_ = playing(dice=[[4, 6]])
    move(asha, "roll")
    for tab, is_open in ((asha, True), (open_tab(hub, "Asha", asha.live), False)):
        RoomDriver(tab).set_dialog_open(tab, is_open)
    clock.advance(60)
    assert verbs(asha) == ["roll"]


def test_another_players_move_is_one_batch_at_each_table(playing):
    asha, rafi, _ = playing(dice=[[1, 2]])
    table = watched(RoomDriver(rafi))
    batches = count_batches(table)
    move(asha, "roll", "auction", "bid 100")
    assert (batches, table.auction["leader"]) == ([1, 2, 3], 0)


def test_a_stalemate_is_finished_only_when_every_human_agrees(playing, hub, new_process):
    asha, rafi = playing(seats=2)
    with pytest.raises(RefusalError, match="play on"):
        asha.do(intentions.agree_to_finish)
    asha.live.commit(lambda room, _: setattr(room, "game", stalemate().state) or {"kind": "dialog"})
    fan = join(hub, "Fan", asha.room.code, watch=True)
    with pytest.raises(mp.IllegalAction):
        move(asha, "finish")
    with pytest.raises(mp.IllegalAction):
        fan.do(intentions.agree_to_finish)
    for _ in range(2):
        asha.do(intentions.agree_to_finish)
    assert (rafi.room.is_running, RoomDriver(rafi).agreed) == (True, {0})
    other = new_process()
    rafi = open_tab(other, "Rafi", wait_for(other.find(asha.room.code)))
    rafi.do(intentions.agree_to_finish)
    assert not rafi.room.is_running


def test_an_hour_with_the_servers_lid_closed_costs_nobody_anything(playing, clock):
    asha, *_ = playing(settings={"time_limit": 30})
    clock.advance(60)
    clock.time += 3600
    clock.advance(5)
    assert (asha.room.stamp, round(asha.room.times.seconds_played(clock.time), -1)) == ("1.0", 60)
