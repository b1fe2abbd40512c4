"""Full disks, passing errors, quotas, and several processes at once."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.editor import BoardEditor
from monopoly_panel.offline.autosave import Autosave, saved_game
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.rooms import intentions
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.seats import seats_for
from monopoly_panel.storage import retry, schema
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.quota import LimitError, network_of
from tests.support.faults import full_disk, no_file_descriptors
from tests.support.games import in_another_process, move_on
from tests.support.rooms import admission, create, join, launch, wait_for
from tests.support.servers import ROOT
from tests.support.socket_page import in_a_loop, until

UNWRITABLE = "cannot be written"
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def new_game(library, clock=None):
    game = mp.Game(["Asha", "Rafi"], seed=3, settings={"starting_money": 10**6})
    Autosave(offline := OfflineGame(game, seats_for(["Asha", "Rafi"]), clock), library.games).save()
    return offline


@pytest.mark.logs_error(UNWRITABLE)
def test_moves_made_on_a_full_disk_are_saved_later_with_no_tab_open(library, clock):
    game_id = (offline := new_game(library, clock)).autosave.game_id
    with full_disk():
        move_on(offline, 12)
        clock.advance(60)
        assert "The disk is full" in str(offline.unsaved)
    del offline
    clock.advance(retry.RETRY_SECONDS)
    assert len(in_another_process(library.games, game_id).game.history) == 12
    assert clock.pending == 0


@pytest.mark.logs_error(UNWRITABLE)
@in_a_loop
async def test_so_are_an_edit_and_progress(library, monkeypatch):
    monkeypatch.setattr(retry, "RETRY_SECONDS", 0.01)
    with full_disk():
        (editor := BoardEditor(mp.load_board(), library.boards)).type_in(("name",), "Ours")
        assert "not saved yet" in str(editor.news[1])
        assert "not saved yet" in str(library.note_progress(2, 3))
        await asyncio.sleep(0.03)
    del editor
    await until(lambda: library.progress() and library.boards.listed())
    assert (library.progress(), library.boards.listed()[0].label["name"]) == ({2: 3}, "Ours")


@pytest.mark.logs_error(UNWRITABLE)
def test_a_passing_error_marks_nothing_as_damaged(library):
    library.note_progress(2, 3)
    game_id = new_game(library).autosave.game_id
    with no_file_descriptors():
        assert library.note_progress(4, 1)
        with pytest.raises(RefusalError, match="disk"):
            in_another_process(library.games, game_id)
    retry._try_once_more()
    assert library.progress() == {2: 3, 4: 1}
    assert library.game_to_continue().id == game_id


def test_an_address_stops_at_its_quota_until_it_deletes_for_good(hub, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_QUOTA", "1")
    school, large = "203.0.113.7", {"text": "x" * 600_000}
    first, second, elsewhere, notebook = (
        Library(key, address, hub.database)
        for key, address in {"a": school, "b": school, "c": "203.0.113.8", "local": ""}.items()
    )
    first.lessons.write(Document("one"), large)
    first.lessons.delete("one")
    with pytest.raises(LimitError, match="all its 1 MB"):
        second.lessons.write(Document("two"), large)
    assert second.lessons.ids() == []
    for library, name in ((elsewhere, "one"), (notebook, "one"), (notebook, "two")):
        library.lessons.write(Document(name), large)
    first.lessons.erase("one")
    second.lessons.write(Document("two"), large)


def test_a_game_over_the_quota_goes_on_and_is_saved_once_there_is_room(hub, clock, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_QUOTA", "1")
    library = Library("a", "school", hub.database)
    library.lessons.write(Document("large"), {"text": "x" * 995_000})
    move_on(offline := new_game(library, clock), 5)
    assert ("all its 1 MB" in str(offline.unsaved), clock.pending) == (True, 0)
    with pytest.raises(LimitError):
        wait_for(admission(hub, "Asha", "school").create("Asha", "Adda", 4))
    library.lessons.erase("large")
    move_on(offline, 1)
    assert offline.unsaved is None
    assert len(in_another_process(library.games, offline.autosave.game_id).game.history) == 6


@on_sqlite
def test_a_rooms_chat_counts_against_the_quota(hub, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_QUOTA", "1")
    asha = create(hub, "Asha")
    Library("a", "Asha", hub.database).lessons.write(Document("large"), {"text": "x" * 970_000})

    def flood():
        for _ in range(200):
            asha.live.commit(intentions.chat, asha.key, "ক" * 300)

    with pytest.raises(LimitError):
        flood()


def test_a_block_of_ipv6_addresses_counts_as_one():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db9::1")
    assert network_of("::ffff:203.0.113.7") == network_of("203.0.113.7") == "203.0.113.7"


@pytest.mark.parametrize(("is_server", "journal"), [(True, "wal"), (False, "truncate")])
def test_each_commit_is_flushed_and_only_a_server_uses_a_log(tmp_path, is_server, journal):
    Database(url := f"sqlite:///{tmp_path}/a.sqlite").close()
    with closing(Database(url, is_server)) as database, database.transaction() as connection:
        names = "journal_mode", "synchronous", "fullfsync"
        assert [connection.scalar(sa.text(f"PRAGMA {name}")) for name in names] == [journal, 3, 1]


def test_sqlite_3_34_which_has_no_returning(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))
    with closing(Database(f"sqlite:///{tmp_path}/a.sqlite")) as database:
        statements = []
        sa.event.listen(
            database.engine, "before_cursor_execute", lambda *a: statements.append(a[2])
        )
        asha = create(hub := Hub(database, clock), "Asha", password="cha")
        launch([asha, join(hub, "Rafi", asha.room.code, "cha")])
        clock.advance(2)
        new_game(Library("a", "school", database))
    assert any(schema.attempts.name in text for text in statements)
    assert [text for text in statements if "RETURNING" in text] == []


KERNEL = """
import sys
import monopoly_panel as mp
from monopoly_panel.storage.library import Library
table, bot = mp.play([sys.argv[1], "Rafi"], seed=1, settings={"starting_money": 10**6}), mp.Bot()
while True:
    table.apply(bot.choose(table.game))
    assert not Library("local").note_progress(int(sys.argv[1]), len(table.game.history))
    assert not table.model.driver.offline.unsaved
    print(len(table.game.history), flush=True)
"""


@pytest.mark.server
def test_kernels_share_a_folder_with_a_server_and_a_kill_loses_no_shown_move(tmp_path, monkeypatch):
    monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(tmp_path))
    kernels = {
        name: subprocess.Popen(
            [sys.executable, "-c", KERNEL, name], stdout=subprocess.PIPE, cwd=ROOT
        )
        for name in "12"
    }
    try:
        for kernel in kernels.values():
            assert kernel.stdout.readline()
        move_on(served := new_game(Library("visitor")), 50)
        for kernel in kernels.values():
            assert all(kernel.stdout.readline() for _ in range(50))
    finally:
        for kernel in kernels.values():
            kernel.kill()
    assert served.unsaved is None
    local = Library("local")
    for save in local.games.summaries():
        kernel = kernels.pop(name := save.names[0])
        shown = int([b"51", *kernel.communicate()[0].split()][-1])
        assert len(saved_game(local.games, save.id).game.history) >= shown
        assert local.progress()[int(name)] >= shown
    assert kernels == {}
