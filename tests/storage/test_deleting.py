"""The code that deletes rows: what it removes, and what it must leave."""

import time

import pytest
import sqlalchemy as sa
from limits import parse

import monopoly_panel as mp
from monopoly_panel.classes import teaching
from monopoly_panel.errors import RefusalError
from monopoly_panel.offline.autosave import Autosave
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.seats import seats_for
from monopoly_panel.storage import board_drafts, drafts, items, lesson_drafts, schema
from monopoly_panel.storage.items import DELETED_DAYS, Document, empty_bins
from monopoly_panel.storage.library import Library
from tests.support.classes import enrol, open_as_teacher, start_class
from tests.support.servers import FILES

DAY = 86_400
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def library(hub):
    return Library("visitor", database=hub.database)


def column(hub, wanted):
    with hub.database.transaction() as connection:
        return sorted(set(connection.scalars(sa.select(wanted))))


def save_game(library, name="Asha"):
    autosave = Autosave(
        OfflineGame(mp.Game([name, "Rafi"]), seats_for([name, "Rafi"])), library.games
    )
    autosave.save()
    return autosave.game_id


def add_room(hub, code, expires):
    columns = {"state": "{}", "board": "", "summary": "{}", "expires": expires}
    assert hub.store.create(code, {"kind": "create"}, columns)


def add_class(hub, code, expires):
    columns = {"teacher": "key", "state": "{}", "lessons": "", "expires": expires}
    assert hub.class_store.create(code, columns)
    assert hub.class_store.change(code, 1, columns, {1: '{"name":"Nila"}'})


def files_with(folder, text):
    return [path.name for path in folder.iterdir() if text.encode() in path.read_bytes()]


def test_only_the_bin_expires_and_it_counts_from_the_deletion(hub, library, monkeypatch):
    now, games = time.time(), library.games
    monkeypatch.setattr(time, "time", lambda: now - 1000 * DAY)
    kept, recent, expired = (save_game(library) for _ in range(3))
    for game_id, days in ((recent, DELETED_DAYS - 1), (expired, DELETED_DAYS + 1)):
        monkeypatch.setattr(time, "time", lambda days=days: now - days * DAY)
        games.delete(game_id)
    monkeypatch.setattr(time, "time", lambda: now)
    assert empty_bins(hub.database) == 1
    assert (games.ids(), games.ids(deleted=True)) == ([kept], [recent])
    assert column(hub, schema.moves.c.id) == sorted([kept, recent])


def test_tidying_boards_erases_only_the_oldest_unedited_ones(library):
    library.boards.write(Document("own"), {}, {"is_own": True})
    library.boards.write(Document("damaged"), {}, {"is_damaged": True})
    viewed = [f"viewed{number}" for number in range(board_drafts.MAX_UNTOUCHED + 2)]
    for board_id in viewed:
        library.boards.write(Document(board_id), {}, {"is_own": False})
    board_drafts.tidy(library.boards)
    assert set(library.boards.ids()) == {"own", "damaged", *viewed[2:]}


def test_a_long_undo_history_loses_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_UNDO_BYTES", 500)
    draft = drafts.Draft({"name": "first"})
    for number in range(20):
        draft = draft.edited({"name": f"{number:0100}"})
    assert 1 < len(draft.past) < 5
    assert int(draft.undone().typed["name"]) == 18
    assert int(draft.undone().undone().typed["name"]) == 17


def test_at_the_limit_a_new_lesson_is_refused_and_none_is_deleted(library, monkeypatch):
    monkeypatch.setitem(items.MOST, "lessons", 1)
    lessons, upload = library.lessons, (FILES / "lesson-2.toml").read_bytes()
    lessons.write(Document("a"), {}, {"title": "A"})
    with pytest.raises(RefusalError, match="You can keep 1 lessons"):
        lesson_drafts.take_in(lessons, upload)
    assert lessons.ids() == ["a"]
    lessons.delete("a")
    lesson_id = lesson_drafts.take_in(lessons, upload)
    assert [lesson_drafts.take_in(lessons, upload)] == lessons.ids() == [lesson_id]


def test_the_sweep_deletes_expired_rows_with_their_parts(hub, clock):
    for name, expires in (("OLD", clock.time), ("NEW", clock.time + 1)):
        add_room(hub, f"R{name}", expires)
        add_class(hub, f"C{name}", expires)
        hub.visits.attempt({name: parse("1/second")}, expires - 1)
        hub.visits.report_presence(name, [(f"R{name}", "key")], now=expires - 3600)
    hub.sweep()
    for table in (schema.rooms, schema.entries, schema.presence):
        assert column(hub, table.c.code) == ["RNEW"]
    for table in (schema.classes, schema.pupils):
        assert column(hub, table.c.code) == ["CNEW"]
    assert column(hub, schema.attempts.c.expires) == [clock.time + 1]


def test_deleting_a_class_leaves_other_classes_and_rooms(hub):
    for name in "AB":
        add_class(hub, f"CLASS{name}", 100)
        add_room(hub, f"TABLE{name}", 100)
    hub.class_store.delete_with_tables("CLASSA", ["TABLEA"])
    for table in (schema.classes, schema.pupils):
        assert column(hub, table.c.code) == ["CLASSB"]
    for table in (schema.rooms, schema.entries):
        assert column(hub, table.c.code) == ["TABLEB"]


def test_removing_a_pupil_touches_no_other_class_and_a_stale_removal_does_nothing(hub):
    classes, columns = hub.class_store, {"expires": 100}
    for code in ("CLASSA", "CLASSB"):
        add_class(hub, code, 100)
    assert not classes.change("CLASSA", 1, columns, {1: ""})
    assert column(hub, schema.pupils.c.code) == ["CLASSA", "CLASSB"]
    assert classes.change("CLASSA", 2, columns, {1: ""})
    assert column(hub, schema.pupils.c.code) == ["CLASSB"]


@on_sqlite
def test_what_is_deleted_for_good_is_in_no_file(hub, library, tmp_path):
    teacher = open_as_teacher(hub, code := start_class(hub))
    for name in ("Shefali", "Tanvir"):
        enrol(hub, name, code)
    game_id = save_game(library, "Rokeya")
    for name, delete in {
        "Shefali": lambda: teacher.do(teaching.remove, 1),
        "Tanvir": teacher.delete,
        "Rokeya": lambda: library.games.erase(game_id),
    }.items():
        library.games.amend(game_id, coach=True)
        assert files_with(tmp_path, name)
        delete()
        assert files_with(tmp_path, name) == []
