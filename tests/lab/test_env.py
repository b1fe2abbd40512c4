import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import monopoly_panel as mp
from monopoly_panel.lab.rl.moves import Move

pytestmark = pytest.mark.lowest
# Asha holds the street that Rafi's dark blues lack, and he holds the one that her browns lack.
TRADERS = {
    "board": "classic",
    "players": ["Asha", "Rafi", "Nila"],
    "assets": {"1": {"owner": 0}, "3": {"owner": 1}, "37": {"owner": 1}, "39": {"owner": 0}},
}


def at(scenario):
    env = mp.env(len(scenario["players"]), scenario["board"])
    env.reset(seed=1)
    env.unwrapped.game = mp.Game.from_scenario(scenario)
    return env


def play_at_random(env, seed):
    """How it ended for each agent."""
    chance, ends = np.random.default_rng(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            ends[agent] = info["place"], reward, truncated
        env.step(None if agent in ends else chance.choice(np.flatnonzero(seen["action_mask"])))
    return sorted(ends.values())


# PettingZoo remarks on the empty mask of a finished agent, and older ones on any dict.
@pytest.mark.filterwarnings(
    "ignore:Action mask numpy array is all zeros", "ignore:Observation (is not|space for)"
)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 2, "board": "classic", "settings": mp.Settings.preset("full_box")},
        {"players": 8, "max_turns": 12},
    ],
)
def test_it_passes_pettingzoos_own_tests(options, capsys):
    api_test(mp.env(**options), num_cycles=100)
    seed_test(lambda: mp.env(**options), num_cycles=25)
    assert "Passed API test" in capsys.readouterr().out


def test_the_winner_takes_what_the_losers_give_and_a_cut_game_pays_nothing():
    poor = mp.env(3, "classic", settings={"starting_money": 200})
    assert play_at_random(poor, 1) == [(1, 1, False), (2, -0.5, False), (3, -0.5, False)]
    assert play_at_random(mp.env(2, max_turns=3), 1) == [(1, 0, True), (2, 0, True)]


def test_the_mask_has_exactly_the_moves_that_can_be_made():
    env, chance = mp.env(3, settings=mp.Settings.preset("full_box")), np.random.default_rng(1)
    env.reset(seed=1)
    for step in range(200):
        mask, before = env.last()[0]["action_mask"], env.game.snapshot()
        for number in np.flatnonzero(mask == 0) if step % 20 == 0 else ():
            with pytest.raises(mp.IllegalAction):
                env.step(number)
        assert env.game.snapshot() == before
        offers = sum(env.moves[index].kind.startswith("offer") for index in np.flatnonzero(mask))
        assert mask.sum() - offers == len(env.game.legal_actions())
        env.step(chance.choice(np.flatnonzero(mask)))


@pytest.mark.parametrize(
    ("move", "to", "give", "take"),
    [
        (Move("offer_buy", 3, percent=200), 1, mp.Bundle(120), mp.Bundle(0, (3,))),
        (Move("offer_sell", 39, rival=2), 2, mp.Bundle(0, (39,)), mp.Bundle(400)),
        (Move("offer_swap", 3), 1, mp.Bundle(0, (39,)), mp.Bundle(340, (3,))),
    ],
)
def test_each_kind_of_offer_is_as_stated_and_there_is_one_a_turn(move, to, give, take):
    env = at(TRADERS)
    env.step(env.moves.index(move))
    assert env.game.history == [mp.Action(0, "offer", to=to, give=give, take=take)]
    seen = env.last()[0]["observation"]
    assert seen[env.parts["offer_cash"]] * 1500 == pytest.approx([give.cash, take.cash])
    assert (env.agent_selection, seen[env.parts["offer_to"]][0]) == (f"player_{to}", 1)
    env.step(env.moves.index(Move("decline")))
    with pytest.raises(mp.IllegalAction, match="cannot be offered now"):
        env.step(env.moves.index(move))


def test_an_agent_sees_from_its_own_seat_and_nothing_of_the_luck():
    players = [{"name": "Asha", "cash": 750}, "Rafi", {"name": "Nila", "cash": 3000}]
    first, second = (at(TRADERS | {"players": players, "seed": seed}) for seed in (1, 2))
    seen = first.observe("player_1")
    assert seen["observation"][first.parts["cash"]].tolist() == [1, 2, 0.5]
    assert seen["action_mask"].sum() == 0
    assert seen["observation"].tolist() == second.observe("player_1")["observation"].tolist()


def test_a_seed_decides_the_later_resets_too():
    def seeds(env):
        env.reset(seed=5)
        return [env.game.state.luck.seed, env.reset() or env.game.state.luck.seed]

    first = seeds(mp.env())
    assert (first, first[0], first[1] == 5) == (seeds(mp.env()), 5, False)


def test_a_policy_plays_as_a_bot_and_a_bot_plays_in_the_environment():
    env = mp.env(2, render_mode="ansi")
    eager = env.as_bot(lambda seen: seen["action_mask"].argmax())
    assert mp.simulate([eager, "easy"], 1, seed=1, max_turns=20).turns == 20
    env.reset(seed=1)
    env.step(mp.Bot().choose(env.game))
    assert (env.game.state.moves, "player_1: ৳15,000 and 0 assets" in env.render()) == (1, True)


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils", None)
    with pytest.raises(ImportError, match=r"monopoly-panel\[rl\]"):
        mp.env()


@pytest.mark.parametrize("bad", [{"players": 1}, {"max_turns": 0}, {"render_mode": "film"}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        mp.env(**bad)
