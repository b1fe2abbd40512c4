import math
import shutil

import monopoly_panel as mp
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.offline.autosave import saved_game
from monopoly_panel.storage import folder
from monopoly_panel.storage.library import DONE, Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.language import language
from tests.support.servers import FILES


def test_a_library_of_version_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setenv(
        "MONOPOLY_PANEL_DATA", str(shutil.copytree(FILES / "library-1", tmp_path / "a"))
    )
    library = Library("local")
    card = library.game_to_continue(library.games.summaries(math.inf))
    offline = saved_game(library.games, card.id)
    assert (card.name, offline.coach, len(offline.game.history)) == ("Eid", True, 12)
    (editor := BoardEditor(mp.load_board(), library.boards)).open(*library.boards.ids())
    assert (editor.board.name, editor.data["bail"], editor.can_undo) == ("Ours", "7x", True)
    editor.redo()
    assert editor.data["salary"] == "9"
    lobby = SavedLobby(language(), library, {}).model
    assert [(row[0], row[2]) for row in lobby.rows[::2]] == [("আশা", "human"), ("Moyna", "hard")]
    assert (lobby.board.id, lobby.preset, lobby.settings.starting_money) == ("world", "box", 900)
    assert library.progress() == {2: 3}


def test_a_stale_tab_takes_no_done_mark_away(library):
    library.note_progress(4, DONE)
    library.note_progress(4, 1)
    library.take_in({"lesson 4": "2", "lesson 5": "done", "lesson 6": ["x"]})
    assert library.progress() == {4: DONE, 5: DONE}


def test_a_damaged_note_is_set_aside_and_the_host_is_told(library, caplog):
    library.note_progress(1, 1)
    library.notes.path("progress").write_text("{")
    assert Note(library.notes, "progress").data == {}
    [kept] = library.notes.folder.glob("*.damaged")
    assert (kept.read_text(), str(kept) in caplog.text) == ("{", True)


def test_the_bin_is_emptied_only_after_its_days(library, monkeypatch):
    Note(notes := library.notes, "old").save({"a": 1})
    notes.delete("old")
    notes.empty_bin()
    assert notes.ids(deleted=True) == ["old"]
    monkeypatch.setattr(folder, "DELETED_DAYS", -1)
    notes.empty_bin()
    assert list(notes.folder.glob("old*")) == []
