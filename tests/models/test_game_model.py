"""What a program that binds to a table can count on."""

import asyncio

import panel as pn
import pytest

import monopoly_panel as mp
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import human_seats, seats_for
from monopoly_panel.storage.library import Library
from tests.support.games import NAMES, game_at, play, play_out
from tests.support.models import assert_shows_its_game, count_batches, watched
from tests.support.socket_page import in_a_loop, serving, until

ROLL = mp.Action(0, "roll")


def test_each_move_of_a_whole_game_is_one_batch_that_agrees_with_the_game():
    table = mp.play(NAMES[:3], seed=5, speed="instant", settings={"starting_money": 6000})
    batches, bots, phases = count_batches(table.model), [mp.Bot("easy"), mp.Bot(), mp.Bot()], set()
    while table.game.waiting_on is not None:
        events = table.apply(bots[table.game.waiting_on].choose(table.game))
        assert table.model.events == events
        phases.add(table.model.phase)
    assert batches == list(range(1, len(table.game.history) + 1))
    assert phases == {"roll", "buy", "auction", "debt", "trade", "end", "over"}


def test_a_replay_follows_its_move_parameter():
    game = play_out(mp.Game(NAMES[:2], seed=1), turns=20)
    model = mp.replay(game).model
    batches = count_batches(model)
    for move in (30, 31, 2):
        model.move = move
        assert model.game.snapshot() == game.rewound(move).snapshot()
    assert batches == [30, 31, 2]
    with pytest.raises(ValueError, match="at most"):
        model.move = len(game.history) + 1
    assert model.move == 2


def test_a_lesson_follows_its_step_parameter():
    model = mp.learn(4).model
    assert (model.step, model.steps, model.done) == (0, len(model.driver.lesson.steps), False)
    model.step = 2
    assert_shows_its_game(model)
    assert model.game.state == model.driver.lesson.steps[2].start


def test_a_script_plays_a_lesson_without_waiting_for_a_token():
    app = mp.learn(4)
    while app.model.driver.expected:
        app.apply(app.model.driver.expected)
    assert (app.model.step_done, len(app.game.history)) == (True, 2)


def test_seconds_left_counts_whole_seconds(clock):
    game = game_at(dice=[[4, 6]], settings={"turn_timer": 10})
    offline = OfflineGame(game, seats_for(NAMES[:2]), clock, "instant")
    table, seen = watched(OfflineDriver(offline)), []
    pn.bind(seen.append, table.param.seconds_left, watch=True)
    table.apply(ROLL)
    clock.advance(11)
    assert [seconds for seconds in seen if seconds != 0] == [*range(10, 0, -1), None]


@in_a_loop
async def test_a_binding_outlives_undo_continue_and_rematch(tmp_path, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    mp.play(NAMES[:2], game=game_at({"cash": 700}, dice=[[1, 3]])).apply(ROLL)
    table = mp.play(NAMES[:2], game=game_at(dice=[[1, 3]]), speed="instant")
    model, asha, seen = table.model, table.players[0], []
    pn.bind(seen.append, asha.param.cash, watch=True)
    model.driver.save_in(Library("local"))
    async with serving(table) as open_page:
        page = await open_page()
        await page.press("Continue")
        await until(lambda: model.moves)
        model.undo()
        table.apply(mp.Action(0, "resign"))
        await page.press("Rematch")
    assert seen == [500, 700, 0, 1500]
    assert (table.model, table.players[0], model.moves) == (model, asha, 0)


@in_a_loop
async def test_a_game_from_the_lobby_goes_on_the_same_model():
    apps = []

    def app():
        apps.append(mp.play(NAMES[:3]))
        return apps[0]

    async with serving(app) as open_page:
        page = await open_page()
        model, first = apps[0].model, apps[0].players[0]
        await page.press("Menu", "Home", "Play here", "Start game")
        await until(lambda: page.components("BoardView"))
    assert (apps[0].model, first.name, len(model.players)) == (model, "Player 1", 2)


@in_a_loop
async def test_a_watcher_may_be_async_or_make_the_next_move():
    table, seen = mp.play(NAMES[:2], game=game_at(dice=[[1, 2]])), []

    async def note(change):
        await asyncio.sleep(0)
        seen.append(change.new)

    table.model.param.watch(note, "phase")
    table.model.param.watch(
        lambda change: change.new == "buy" and table.apply({"seat": 0, "do": "buy"}), "phase"
    )
    table.apply(ROLL)
    await until(lambda: seen == ["buy", "end"])


def test_a_replay_plays_by_itself_while_watched_until_it_is_moved_or_over(clock):
    game = play_out(mp.Game(NAMES[:2], seed=1), turns=3)
    table = watched(ReplayDriver(OfflineGame(game, human_seats(game), clock), clock))
    table.close()
    table.playing = True
    clock.advance(9)
    assert table.driver.move == 0
    table.subscribe()
    clock.advance(1)
    assert (table.move, table.playing) == (1, True)
    table.move = 2
    clock.advance(9)
    assert (table.move, table.playing) == (2, False)
    table.playing = True
    clock.advance(99)
    assert (table.move, table.playing) == (len(game.history), False)


def test_a_replay_lists_every_kind_of_move(clock):
    game = play(
        game_at(dice=[[1, 2]], openings=[60]), "roll", "auction", "bid 100", "pass", "resign"
    )
    driver = ReplayDriver(OfflineGame(game, human_seats(game), clock), clock)
    assert [str(words) for _, words in driver.listed(1, 9)] == [
        "Put Baltic Avenue up for auction.",
        "Bid $136 for Baltic Avenue.",
        "Pass on Baltic Avenue at $136.",
        "Leave the game.",
    ]
