import os

import pytest

import monopoly_panel as mp
from monopoly_panel.formats import files
from monopoly_panel.offline.autosave import Autosave, offline_game_from, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import seats_for
from monopoly_panel.storage.autosaves import MAX_KEPT, MAX_UNPLAYED, Autosaves
from tests.support.games import game_at
from tests.support.servers import FILES


@pytest.fixture
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    return Autosaves("visitor")


def rolled(saves):
    offline = OfflineGame(game := game_at(dice=[[4, 6]]), seats_for(["Asha", mp.Bot("hard")], game))
    Autosave(offline, saves)
    offline.apply(mp.Action(0, "roll"))
    return offline


def test_two_tabs_of_one_process_share_a_game_which_is_its_visitors_own(saves):
    first = rolled(saves)
    assert saved_game(saves, first.autosave.game_id) is first
    assert saved_game(Autosaves("stranger"), first.autosave.game_id) is None


def test_two_processes_that_continue_one_game_both_keep_theirs(saves):
    first, game = rolled(saves), saves.games()[0]
    second = Autosave(offline_game_from(game.path), saves, game.id).offline
    assert (second.game.state, second.seats[1].bot.level) == (first.game.state, "hard")
    first.apply(mp.Action(0, "end_turn"))
    second.apply(mp.Action(0, "resign"))
    assert first.autosave.game_id == game.id != second.autosave.game_id
    assert {it.id: it.is_over for it in saves.games()} == {
        game.id: False,
        second.autosave.game_id: True,
    }


def test_a_game_that_another_process_has_moved_on_is_read_again(saves):
    stale, game = rolled(saves), saves.games()[0]
    files.write_atomically(game.path, game.path.read_text().replace("Asha", "Nila"))
    assert saved_game(saves, game.id).seats[0].name == "Nila" != stale.seats[0].name


@pytest.mark.parametrize(("level", "is_kept"), [("hard", True), ("easy", False)])
def test_a_table_made_in_code_continues_with_its_own_bot_if_the_cast_is_the_same(
    saves, level, is_kept
):
    rolled(saves)
    bot = mp.Bot(level, seed=7)
    model = mp.play(["Asha", bot], game=game_at()).model
    asha = model.players[0]
    model.open(saved_game(saves, saves.games()[0].id))
    assert (asha.position, model.seats[1].bot is bot, model.can_undo) == (10, is_kept, True)


def test_only_the_newest_games_are_kept_and_no_other_costs_one(saves):
    for _ in range(MAX_KEPT + 2):
        rolled(saves)
    played = {it.id for it in saves.games()}
    saved_game(saves, min(played)).apply(mp.Action(0, "end_turn"))
    for _ in range(MAX_UNPLAYED + 2):
        Autosave(OfflineGame(game_at(), seats_for(["Asha", "Rafi"])), saves).save()
    assert {it.id for it in saves.games() if it.has_moves} == played
    assert (len(played), len(saves.games())) == (MAX_KEPT, MAX_KEPT + MAX_UNPLAYED)


def test_a_full_disk_is_reported_and_the_game_goes_on(saves, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    offline = rolled(saves)
    assert ("No space left" in str(offline.unsaved), offline.game.phase) == (True, "end")


def test_a_save_made_by_code_opens_with_humans_in_every_seat():
    assert offline_game_from((FILES / "save-1.json").read_bytes()).human_seats == {0, 1, 2}


def test_a_table_that_only_code_moves_is_saved_for_the_local_user(saves):
    mp.play(["Asha", "Rafi"]).apply(mp.Action(0, "roll"))
    assert [it.names for it in Autosaves("local").games()] == [["Asha", "Rafi"]]
