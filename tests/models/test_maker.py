import shutil
import tomllib

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.lesson_writing import lesson_toml, new_lesson, scenario_of
from monopoly_panel.formats.lessons import load_lesson, read_lesson
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.models import scenario_edits as edits
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.models.maker import LessonMaker
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import human_seats
from monopoly_panel.storage.lesson_drafts import take_in
from monopoly_panel.storage.library import Library
from tests.support.classes import QUIZ
from tests.support.games import action, play_out
from tests.support.servers import FILES


def open_maker(folder, draft_id=""):
    return LessonMaker(folder, new_lesson("Mine", mp.load_board("classic")), draft_id)


def downloaded(data):
    return read_lesson(tomllib.loads(lesson_toml(data).decode()))


def test_recorded_moves_keep_their_dice_through_steps_and_the_file(library):
    maker = open_maker(library.lessons)
    for moves in (["roll", "buy"], ["end_turn", "roll"]):
        maker.type_in(("steps", maker.step, "text"), 'বলুন "হ্যাঁ"\\')
        for move in moves:
            maker.record(action(maker.end, move), (1, 2))
        maker.add_step()
    maker.remove_step()
    last = downloaded(open_maker(library.lessons, maker.draft_id).data).steps[-1]
    assert [player.cash for player in last.afterwards.state.players] == [1444, 1496]
    assert last.text == 'বলুন "হ্যাঁ"\\'


def test_a_bad_position_changes_nothing_and_typing_is_one_undo(library):
    maker = open_maker(library.lessons)
    for typed in ("O", "On", "One"):
        maker.type_in(("steps", 0, "text"), typed)
    with pytest.raises(RefusalError):
        maker.set_up(lambda scenario: scenario["players"][0].update(cash="lots"))
    assert maker.this_step == {"text": "One"}
    maker.undo()
    assert (maker.this_step, maker.can_undo) == ({"text": ""}, False)


def test_two_tabs_lose_none_of_each_others_words(library):
    (first := open_maker(library.lessons)).save()
    second = open_maker(library.lessons, first.draft_id)
    first.type_in(("title",), "Rent")
    second.type_in(("steps", 0, "text"), "Look.")
    first.sync()
    assert (first.data["title"], first.this_step["text"]) == ("Rent", "Look.")


@pytest.mark.parametrize("path", [*LESSON_FILES.values(), QUIZ], ids=lambda path: path.stem)
def test_a_written_lesson_comes_out_of_the_maker_unchanged(library, path):
    maker = open_maker(library.lessons, take_in(library.lessons, path.read_bytes()))
    assert downloaded(maker.data) == load_lesson(path)


def test_any_moment_of_a_replay_starts_a_lesson(clock):
    game = play_out(mp.Game(["A", "B", "C"], "classic", seed=3), mp.Bot("hard"), turns=60)
    replay = ReplayDriver(OfflineGame(game, human_seats(game), clock), clock)
    for move in range(0, replay.length, 3):
        replay.go_to(move)
        step = {"text": "Look.", "scenario": replay.scenario()}
        start = downloaded(new_lesson("T", game.board, step)).steps[0].start
        shown, made = (scenario_of(state)["players"] for state in (replay.state, start))
        seat = replay.game.waiting_on
        assert (made, start.phase) == (shown[seat:] + shown[:seat], replay.state.phase)


def test_a_draft_of_version_1_opens(tmp_path, monkeypatch):
    shutil.copytree(FILES / "lesson-drafts-1", tmp_path / "lessons" / "local")
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    lessons = Library("local").lessons
    assert downloaded(open_maker(lessons, *lessons.ids()).data) == load_lesson(QUIZ)


def test_undo_survives_a_reload_and_a_conflict_keeps_both_versions(library):
    (first := open_maker(library.lessons)).add_step()
    second = open_maker(library.lessons, first.draft_id)
    for maker, title in ((first, "Rent"), (second, "Jail")):
        maker.type_in(("title",), title)
    assert {row.label["title"] for row in library.lessons.listed()} == {"Rent", "Jail"}
    again = open_maker(library.lessons, first.draft_id)
    again.undo()
    again.undo()
    assert (again.data["title"], len(again.data["steps"])) == ("Mine", 1)


def test_buildings_take_their_group_and_a_removed_player_takes_their_deeds(library):
    maker = open_maker(library.lessons)
    maker.set_up(edits.add_player)
    maker.set_up(lambda scenario: edits.set_owner(scenario, maker.board, 5, 1))
    maker.set_up(lambda scenario: edits.set_owner(scenario, maker.board, 1, 2))
    maker.set_up(lambda scenario: edits.set_buildings(scenario, maker.board, 1, 1))
    maker.set_up(lambda scenario: edits.remove_player(scenario, 1))
    state = maker.start.state
    assert ([state.owners[deed] for deed in (1, 3, 5)], state.buildings[1]) == ([1, 1, None], 1)


def test_a_copy_shares_the_draft_and_its_undo_but_no_watcher(library):
    maker, heard = open_maker(library.lessons), []
    maker.add_step()
    maker.param.watch(heard.append, "data")
    (copy := maker.copy()).undo()
    assert (len(copy.data["steps"]), copy.draft_id, heard) == (1, maker.draft_id, [])
