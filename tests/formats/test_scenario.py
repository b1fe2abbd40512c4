import re

import pytest

import monopoly_panel as mp
from tests.support.games import built, card, game_at, mortgaged, play, position


def test_only_players_are_required():
    game = mp.Game.from_scenario({"players": [{"name": "Asha"}, "Rafi"]})
    assert (game.board.id, game.players[1].cash) == ("dhaka", 15000)


def test_the_seed_takes_over_when_the_dice_run_out():
    fixed = play(
        game_at(dice=[[4, 6]], seed=3, actions=[{"seat": 0, "do": "roll"}]), "end_turn", "roll"
    )
    assert fixed.state.dice == play(game_at(seed=3), "roll").state.dice


@pytest.mark.parametrize(
    ("scenario", "key"),
    [
        ({}, "players"),
        (position({"cash": -1}), "players[0].cash"),
        (position({"position": 40}), "players[0].position"),
        (position({"position": 3, "in_jail": True}), "players[0].in_jail"),
        (position({"in_jail": True, "jail_rolls": 3}), "players[0].jail_rolls"),
        (position({"csh": 1}), "players[0].csh"),
        (position(assets={2: 0}), "assets.2"),
        (position(assets={1: 2}), "assets.1.owner"),
        (position(assets={1: built(0, 1)}), "assets.1.buildings"),
        (position(assets={1: built(0, 1), 3: mortgaged(0)}), "assets.1.buildings"),
        (position(assets={5: built(0, 1)}), "assets.5.buildings"),
        (position(turn=2), "turn"),
        (position(dice=[[0, 7]]), "dice[0][0]"),
        (position(openings=[90]), "openings[0]"),
        (position(chance=card("goto", 45)), "chance[0].value"),
        (position(board="dacca"), "board"),
        (position(settings={"auctions": "maybe"}), "settings.auctions"),
        (position(actions=[{"seat": 0, "do": "buy"}]), "actions[0]"),
    ],
)
def test_an_impossible_position_names_its_key(scenario, key):
    with pytest.raises(ValueError, match=f"^{re.escape(key)}: "):
        mp.Game.from_scenario(scenario)
