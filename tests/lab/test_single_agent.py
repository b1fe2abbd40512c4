import io
import subprocess
import sys
from contextlib import redirect_stdout

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import monopoly_panel as mp

NAME = "monopoly_panel:Monopoly-v0"
pytestmark = pytest.mark.lowest


def played(env, seed, policy):
    _, info = env.reset(seed=seed)
    while True:
        assert env.unwrapped.game.waiting_on == env.unwrapped.seat
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
        _, reward, terminated, truncated, info = env.step(policy(env.unwrapped))
        if terminated or truncated:
            return reward, terminated, info["place"]
        assert reward == 0


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_checks():
    check_env(gymnasium.make(NAME, opponents=["normal", "hard"]).unwrapped)


@pytest.mark.server
@pytest.mark.parametrize("first", ["gymnasium", "monopoly_panel"])
def test_it_is_registered_whichever_is_imported_first(first):
    script = f"import {first}, gymnasium; print(gymnasium.make({NAME!r}).action_space.n)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert int(done.stdout) == len(mp.env(players=2).moves)


def test_rewards_come_at_the_end():
    env = gymnasium.make(NAME, opponents=["random", "random"], seat=1)
    assert played(env, 1, lambda own: mp.Bot("hard").choose(own.game)) == (1, True, 1)
    assert played(env, 1, lambda own: "resign")[:2] == (-0.5, True)
    env = gymnasium.make(NAME, opponents=["normal"], max_turns=3)
    assert played(env, 1, lambda own: mp.Bot().choose(own.game))[:2] == (0, False)


def test_a_forbidden_move_changes_nothing_and_says_why():
    (env := gymnasium.make(NAME)).reset(seed=1)
    *_, info = env.step(np.flatnonzero(~env.unwrapped.action_masks())[0])
    assert ("roll is due" in info["illegal"], env.unwrapped.game.history) == (True, [])


@pytest.mark.parametrize("make", [lambda: mp.env(players=2), lambda: gymnasium.make(NAME)])
def test_it_starts_from_a_game_and_leaves_that_game_alone(make):
    scenario = {"players": ["Asha", "Rafi"], "assets": {"Banani": "Rafi"}, "dice": [[1, 2]]}
    (env := make()).reset(seed=1, options={"game": (game := mp.Game.from_scenario(scenario))})
    assert env.unwrapped.game.snapshot() == game.snapshot()
    env.step(0)
    assert (env.unwrapped.game.players[0].position, game.history) == (3, [])
    with pytest.raises(ValueError, match="running game of 2"):
        env.reset(options={"game": mp.Game(["A", "B", "C"])})


def test_it_prints_into_a_pipe_that_has_no_taka_sign():
    (env := mp.env(render_mode="human")).reset(seed=1)
    with redirect_stdout(pipe := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)):
        env.render()
    assert b"player_0: ?15,000" in pipe.buffer.getvalue()
