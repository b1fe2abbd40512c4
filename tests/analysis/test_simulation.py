from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from xml.etree import ElementTree

import pytest
from distributed import Client, LocalCluster

import monopoly_panel as mp
from monopoly_panel.analysis.result import wilson_interval


def study(**options):
    class Counting:
        """Local, as in a notebook cell, and with a memory that must not leak between games."""

        name, seen = "=count", 0

        def choose(self, game):
            self.seen += 1
            return game.legal_actions()[0] if self.seen < 40 else mp.Bot().choose(game)

    return mp.simulate(
        [Counting(), "normal", "easy"], 24, "classic", seed=3, max_turns=150, **options
    )


@pytest.fixture(scope="module")
def alone():
    return study()


def test_the_totals_add_up_and_seats_rotate(alone):
    rows = list(alone.rows())
    assert (sum(alone.wins) + alone.unfinished, alone.turns) == (
        24,
        sum(row["turns"] for row in rows),
    )
    assert 0 < alone.unfinished < 24
    assert (max(alone.lengths), [row["first"] for row in rows[:4]]) == (150, [0, 1, 2, 0])


def test_any_game_can_be_played_again(alone):
    row = next(row for row in alone.rows() if row["winner"] is not None)
    game = alone.game(row["game"])
    assert (game.players[game.winner].name, game.state.turns) == (row["winner_name"], row["turns"])


def test_the_finishing_order_ranks_the_rich_and_then_the_last_to_go_bankrupt(alone):
    for row, order in zip(alone.rows(), alone.orders, strict=True):
        game = alone.game(row["game"])
        left = [action.seat for action in game.history if action.do == "bankrupt"]
        seats = [(entrant - row["first"]) % 3 for entrant in order]
        worths = [game.net_worth(seat) for seat in seats[: 3 - len(left)]]
        assert (seats[3 - len(left) :], worths) == (left[::-1], sorted(worths, reverse=True))
        assert [row[f"place_{entrant}"] for entrant in order] == [1, 2, 3]
    assert alone.mean_places[2] == pytest.approx(alone.to_dataframe().place_2.mean())


@pytest.mark.server
def test_workers_and_executors_give_the_same_result(alone):
    with (
        ThreadPoolExecutor(2) as threads,
        ProcessPoolExecutor(2, get_context("spawn")) as processes,
    ):
        for options in ({"workers": 2}, {"executor": threads}, {"executor": processes}):
            assert list(study(**options).rows()) == list(alone.rows())


@pytest.mark.server
def test_a_dask_cluster_gives_the_same_result(alone):
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    with LocalCluster(**local) as cluster, Client(cluster) as client:
        assert list(study(executor=client.get_executor()).rows()) == list(alone.rows())
        # A tournament starts processes, which Dask's workers may not do by multiprocessing.
        options = {"executor": client.get_executor(), "move_seconds": 300}
        contest = mp.tournament([lambda game: 1 / 0, "easy"], 1, seats=2, **options)
        assert contest.forfeits.cause.tolist() == ["raised"]


def test_the_table_and_the_plots(alone, tmp_path):
    alone.to_csv(tmp_path / "games.csv")
    text = (tmp_path / "games.csv").read_text()
    assert (text.count(",'=count,"), ",=count" in text) == (alone.wins[0], False)
    assert alone.to_dataframe().turns.sum() == alone.turns
    assert "=count" in ElementTree.fromstring(alone._repr_html_()).itertext()
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda game: 1 / 0, "ZeroDivisionError"),
        (lambda game: mp.Action(0, "end_turn"), "roll is due"),
        (lambda game: mp.Action(1, "resign"), "not yours"),
        (lambda game: mp.Action(0, "offer", to=1, take={"cash": 1}), "2000 moves in one turn"),
    ],
)
def test_a_bots_failure_names_it_the_seed_and_the_turn(choose, cause):
    bot = type("Clumsy", (), {"choose": staticmethod(choose)})()
    with pytest.raises(mp.BotError, match=rf"Clumsy .*seed 700000000.* turn 1: .*{cause}"):
        mp.simulate([bot, "normal"], 2, seed=7)


def test_a_bot_cannot_see_the_dice_to_come():
    hits = []

    class Seer:
        expected = None

        def choose(self, game):
            if self.expected:
                hits.append(game.state.dice == self.expected)
            action, future = mp.Bot().choose(game), game.copy()
            future.apply(action)
            self.expected = action.do == "roll" and future.state.dice
            return action

    mp.simulate([Seer(), "normal"], 3, seed=1, max_turns=100)
    assert sum(hits) < len(hits) / 8


@pytest.mark.parametrize(
    "bad", [{"games": 0}, {"workers": 0}, {"players": ["hardd", "easy"]}, {"players": [7, "easy"]}]
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(ValueError, match=r"games|workers|level|players"):
        mp.simulate(**{"players": ["easy", "easy"]} | bad)


def test_a_time_limit_is_not_ignored_in_silence():
    with pytest.warns(UserWarning, match="round_limit") as caught:
        mp.simulate(["easy"] * 2, games=1, max_turns=5, settings=mp.Settings(time_limit=30))
    assert caught[0].filename == __file__


def test_a_plain_function_plays_as_a_bot():
    def copycat(game):
        return mp.Bot("normal").choose(game)

    result = mp.simulate([copycat, "normal"], games=2, max_turns=20)
    assert (result.turns, "copycat" in str(result)) == (40, True)
    assert mp.play(["Asha", copycat]).players[1].name == "copycat"
