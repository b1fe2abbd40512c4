import panel as pn
import pytest

import monopoly_panel as mp
from monopoly_panel.engine.match import Match
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import seats_for
from tests.support.games import action, game_at
from tests.support.models import watched

VIEWER = object()


@pytest.fixture
def table_at(clock):
    def make(players=("Asha", "Rafi"), speed="instant", **scenario):
        offline = OfflineGame(game_at(**scenario), seats_for(players), clock, speed)
        return watched(OfflineDriver(offline))

    return make


def send(table, *moves):
    for move in moves:
        table.driver.send(action(table.game, move), table.stamp)


def test_a_bound_function_follows_a_players_cash(table_at):
    table, seen = table_at(dice=[[1, 2]]), []
    pn.bind(seen.append, table.players[0].param.cash, watch=True)
    send(table, "roll", "buy")
    assert (seen, table.players[0].assets, table.phase) == ([1440], [3], "end")
    with pytest.raises(TypeError, match="Constant"):
        table.players[0].cash = 10**6


def test_a_repeated_click_acts_once(table_at):
    table = table_at(dice=[[5, 5], [5, 5]])
    stamp = table.stamp
    table.driver.send(mp.Action(0, "roll"), stamp)
    with pytest.raises(mp.IllegalAction, match="moved on"):
        table.driver.send(mp.Action(0, "roll"), stamp)
    assert table.players[0].position == 10


def test_a_viewer_cannot_move_for_a_bot(table_at):
    with pytest.raises(mp.IllegalAction, match="not yours"):
        send(table_at([mp.Bot(), "Rafi"]), "roll")


def test_bots_take_their_time_and_only_before_an_audience(table_at, clock):
    table = table_at([mp.Bot(), mp.Bot()], speed="normal")
    clock.advance(0.5)
    assert table.moves == 0
    clock.advance(30)
    assert 5 < table.moves < 43
    table.close()
    moves = table.moves
    clock.advance(60)
    assert (table.moves, clock.pending) == (moves, 0)


def test_the_timer_starts_when_the_token_stops_and_ends_the_turn(table_at, clock):
    table = table_at(speed="normal", dice=[[4, 6]])
    clock.advance(100)
    send(table, "roll")
    clock.advance(0.6 + 1.5 + 29.9)
    assert table.turn == 0
    clock.advance(0.2)
    assert (table.turn, table.countdown) == (1, None)


def test_the_timer_pauses_for_a_dialog_and_goes_on_from_there(table_at, clock):
    table = table_at(dice=[[4, 6]], settings={"turn_timer": 10}, assets={5: 0})
    send(table, "roll")
    clock.advance(4)
    table.driver.set_dialog_open(VIEWER, True)
    send(table, "mortgage 5")
    clock.advance(100)
    table.driver.set_dialog_open(VIEWER, False)
    assert table.seconds_left == 6
    clock.advance(6)
    assert table.turn == 1


@pytest.mark.parametrize(
    "scenario", [{"dice": [[1, 2]]}, {"dice": [[4, 6]], "settings": {"turn_timer": 0}}]
)
def test_no_timer_on_a_decision_or_when_it_is_off(table_at, clock, scenario):
    table = table_at(**scenario)
    send(table, "roll")
    clock.advance(1000)
    assert table.moves == 1


@pytest.mark.logs_error("KeyError: 'bad'")
def test_a_bot_that_raises_is_logged_and_shown(table_at, clock, caplog):
    class Moody:
        mood = "bad"

        def choose(self, game):
            return {"good": game.legal_actions()[0]}[self.mood]

    bot = Moody()
    table = table_at([bot, "Rafi"])
    clock.advance(1)
    assert str(table.driver.problem) == "Asha could not move on turn 1: KeyError: 'bad'"
    assert "Traceback" in caplog.text
    bot.mood = "good"
    table.driver.offline.carry_on()
    clock.advance(1)
    assert (table.driver.problem, table.waiting_on) == (None, 1)


@pytest.mark.logs_error("ZeroDivisionError")
def test_a_timer_that_raises_is_shown(table_at, clock, monkeypatch):
    table = table_at(dice=[[4, 6]])
    send(table, "roll")
    monkeypatch.setattr(Match, "apply", lambda *_: 1 / 0)
    clock.advance(30)
    assert "ZeroDivisionError" in str(table.driver.problem)


def test_undo_goes_back_past_the_bots_and_the_dice_stay_the_same(table_at, clock):
    table = table_at(["Asha", mp.Bot()], dice=[[4, 6]], seed=3)
    send(table, "roll", "end_turn")
    clock.advance(5)
    later = table.game.snapshot()
    table.undo()
    assert (table.phase, table.turn, len(table.all_events)) == ("end", 0, 2)
    table.undo()
    assert "no move to take back" in str(table.driver.why_not_undo())
    send(table, "roll", "end_turn")
    clock.advance(5)
    assert table.game.snapshot() == later
