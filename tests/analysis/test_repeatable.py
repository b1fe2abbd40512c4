"""A seed gives the same games, and the results say who sat where."""

import importlib
import os
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import monopoly_panel as mp

SHARED = np.random.default_rng()
SHORT = {"games": 4, "seed": 1, "max_turns": 12, "progress": False}


def with_random(game):
    return random.choice(game.legal_actions())


def with_numpy(game):
    return (actions := game.legal_actions())[np.random.randint(len(actions))]


def draw(count):
    return SHARED.integers(count)


def with_a_shared_generator(game):
    return (actions := game.legal_actions())[draw(len(actions))]


class WithItsOwn:
    def __init__(self):
        self.dice = {"own": random.Random()}

    def choose(self, game):
        return self.dice["own"].choice(game.legal_actions())


def chancy_bots():
    return [with_random, with_numpy, with_a_shared_generator, WithItsOwn()]


def ending(game):
    return {"code": game.to_code(), "noise": random.random()}


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.server)])
def test_bots_that_draw_at_random_play_the_same_games(workers):
    first = mp.simulate(chancy_bots(), observe=ending, **SHORT)
    rows = mp.simulate(chancy_bots(), observe=ending, workers=workers, **SHORT).to_dataframe()
    assert first.to_dataframe().equals(rows)
    assert [first.game(number).to_code() for number in range(4)] == rows.code.tolist()
    assert rows.noise.nunique() == 4


def test_so_does_a_policy_that_was_made_into_a_bot():
    agent = mp.env(players=2).as_bot(lambda seen: SHARED.choice(seen["action_mask"].nonzero()[0]))
    result = mp.simulate([agent, "easy"], observe=ending, **SHORT)
    assert result.game(3).to_code() == result.to_dataframe().code[3]


def test_the_callers_own_generators_are_left_as_they_were():
    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), SHARED.bit_generator.state

    before = states()
    mp.simulate(chancy_bots(), **SHORT)
    assert states() == before


def test_a_game_that_cannot_be_played_again_is_not_passed_off_as_the_same():
    mood = ["normal"]
    result = mp.simulate([lambda game: mp.Bot(mood[0]).choose(game), "easy"], 1, seed=1)
    mood[0] = "random"
    with pytest.raises(mp.BotError, match="went differently"):
        result.game(0)


@pytest.mark.server
def test_workers_play_a_reloaded_bot(tmp_path, monkeypatch):
    def wins(move, edited):
        source = (
            f"import monopoly_panel as mp\nMOVE = ''\ndef choose(game): return MOVE or {move}\n"
        )
        (path := tmp_path / "reloaded_bot.py").write_text(source)
        os.utime(path, (edited, edited))
        module = importlib.reload(importlib.import_module("reloaded_bot"))
        return wins_of(module)

    def wins_of(module):
        return mp.simulate([module.choose, "random"], 2, seed=1, workers=2).wins

    monkeypatch.syspath_prepend(tmp_path)
    assert wins("'resign'", 4e9) == [0, 2]
    assert wins("mp.Bot().choose(game)", 4e9 + 9) == [2, 0]
    (module := importlib.import_module("reloaded_bot")).MOVE = "resign"
    assert wins_of(module) == [0, 2]
    assert wins("(lock.locked() or 'resign')\nlock = __import__('threading').Lock()", 4e9 + 99) == [
        0,
        2,
    ]


@pytest.mark.server
def test_a_scripts_own_generator_is_seeded_on_workers():
    script = """
import numpy as np, monopoly_panel as mp
dice = np.random.default_rng()
def bot(game): return dice.choice(game.legal_actions())
runs = [mp.simulate([bot, "easy"], 4, seed=1, workers=count).lengths for count in (1, 2)]
assert runs[0] == runs[1], runs
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_rows_tell_seats_from_entrants_and_every_column_is_documented(tmp_path):
    def seats(game):
        return {"seen": game.winner, "hard": game.player("কঠিন").seat, "note": "=1+1"}

    result = mp.simulate(
        ["random", mp.Bot("hard", name="কঠিন"), "random"], 6, seed=1, observe=seats
    )
    rows = result.to_dataframe()
    assert (rows.winner.tolist(), rows.winner_seat.tolist()) == ([1] * 6, [1, 0, 2] * 2)
    assert rows.seen.tolist() == rows.hard.tolist() == rows.seat_1.tolist() == [1, 0, 2] * 2
    usual = [column for column in rows.columns[:-3] if not column.endswith("_2")]
    assert [column for column in usual if column not in result.to_dataframe.__doc__] == []
    result.to_csv(path := tmp_path / "games.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert pd.read_csv(path).loc[0, ["winner_name", "note"]].tolist() == ["কঠিন", "'=1+1"]


@pytest.mark.parametrize(
    ("observe", "words"),
    [(7, "must be a function"), (lambda _: 7, "return a dict"), (lambda _: {"turns": 1}, "turns")],
)
def test_a_bad_observer_is_named(observe, words):
    with pytest.raises((TypeError, ValueError), match=f"observe: .*{words}"):
        mp.simulate(["easy", "easy"], observe=observe, **SHORT)


def test_the_random_bot_picks_evenly_and_by_its_seed():
    game = mp.Game.from_scenario({"players": ["A", "B"], "dice": [[1, 2]], "actions": ["roll"]})
    picks = Counter(mp.Bot("random", seed).choose(game) for seed in range(600))
    assert set(picks) == set(game.legal_actions())
    assert max(picks.values()) < 1.3 * min(picks.values())
    assert len({mp.Bot("random", seed=1).choose(game) for _ in range(9)}) == 1
