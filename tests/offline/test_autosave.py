import os
import random

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import SaveError
from monopoly_panel.formats import files
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.offline.autosave import Autosave, saved_game, uploaded_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import seats_for
from monopoly_panel.storage import games as storage
from monopoly_panel.storage.games import MAX_KEPT, MAX_UNPLAYED
from monopoly_panel.storage.library import Library
from tests.support.games import game_at, in_another_process, move_on
from tests.support.models import watched
from tests.support.servers import FILES


@pytest.fixture
def saves(library):
    return library.games


def rolled(saves):
    offline = OfflineGame(game := game_at(dice=[[4, 6]]), seats_for(["Asha", mp.Bot("hard")], game))
    Autosave(offline, saves)
    offline.apply(mp.Action(0, "roll"))
    return offline


def played(saves, moves, names=("Asha", "Rafi")):
    offline = OfflineGame(
        mp.Game(names, seed=3, settings={"starting_money": 10**6}), seats_for(names)
    )
    Autosave(offline, saves)
    move_on(offline, moves)
    return offline


def test_two_tabs_of_one_process_share_a_game_which_is_its_visitors_own(saves):
    first = rolled(saves)
    assert saved_game(saves, first.autosave.game_id) is first
    assert saved_game(Library("stranger").games, first.autosave.game_id) is None


def test_two_processes_that_continue_one_game_both_keep_theirs(saves):
    first = played(saves, 5)
    second = in_another_process(saves, game_id := first.autosave.game_id)
    move_on(first, 150)
    assert second.autosave.is_behind
    move_on(second, 1)
    assert first.autosave.game_id == game_id != second.autosave.game_id
    kept = {
        summary.is_copy: len(mp.Game.load(saves.path(summary.id)).history)
        for summary in saves.summaries()
    }
    assert kept == {False: 155, True: 6}


def test_a_game_that_another_process_has_moved_on_is_read_again(saves):
    stale = rolled(saves)
    path = saves.path(stale.autosave.game_id)
    files.write_atomically(path, path.read_text().replace("Asha", "Nilaa"))
    assert saved_game(saves, path.stem).seats[0].name == "Nilaa" != stale.seats[0].name


@pytest.mark.parametrize(("level", "is_kept"), [("hard", True), ("easy", False)])
def test_a_table_made_in_code_continues_with_its_own_bot_if_the_cast_is_the_same(
    saves, level, is_kept
):
    rolled(saves)
    bot = mp.Bot(level, seed=7)
    model = mp.play(["Asha", bot], game=game_at()).model
    asha = model.players[0]
    model.driver.open(saved_game(saves, saves.ids()[0]))
    assert (asha.position, model.seats[1].bot is bot) == (10, is_kept)
    assert model.driver.why_not_undo() is None


def test_only_the_newest_games_are_kept_and_no_other_costs_one(saves):
    saves.rename(named := rolled(saves).autosave.game_id, "Eid")
    for _ in range(MAX_KEPT + 1):
        rolled(saves)
    kept = set(saves.ids())
    saved_game(saves, min(kept)).apply(mp.Action(0, "end_turn"))
    for _ in range(MAX_UNPLAYED + 2):
        Autosave(OfflineGame(game_at(), seats_for(["Asha", "Rafi"])), saves).save()
    assert {summary.id for summary in saves.summaries() if summary.has_moves} == kept >= {named}
    assert (len(kept), len(saves.ids())) == (MAX_KEPT, MAX_KEPT + MAX_UNPLAYED)
    assert len(saves.ids(deleted=True)) == 2


