"""What a notebook's user gives to `mp.play`, `mp.replay` and `mp.learn`, and gets back."""

import numpy as np
import panel as pn
import param
import pytest
from bokeh.document import Document

import monopoly_panel as mp
from monopoly_panel.models import game as game_model
from monopoly_panel.offline.autosave import uploaded_game
from tests.support.games import play_out
from tests.support.servers import ROOT


class Eager:
    def choose(self, game):
        return game.legal_actions()[0]


def tags(table):
    return [", ".join(map(str, player.tags)) for player in table.players]


def test_the_live_game_is_moved_directly_and_the_table_follows():
    table, heard = mp.play(["Asha", mp.Bot()], seed=7), []
    asha = table.game.player("Asha")
    pn.bind(heard.append, table.player("asha").param.cash, watch=True)
    table.game.apply("roll")
    table.game.apply("buy")
    assert (heard, table.player("Asha").assets, asha.assets) == ([14000], [6], [6])
    table.model.undo()
    assert asha.cash == 15000
    table.game.apply("buy")
    assert heard == [14000, 15000, 14000]


def test_a_lessons_or_a_replays_game_moves_only_as_its_table_allows():
    lesson = mp.learn(np.int64(4))
    lesson.game.apply("roll")
    assert lesson.model.moves == 1
    with pytest.raises(mp.IllegalAction, match="This is a replay"):
        mp.replay(mp.Game(["Asha", "Rafi"])).game.apply("roll")


def test_a_person_named_like_a_level_gets_a_hint():
    with pytest.warns(UserWarning, match=r'mp.Bot\("hard"\)') as hints:
        mp.play(["Asha", "Hard"])
    assert hints[0].filename == __file__


def test_a_replay_and_a_save_know_what_each_bot_was(tmp_path):
    bots = [Eager(), "easy", mp.Bot("hard", name="Tiger"), mp.Bot("random", seed=5)]
    game = mp.simulate(bots, 2, seed=1, max_turns=4).game(1)
    game.save(path := tmp_path / "game.json")
    for source in (game, path, mp.Game.load(path)):
        replay = mp.replay(source)
        assert [player.name for player in replay.players] == ["easy", "Tiger", "random", "Eager"]
        assert tags(replay) == ["Easy bot", "Hard bot", "Random bot", "Own bot"]
    assert mp.Game.load(path).seats[2].bot.seed == 5
    assert tags(mp.replay(mp.Game(["Asha", "Rafi"]))) == ["", ""]


def test_a_save_with_ones_own_bot_says_so_and_the_bot_can_be_given_again():
    path = ROOT / "tests" / "files" / "save-1-own-bot.json"
    with pytest.warns(UserWarning, match="built-in bot plays for Eager. To seat yours again"):
        assert tags(mp.play(game=str(path))) == ["", "Normal bot, in place of Eager"]
    assert uploaded_game(path.read_bytes()).seats[1].stands_in_for == "Eager"
    assert tags(mp.play(["Asha", Eager()], game=path)) == ["", "Own bot"]


def test_a_code_opens_as_a_table():
    game = play_out(mp.Game(["Asha", "Rafi"], seed=1), turns=9)
    assert mp.play(game=game.to_code()).game.snapshot() == game.snapshot()
    with pytest.raises(ValueError, match="game: 7 is not a game"):
        mp.play(game=7)


def test_chances_are_worked_out_only_for_whoever_follows_them(monkeypatch):
    asked, work_out = [], game_model._chances_in
    monkeypatch.setattr(game_model, "_chances_in", lambda one: asked.append(1) or work_out(one))
    table = mp.play(["Asha", "Rafi"], seed=7)
    mp.BoardView(table), mp.Controls(table), table.apply("roll")
    assert asked == []
    assert table.model.chances == mp.win_chances(table.game)
    table.apply("buy")
    assert len(asked) == 1

    model, heard = table.model, []
    asha = model.param.chances.rx()[0]
    watcher = model.param.watch(lambda *_: heard.append(model.chances), ["chances", "moves"])
    for move in ("end turn", "roll"):
        table.apply(move)
        assert asha.rx.value == heard[-1][0] == mp.win_chances(table.game)[0]
    assert len(heard) == 2
    model.param.unwatch(watcher)
    with pytest.raises(TypeError, match="onstant"):
        model.chances = [1.0, 0.0]
    assert isinstance(model.param.chances, param.List)


def test_the_chances_view_draws_the_past_and_follows_moves_and_undo():
    table = mp.play(game=play_out(mp.Game(["<b>Asha", "Rafi"], seed=1), turns=10))
    view = mp.ChancesView(table)
    view.get_root(Document())

    def lines():
        return view.chart.object.renderers[0].data_source.data["ys"]

    def expect_the_present(points):
        now = mp.win_chances(table.game)
        assert [line[-1] for line in lines()] == [round(chance, 3) for chance in now]
        assert (len(lines()[0]), f"{now[1]:.0%}" in view.legend) == (points, True)

    expect_the_present(points := table.game.state.turns + 1)
    assert lines()[0][0] == round(mp.win_chances(table.game.rewound(0))[0], 3)
    assert "&lt;b&gt;Asha" in view.legend
    assert (view.picture().svg.count("<polyline"), "&lt;b&gt;Asha" in view.picture().svg) == (
        2,
        True,
    )
    table.model.speed = "instant"
    play_out(table.game, turns=table.game.state.turns)
    expect_the_present(points + 1)
    table.model.undo()
    expect_the_present(points)
