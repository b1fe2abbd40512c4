"""The public views as Panel objects, without a browser."""

import panel as pn
import pytest
from bokeh.document import Document

import monopoly_panel as mp
from tests.support.composed_app import composed
from tests.support.games import NAMES, game_at, play
from tests.support.socket_page import in_a_loop, serving, until

VIEWS = [mp.BoardView, mp.Controls, mp.PlayersView, mp.LogView]
ROLL = mp.Action(0, "roll")


@pytest.fixture
def table():
    return mp.play(game=game_at(dice=[[1, 3]]), speed="instant")


@pytest.mark.parametrize("kind", [*VIEWS, lambda table: table])
def test_it_sizes_hides_and_takes_references(kind, table):
    view, shown = kind(table), pn.widgets.Checkbox(value=True)
    model = view.get_root(Document())
    assert model.sizing_mode == "stretch_width"
    view.param.update(width=900, visible=shown)
    shown.value = False
    assert (model.width, model.max_width, model.sizing_mode) == (900, None, None)
    assert model.visible is False


@pytest.mark.parametrize("kind", VIEWS)
def test_it_keeps_a_stylesheet_of_ones_own_and_can_be_cloned(kind, table):
    view = kind(table, stylesheets=["b { color: red }"], height=300).clone()
    model = view.get_root(Document())
    assert (model.stylesheets[-1], model.height, view.model.driver) == (
        "b { color: red }",
        300,
        table.model.driver,
    )


def test_values_and_highlight_take_references(table):
    stay, asha = pn.widgets.Checkbox(), table.players[0]
    odds = pn.bind(mp.landing_odds, "classic", stay_in_jail=stay)
    model = mp.BoardView("classic", values=odds, highlight=asha.param.position).get_root(Document())
    stay.value = True
    table.apply(ROLL)
    marks, jail = model.data.marks, mp.landing_odds("classic", stay_in_jail=True)[10]
    assert (marks["spotlit"], marks["labels"]["10"]) == ([4], f"{jail:.1%}")


def test_a_board_view_takes_a_board_a_game_or_a_replay():
    game = play(game_at(dice=[[1, 2]]), "roll", "buy")
    view, replay = mp.BoardView(game), mp.replay(game)
    view.get_root(Document())
    assert (view.scene["positions"], list(view.holdings)) == ([3, 0], ["3"])
    view.source = "world"
    assert (view.plan["title"], view.scene) == (mp.load_board("world").name, {})
    view.source = replay
    replay.model.move = 1
    assert (view.scene["positions"], view.holdings) == ([3, 0], {})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: mp.BoardView(values=[1, 2]), "one for each of the 40 spaces, not 2"),
        (lambda: mp.BoardView(values={"Bananni": 1}), 'values: .* Did you mean "Banani"'),
        (lambda: mp.BoardView(values={1: "a"}), "not a number"),
        (lambda: mp.BoardView(highlight=[40]), "highlight: It must be from 0 to 39, not 40"),
        (lambda: mp.BoardView("dhakka"), 'Did you mean "dhaka"'),
        (lambda: mp.BoardView(mp.play()), "No game has started"),
        (lambda: mp.LogView("dhaka"), "needs a game"),
        (lambda: mp.Controls(game_at()), r"mp.play\(game=game\)"),
    ],
)
def test_a_mistake_is_named(make, words):
    with pytest.raises((ValueError, TypeError, AttributeError), match=words):
        make()


def test_the_players_view_follows_a_game_with_more_seats(table):
    view = mp.PlayersView(table)
    view.get_root(Document())
    table.model.driver.open(
        mp.play(game=game_at(seats=3, turn=2, dice=[[1, 2]])).model.driver.offline
    )
    table.model.speed = "instant"
    for verb in ("roll", "buy"):
        table.apply(mp.Action(2, verb))
    assert ("Mita" in view.rows[2], "$1,440" in view.rows[2]) == (True, True)


def test_an_app_says_what_it_shows(table):
    assert repr(mp.play()) == "<Bangladeshi Monopoly, showing the first screen>"
    assert "Game of Asha, Rafi on Classic" in repr(table)
    assert "LogView(<GameModel of" in repr(pn.Row(table, mp.LogView(table)))


@in_a_loop
async def test_one_composed_table_is_played_on_two_pages_and_outlasts_the_second():
    table = mp.play(["Asha", mp.Bot()], game=game_at(dice=[[4, 6], [4, 6]]), speed="instant")
    async with serving(composed(table)) as open_page:
        first, second = await open_page(), await open_page()
        (await until(lambda: first.button("Roll dice")))()
        await until(lambda: second.button("End turn"))
        second.close()
        (await until(lambda: first.button("End turn")))()
        await until(lambda: first.values("BoardView", "scene")[0]["positions"] == [10, 10])
        first.close()
        await until(lambda: table.model.driver.offline.clocks.playing_since is None)


@in_a_loop
async def test_a_table_keeps_no_view_that_has_left_its_page():
    table = mp.play(NAMES[:2])
    layout = pn.Column(composed(table))
    async with serving(layout) as open_page:
        await open_page()
        await until(lambda: table.model.driver.offline.clocks.playing_since)
        layout.clear()
        await until(lambda: not table.model.driver.offline.clocks.playing_since)
        assert not table.model.driver.has_viewers
