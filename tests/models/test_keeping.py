import os
from pathlib import Path

import pytest

import monopoly_panel as mp
from monopoly_panel.models.keeping import Keeper, kept_table, table_from
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import seats_for
from monopoly_panel.storage import files
from monopoly_panel.storage.autosaves import MOST_KEPT, MOST_UNPLAYED, Autosaves
from tests.support.games import game_at


@pytest.fixture
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    return Autosaves("visitor")


def rolled_table(saves):
    table = LocalTable(game_at(dice=[[4, 6]]), seats_for(["Asha", mp.Bot("hard")]))
    Keeper(table, saves)
    table.apply(mp.Action(0, "roll"))
    return table


def test_two_tabs_of_one_process_share_a_table_which_is_its_visitors_own(saves):
    first = rolled_table(saves)
    assert kept_table(saves, first.keeper.game_id) is first
    assert kept_table(Autosaves("stranger"), first.keeper.game_id) is None


def test_two_processes_that_continue_one_game_both_keep_theirs(saves):
    first, game = rolled_table(saves), saves.games()[0]
    second = Keeper(table_from(game.path), saves, game.id).table
    assert (second.game.state, second.seats[1].bot.level) == (first.game.state, "hard")
    first.apply(mp.Action(0, "end_turn"))
    second.apply(mp.Action(0, "resign"))
    assert first.keeper.game_id == game.id != second.keeper.game_id
    assert {it.id: it.is_over for it in saves.games()} == {
        game.id: False,
        second.keeper.game_id: True,
    }


def test_a_table_that_another_process_has_moved_on_is_read_again(saves):
    stale, game = rolled_table(saves), saves.games()[0]
    files.write_atomically(game.path, game.path.read_text().replace("Asha", "Nila"))
    assert kept_table(saves, game.id).seats[0].name == "Nila" != stale.seats[0].name


def test_a_table_made_in_code_takes_its_saved_game_over_with_its_own_bot(saves):
    game_id = rolled_table(saves).keeper.game_id
    bot = mp.Bot("hard", seed=7)
    easier = LocalTable(game := game_at(), seats_for(["Asha", mp.Bot("easy")], game))
    assert kept_table(saves, game_id, easier) is not easier
    own = LocalTable(game := game_at(), seats_for(["Asha", bot], game))
    asha = own.players[0]
    assert kept_table(saves, game_id, own) is own
    assert (asha.position, own.seats[1].bot, own.why_not_undo()) == (10, bot, None)
    strangers = LocalTable(game := game_at({"name": "Nila"}), seats_for(["Nila", bot], game))
    assert kept_table(saves, game_id, strangers) is own


def test_only_the_newest_games_are_kept_and_no_other_costs_one(saves):
    for _ in range(MOST_KEPT + 2):
        rolled_table(saves)
    played = {it.id for it in saves.games()}
    kept_table(saves, min(played)).apply(mp.Action(0, "end_turn"))
    for _ in range(MOST_UNPLAYED + 2):
        Keeper(LocalTable(game_at(), seats_for(["Asha", "Rafi"])), saves).save()
    assert {it.id for it in saves.games() if it.has_moves} == played
    assert (len(played), len(saves.games())) == (MOST_KEPT, MOST_KEPT + MOST_UNPLAYED)


def test_a_full_disk_is_reported_and_the_game_goes_on(saves, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    table = rolled_table(saves)
    assert ("No space left" in str(table.unsaved), table.phase) == (True, "end")


def test_a_save_made_by_code_opens_with_humans_in_every_seat():
    assert table_from((Path(__file__).parents[1] / "files" / "save-1.json").read_bytes()).held == {
        0,
        1,
        2,
    }


def test_a_table_that_only_code_moves_is_saved_for_the_local_user(saves):
    mp.play(["Asha", "Rafi"]).apply(mp.Action(0, "roll"))
    assert [it.names for it in Autosaves("local").games()] == [["Asha", "Rafi"]]