def test_a_full_disk_is_reported_and_the_game_goes_on(saves, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    offline = rolled(saves)
    assert ("No space left" in str(offline.unsaved), offline.game.phase) == (True, "end")


def test_a_save_made_by_code_opens_with_humans_in_every_seat():
    assert uploaded_game((FILES / "save-1.json").read_bytes()).human_seats == {0, 1, 2}


def test_a_table_that_only_code_moves_is_saved_for_the_local_user(saves):
    mp.play(["Asha", "Rafi"]).apply(mp.Action(0, "roll"))
    assert [summary.names for summary in Library("local").games.summaries()] == [["Asha", "Rafi"]]


def test_after_any_moves_and_undos_the_file_is_the_game(saves):
    offline, chance = played(saves, 120), random.Random(1)
    for _ in range(40):
        if chance.random() < 0.5:
            offline.rewind(len(offline.game.history) - chance.randint(1, 9))
        else:
            move_on(offline, chance.randint(1, 9))
        again = mp.Game.load(saves.path(offline.autosave.game_id))
        assert (again.state, again.history) == (offline.game.state, offline.game.history)
        assert again.rewound(len(again.history)).state == again.state


def test_a_move_writes_as_little_late_in_a_game_as_early(saves, monkeypatch):
    offline, written, overwrite = played(saves, 400), [], storage._overwrite
    monkeypatch.setattr(
        storage,
        "_overwrite",
        lambda *args, flush: written.append(args[2]) or overwrite(*args, flush),
    )
    move_on(offline, 50)
    assert len(written) == 50
    assert max(map(len, written)) < 5000 < saves.revision(offline.autosave.game_id)[0] / 3


@pytest.mark.parametrize("lost", [1, 300, 900])
def test_a_write_that_was_cut_short_is_mended_from_the_card(saves, lost):
    offline = played(saves, 60)
    path = saves.path(offline.autosave.game_id)
    path.write_bytes(path.read_bytes()[: -lost - 1])
    assert in_another_process(saves, path.stem).game.state == offline.game.state


def test_a_list_does_not_read_the_saves(saves, monkeypatch):
    played(saves, 30)
    monkeypatch.setattr(storage, "read_save", None)
    assert [(summary.names, summary.board, summary.round > 1) for summary in saves.summaries()] == [
        (["Asha", "Rafi"], "Dhaka City", True)
    ]


def test_a_damaged_save_is_kept_and_named_and_the_host_is_told_where(saves, caplog):
    path = saves.path(played(saves, 30).autosave.game_id)
    path.write_bytes(b"{rubbish")
    assert [(summary.id, summary.is_damaged) for summary in saves.summaries()] == [
        (path.stem, True)
    ]
    with pytest.raises(SaveError, match=path.name):
        saved_game(saves, path.stem)
    saves.make_room("")
    assert (path.read_bytes(), str(path) in caplog.text) == (b"{rubbish", True)


def test_a_deleted_game_comes_back_with_its_name_even_if_a_tab_went_on_with_it(saves):
    offline = played(saves, 10)
    saves.rename(game_id := offline.autosave.game_id, "Eid")
    saves.delete(game_id)
    assert (saves.summaries(), [summary.name for summary in saves.deleted_summaries(5)]) == (
        [],
        ["Eid"],
    )
    saves.restore(game_id)
    assert [summary.name for summary in saves.summaries()] == ["Eid"]
    saves.delete(game_id)
    offline.rewind(9)
    saves.restore(game_id)
    assert sorted(len(mp.Game.load(saves.path(game_id)).history) for game_id in saves.ids()) == [
        9,
        10,
    ]


def test_continue_opens_the_game_that_was_on_the_screen(library, saves):
    older, _ = played(saves, 3), played(saves, 3, ("Nila", "Mo"))
    assert library.game_to_continue(saves.summaries()).names == ["Nila", "Mo"]
    library.note_opened("game", older.autosave.game_id)
    assert library.game_to_continue(saves.summaries()).names == ["Asha", "Rafi"]


def test_a_cell_run_again_waits_for_the_choice_unless_only_bots_play(library, clock):
    def run_the_cell(*players):
        seats = seats_for(players)
        game = mp.Game([seat.name for seat in seats], seed=1, settings={"starting_money": 10**6})
        driver = OfflineDriver(OfflineGame(game, seats, clock, "fast"), from_code=True)
        driver.save_in(library)
        table = watched(driver)
        clock.advance(5)
        table.close()
        return table

    for players, waits in (((mp.Bot(), "Zed"), True), ((mp.Bot(), mp.Bot()), False)):
        assert run_the_cell(*players).moves > 0
        again = run_the_cell(*players)
        assert (bool(again.driver.earlier_game), again.moves == 0) == (waits, waits)


def test_a_replay_of_a_file_has_its_saved_seats(saves):
    seats = mp.replay(saves.path(rolled(saves).autosave.game_id)).model.seats
    assert (seats[0].bot, seats[1].bot.level) == (None, "hard")


def test_a_copy_from_a_replay_keeps_the_time_used_the_speed_and_the_coach(saves):
    offline = played(saves, 20)
    offline.clocks.played, offline.speed, offline.coach = 600, "fast", True
    copy = ReplayDriver(offline).play_on()(lambda _: None)
    assert (copy.is_copy, copy.clocks.played, copy.speed, copy.coach) == (True, 600, "fast", True)
