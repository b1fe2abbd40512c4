"""Param's own features work as its docs say, on a live table, a replay and a lesson."""

import asyncio
import pkgutil
from dataclasses import dataclass
from importlib import import_module

import panel as pn
import param
import pytest
from param.parameterized import Parameters, batch_call_watchers, discard_events

import monopoly_panel as mp
from monopoly_panel import models, ui
from monopoly_panel.models.game import GameModel
from tests.support.games import game_at, play
from tests.support.socket_page import in_a_loop, serving, until

pytestmark = [pytest.mark.lowest, pytest.mark.usefixtures("library")]


@dataclass
class Case:
    """`pay` lowers the first player's cash. `name` can be set to `value`, which is `in_force`."""

    app: object
    pay: object
    name: str
    value: object
    in_force: object

    def __post_init__(self):
        self.model, self.player = self.app.model, self.app.players[0]


def table():
    app = mp.play(game=game_at(dice=[[1, 3]]))
    roll = mp.Action(0, "roll")
    return Case(
        app, lambda: app.apply(roll), "paused", True, lambda: app.model.driver.offline.paused
    )


def replay():
    app = mp.replay(play(game_at(dice=[[1, 3]]), "roll", "end_turn"))
    return Case(
        app, lambda: app.model.param.update(move=1), "move", 2, lambda: len(app.game.history)
    )


def lesson():
    app = mp.learn(2)
    driver = app.model.driver

    def follow_the_step():
        while driver.expected:
            app.apply(driver.expected)

    return Case(app, follow_the_step, "step", 2, lambda: driver.step)


@pytest.fixture(params=[table, replay, lesson])
def case(request, library):
    case = request.param()
    case.model.speed = "instant"
    return case


def cash_in(case):
    return case.app.game.players[0].cash


def calls_of(case):
    calls = []
    case.model.param.watch(lambda *events: calls.append(len(events)), ["speed", case.name])
    return calls


def test_update_calls_a_watcher_once(case):
    calls = calls_of(case)
    case.model.param.update(speed="normal", **{case.name: case.value})
    assert (calls, case.in_force(), case.model.driver.speed) == ([2], case.value, "normal")


def test_update_as_a_context_puts_the_old_value_back(case):
    before = case.in_force()
    with case.model.param.update(**{case.name: case.value}):
        assert case.in_force() == case.value != before
    assert case.in_force() == before


def test_batch_call_watchers_waits_for_its_end(case):
    calls = calls_of(case)
    with batch_call_watchers(case.model):
        case.model.speed = "normal"
        setattr(case.model, case.name, case.value)
        assert calls == []
    assert (calls, case.in_force()) == ([2], case.value)


def test_discard_events_calls_no_watcher(case):
    calls = calls_of(case)
    with discard_events(case.model):
        setattr(case.model, case.name, case.value)
    assert (calls, getattr(case.model, case.name)) == ([], case.value)


def test_an_rx_expression_stays_right(case):
    doubled, seen = case.player.param.cash.rx() * 2, []
    before = doubled.rx.value
    doubled.rx.watch(seen.append)
    case.pay()
    assert before > doubled.rx.value == seen[-1] == 2 * cash_in(case)


def test_bind_and_depends_see_the_whole_move(case):
    seen = []

    class Purse(param.Parameterized):
        model = param.ClassSelector(class_=GameModel)

        @param.depends("model.moves", watch=True)
        def note(self):
            seen.append(self.model.players[0].cash)

    Purse(model=case.model)
    bound = pn.bind(
        lambda cash, moves: (cash, moves), case.player.param.cash, case.model.param.moves
    )
    case.pay()
    assert (seen[-1], bound()) == (cash_in(case), (cash_in(case), case.model.moves))
    assert len(seen) == case.model.moves


def test_references_lead_out_of_a_model_and_into_it(case):
    number = pn.indicators.Number(value=case.player.param.cash)
    before = number.value
    case.pay()
    assert before > number.value == cash_in(case)
    widget = pn.widgets.LiteralInput(value=getattr(case.model, case.name))
    setattr(case.model, case.name, widget)
    widget.value = case.value
    assert case.in_force() == case.value


@in_a_loop
async def test_an_async_watcher_hears_a_move(case):
    seen = []

    async def note(change):
        await asyncio.sleep(0)
        seen.append(change.new)

    case.player.param.watch(note, "cash")
    case.pay()
    assert await until(lambda: seen) == [cash_in(case)]


def test_a_value_of_the_wrong_type_and_a_change_to_a_constant_are_refused(case):
    with pytest.raises(ValueError, match="must be an integer"):
        case.player.publish(cash="plenty")
    with pytest.raises(TypeError, match="Constant"):
        case.player.cash = 10**6
    assert case.player.cash == cash_in(case)


@pytest.mark.logs_error("ZeroDivisionError")
@in_a_loop
async def test_a_watcher_that_raises_is_logged_and_stops_no_other_nor_the_game_nor_the_page():
    app = mp.play(game=game_at(dice=[[1, 3]]), speed="instant")
    cash = app.players[0].param.cash.rx() * 1
    assert cash.rx.value == 1500
    app.players[0].param.watch(lambda _: 1 / 0, "cash")
    pn.bind((seen := []).append, app.players[0].param.cash, watch=True)
    async with serving(app) as open_page:
        await (await open_page()).press("Roll dice", "End turn")
    assert (app.model.turn, cash.rx.value, seen) == (1, 1300, [1300])


def test_every_parameter_has_a_type_and_a_doc():
    for package in (models, ui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    classes = [
        kind
        for kind in param.descendents(param.Parameterized)
        if "monopoly_panel." in kind.__module__
    ]
    assert {"GameModel", "RoomModel", "Lobby", "BoardView"} <= {kind.__name__ for kind in classes}
    own = [
        (kind.__name__, name, parameter)
        for kind in classes
        for name, parameter in vars(kind).items()
        if isinstance(parameter, param.Parameter) and name != "name"
    ]
    assert [row[:2] for row in own if type(row[2]) is param.Parameter or not row[2].doc] == []
    # Or else `model.param.log`, say, would be a method of Param's. `values` is a released name.
    assert {name for _, name, _ in own} & set(dir(Parameters)) == {"values"}
