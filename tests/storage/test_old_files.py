"""The files of earlier releases are brought into the database, whole and once."""

import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import monopoly_panel as mp
from monopoly_panel.errors import SaveError
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.offline.autosave import saved_game
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.items import KINDS
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.old_files import import_folder
from monopoly_panel.text.language import language
from tests.support.faults import killed_at
from tests.support.games import in_another_process, move_on
from tests.support.servers import FILES

GAME = "279222fedd7bc0c9"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FILES / "library-1", tmp_path / "old")


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def imported(database, folder):
    import_folder(database, folder)
    return Library("local", database=database)


def contents(folder):
    return {path: path.read_bytes() for kind in KINDS for path in folder.glob(f"{kind}/*/*")}


def test_a_library_opens_whole_on_first_use_and_its_files_stay(folder, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(folder))
    before, library = contents(folder), Library("local")
    summary = library.game_to_continue()
    offline = saved_game(library.games, summary.id)
    assert (summary.name, offline.coach, len(offline.game.history)) == ("Eid", True, 12)
    move_on(offline, 3)
    assert in_another_process(library.games, GAME).game.history == offline.game.history
    (editor := BoardEditor(mp.load_board(), library.boards)).open(*library.boards.ids())
    assert (editor.board.name, editor.data["bail"], editor.can_undo) == ("Ours", "7x", True)
    editor.redo()
    assert editor.data["salary"] == "9"
    lobby = SavedLobby(language(), library, {}).model
    assert [(row[0], row[2]) for row in lobby.rows[::2]] == [("আশা", "human"), ("Moyna", "hard")]
    assert (lobby.board.id, lobby.preset, lobby.settings.starting_money) == ("world", "box", 900)
    assert (library.progress(), contents(folder)) == ({2: 3}, before)


def test_an_import_that_is_killed_again_and_again_ends_whole(folder, database):
    shutil.copytree(folder / "games/local", folder / "games/visitor")
    for statement in count(1):
        with killed_at(statement) as deaths:
            import_folder(database, folder)
        if not deaths:
            break
    library = Library("local", database=database)
    assert statement > 10
    assert (library.games.ids(), len(library.boards.ids())) == ([GAME], 1)
    assert (library.progress(), Library("visitor", "", database).games.ids()) == ({2: 3}, [GAME])


def test_what_was_deleted_since_does_not_come_back(folder, database):
    imported(database, folder).games.erase(GAME)
    assert imported(database, folder).games.ids() == []


def test_a_file_that_cannot_be_read_for_a_moment_comes_in_next_time(folder, database, monkeypatch):
    def too_many_files(_):
        raise OSError(24, "Too many open files")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", too_many_files)
        assert imported(database, folder).games.ids() == []
    assert [save.is_damaged for save in imported(database, folder).games.summaries()] == [False]


def test_the_bin_and_progress_that_was_wrongly_set_aside_come_too(folder, database):
    save, notes = folder / f"games/local/{GAME}.json", folder / "notes/local"
    shutil.copy(save, save.with_suffix(".deleted"))
    (notes / "progress.jsonl").rename(notes / "progress.0123456789abcdef.damaged")
    (notes / "progress.jsonl").write_text('{"label":{}}\n{"2":1,"5":4}\n')
    library = imported(database, folder)
    assert library.progress() == {2: 3, 5: 4}
    assert [save.name for save in library.games.summaries(deleted=True)] == ["Eid"]
    assert library.games.ids() == [GAME]


def test_a_save_whose_last_write_was_cut_short_is_mended_from_its_card(folder, database):
    save = folder / f"games/local/{GAME}.json"
    save.write_bytes(save.read_bytes()[:-30])
    assert len(saved_game(imported(database, folder).games, GAME).game.history) == 12


def test_a_damaged_file_is_listed_and_can_be_downloaded(folder, database):
    for path in (*folder.glob("games/*/*.json"), *folder.glob("boards/*/*")):
        path.write_bytes(b"{rubbish\xff")
    library = imported(database, folder)
    for items in (library.games, library.boards):
        [item] = items.listed()
        assert (item.label["is_damaged"], items.content(item.id)) == (True, b"{rubbish\xff")
    with pytest.raises(SaveError, match=GAME):
        saved_game(library.games, GAME)
