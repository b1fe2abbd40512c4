import os
from pathlib import Path

import pytest

import monopoly_panel as mp
from monopoly_panel.models.keeping import Keeper, table_from
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.seat import seats_for
from monopoly_panel.storage.autosaves import MOST_KEPT, Autosaves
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


def test_two_tabs_that_continue_one_game_both_keep_theirs(saves):
    first, path = rolled_table(saves), saves.games()[0].path
    tabs = [table_from(path), table_from(path)]
    assert (tabs[0].game.state, tabs[0].seats[1].bot.level) == (first.game.state, "hard")
    for table in tabs:
        Keeper(table, saves, path)
        table.apply(mp.Action(0, "end_turn"))
    assert (len(saves.games()), path.exists(), Autosaves("stranger").games()) == (2, False, [])


def test_only_the_newest_games_are_kept_and_continuing_one_costs_no_other(saves):
    for _ in range(MOST_KEPT + 2):
        rolled_table(saves)
    path = saves.games()[0].path
    Keeper(table := table_from(path), saves, path)
    table.apply(mp.Action(0, "end_turn"))
    assert len(saves.games()) == MOST_KEPT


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
