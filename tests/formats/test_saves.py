import json
import os

import pytest

import monopoly_panel as mp
from monopoly_panel.engine.rules import buildings
from tests.support.games import NAMES, built, card, game_at, offer, play, play_out
from tests.support.servers import FILES


@pytest.mark.parametrize(
    "moves", [["roll"], ["roll", "bankrupt"], [offer(pay=5)], ["resign", "pass", "bid 100"]]
)
def test_a_game_saved_in_mid_decision_has_the_same_future(tmp_path, moves):
    players = {"position": 4}, {"cash": 5}, {}, {}
    game = game_at(*players, assets={1: 0, 3: 0}, chance=card("birthday", 10), dice=[[1, 2]])
    play(game, *moves).save(tmp_path / "game.json")
    loaded = mp.Game.load(tmp_path / "game.json")
    assert loaded.history == game.history
    assert play_out(loaded).state == play_out(game).state


def test_a_save_of_format_1_opens():
    game = mp.Game.load(FILES / "save-1.json")
    assert (game.phase, [player.name for player in game.players]) == ("debt", ["আশা", *NAMES[1:3]])
    assert game.rewound(len(game.history)).state == game.state
    assert play_out(game).winner is not None


def test_a_failed_save_leaves_the_old_one(tmp_path, monkeypatch):
    path, game = tmp_path / "game.json", game_at()
    game.save(path)
    before = path.read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"game\.json"):
        play(game, "roll").save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda save: save.update(version=2, novelty=1), "version: This is from a newer version"),
        (lambda save: save.pop("format"), "not a saved game"),
        (lambda save: save["state"]["players"][1].update(cash=-3), r"state\.players\[1\]\.cash: "),
        (lambda save: save["state"]["decks"]["chance"].pop(), r"state\.decks\.chance: "),
        (lambda save: save["board"].pop("bail"), r"board\.bail: This is missing"),
    ],
)
def test_a_broken_save_names_the_file_the_key_and_the_cause(tmp_path, damage, message):
    save = json.loads((FILES / "save-1.json").read_bytes())
    damage(save)
    (tmp_path / "broken.json").write_text(json.dumps(save))
    with pytest.raises(mp.SaveError, match=rf"broken\.json: .*{message}"):
        mp.Game.load(tmp_path / "broken.json")


def test_a_cut_off_or_missing_save_says_so(tmp_path):
    (tmp_path / "cut.json").write_bytes((FILES / "save-1.json").read_bytes()[:200])
    with pytest.raises(mp.SaveError, match="stops in the middle"):
        mp.Game.load(tmp_path / "cut.json")
    with pytest.raises(mp.SaveError, match="no such file"):
        mp.Game.load(tmp_path / "none.json")


def test_a_corrected_rule_locks_nobody_out(tmp_path, monkeypatch):
    game = game_at(assets={1: built(0, 4), 3: built(0, 4)}, settings={"limited_buildings": True})
    game.save(tmp_path / "game.json")
    monkeypatch.setattr(buildings, "BANK_HOUSES", 5)
    assert mp.Game.load(tmp_path / "game.json").snapshot() == game.snapshot()
