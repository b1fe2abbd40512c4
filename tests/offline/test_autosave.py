import random

import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.errors import SaveError
from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.offline.autosave import Autosave, saved_game, uploaded_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import seats_for
from monopoly_panel.storage import items
from monopoly_panel.storage.library import Library
from tests.support.games import game_at, in_another_process, move_on, stored_game_of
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
        summary.is_copy: len(stored_game_of(saves, summary.id).history)
        for summary in saves.summaries()
    }
    assert kept == {False: 155, True: 6}


def test_a_game_that_another_process_has_moved_on_is_read_again(saves):
    stale = rolled(saves)
    move_on(in_another_process(saves, game_id := stale.autosave.game_id), 2)
    assert (len(saved_game(saves, game_id).game.history), len(stale.game.history)) == (3, 1)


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


def test_at_the_limit_the_player_is_told_and_no_game_goes_without_their_word(saves, monkeypatch):
    monkeypatch.setitem(items.MOST, "games", 3)
    kept = {rolled(saves).autosave.game_id for _ in range(3)}
    extra = rolled(saves)
    assert "Delete one first" in str(extra.unsaved)
    assert (set(saves.ids()), saves.ids(deleted=True)) == (kept, [])
    saves.delete(kept.pop())
    move_on(extra, 1)
    assert (extra.unsaved, set(saves.ids())) == (None, {*kept, extra.autosave.game_id})


def test_a_file_that_is_no_save_is_refused_in_a_players_words():
    with pytest.raises(SaveError, match=r"^This is not a saved game\.$"):
        uploaded_game(b"Dear Rafi, here is the game.")


def test_a_save_made_by_code_opens_with_humans_in_every_seat():
    assert uploaded_game((FILES / "save-1.json").read_bytes()).human_seats == {0, 1, 2}


def test_a_table_that_only_code_moves_is_saved_for_the_local_user(saves):
    mp.play(["Asha", "Rafi"]).apply(mp.Action(0, "roll"))
    assert [summary.names for summary in Library("local").games.summaries()] == [["Asha", "Rafi"]]


def test_after_any_moves_and_undos_the_file_is_the_game(saves):
    offline, chance = played(saves, 210), random.Random(1)
    for _ in range(40):
        if chance.random() < 0.5:
            offline.rewind(len(offline.game.history) - chance.randint(1, 9))
        else:
            move_on(offline, chance.randint(1, 9))
        again = stored_game_of(saves, offline.autosave.game_id)
        assert (again.state, again.history) == (offline.game.state, offline.game.history)
        assert again.rewound(len(again.history)).state == again.state


def test_a_move_writes_as_little_late_in_a_game_as_early(saves):
    offline, written = in_another_process(saves, played(saves, 900).autosave.game_id), []
    sa.event.listen(
        saves.database.engine, "before_execute", lambda *args: written.append(args[2:4])
    )
    move_on(offline, 1)
    assert 1000 < len(str(written)) < 7000 < len(saves.content(offline.autosave.game_id)) / 4


def test_a_damaged_save_is_kept_and_named_and_the_host_is_told(saves, caplog):
    saves.write(items.Document("a" * 16), {"rubbish": 1})
    with pytest.raises(SaveError, match="a" * 16):
        saved_game(saves, "a" * 16)
    assert (saves.content("a" * 16), "a" * 16 in caplog.text) == (b'{"rubbish":1}', True)


@pytest.mark.parametrize("delete", ["delete", "erase"])
def test_a_game_that_is_deleted_while_a_tab_plays_on_stays_whole(saves, delete):
    offline = played(saves, 150)
    getattr(saves, delete)(game_id := offline.autosave.game_id)
    assert saves.summaries() == []
    move_on(offline, 1)
    assert stored_game_of(saves, game_id).history == offline.game.history


def test_renaming_a_game_does_not_disturb_the_tab_that_plays_it(saves):
    offline = played(saves, 10)
    saves.rename(offline.autosave.game_id, "Eid")
    move_on(offline, 1)
    assert [(save.name, save.is_copy) for save in saves.summaries()] == [("Eid", False)]


def test_an_hour_with_the_lid_closed_is_no_time_of_play(clock):
    game = mp.Game(["Asha", "Rafi"], settings=mp.Settings.preset("quick"))
    (offline := OfflineGame(game, seats_for(["Asha", "Rafi"]), clock)).watch("tab", True, False)
    clock.advance(600)
    clock.time += 3600
    clock.advance(5)
    assert (game.history, 600 <= offline.clocks.seconds_played(clock.time) <= 605) == ([], True)
    clock.advance(1200)
    assert [action.do for action in game.history] == ["time_up"]


def test_continue_opens_the_game_that_was_on_the_screen(library, saves):
    older, _ = played(saves, 3), played(saves, 3, ("Nila", "Mo"))
    assert library.game_to_continue().names == ["Nila", "Mo"]
    library.note_opened("game", older.autosave.game_id)
    assert library.game_to_continue().names == ["Asha", "Rafi"]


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


def test_a_replay_of_a_file_has_its_saved_seats(saves, tmp_path):
    (tmp_path / "save.json").write_bytes(saves.content(rolled(saves).autosave.game_id))
    seats = mp.replay(tmp_path / "save.json").model.seats
    assert (seats[0].bot, seats[1].bot.level) == (None, "hard")


def test_a_copy_from_a_replay_keeps_the_time_used_the_speed_and_the_coach(saves):
    offline = played(saves, 20)
    offline.clocks.played, offline.speed, offline.coach = 600, "fast", True
    copy = ReplayDriver(offline).play_on()(lambda _: None)
    assert (copy.is_copy, copy.clocks.played, copy.speed, copy.coach) == (True, 600, "fast", True)
