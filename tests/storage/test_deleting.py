"""The code that deletes files and rows: what it removes, and what it must leave."""

import os
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.errors import RefusalError
from monopoly_panel.storage import drafts, lesson_drafts, schema
from monopoly_panel.storage.class_store import ClassStore
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.documents import Document, DocumentFolder
from monopoly_panel.storage.folder import DELETED_DAYS, LOCK
from monopoly_panel.storage.games import Games
from monopoly_panel.storage.library import KEPT_DAYS, LOCAL_USER, sweep
from monopoly_panel.storage.room_store import RoomStore
from tests.support.servers import FILES

DAY = 86_400


def aged(path, days):
    """Create the file if it is missing, and date it that many days ago."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


def store(folder, item_id, days=0, **label):
    folder.write(Document(item_id), {"id": item_id}, label)
    aged(folder.path(item_id), days)


def delete(folder, item_id, days_ago):
    folder.delete(item_id)
    aged(folder.folder / f"{item_id}.when", days_ago)


def names_in(folder):
    return {path.name for path in folder.folder.iterdir()} - {LOCK}


@pytest.fixture
def folder(tmp_path):
    return DocumentFolder(tmp_path / "documents")


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def column(database, wanted):
    with database.transaction() as connection:
        return sorted(connection.scalars(sa.select(wanted)))


def add_room(database, code, expires):
    columns = {"state": {}, "board": "", "summary": {}, "expires": expires}
    assert RoomStore(database).append(code, 1, {"kind": "create"}, columns)


def add_class(database, code, expires):
    columns = {"teacher": "key", "state": "{}", "lessons": "", "expires": expires}
    assert ClassStore(database).create(code, columns)
    assert ClassStore(database).change(code, 1, columns, {1: {"name": "Nila"}})


@pytest.mark.parametrize(
    ("name", "days", "is_kept"),
    [
        ("games/visitor/a.json", KEPT_DAYS + 1, False),
        ("games/visitor/a.card", KEPT_DAYS + 1, False),
        ("offers/visitor/a.jsonl", KEPT_DAYS + 1, False),
        ("games/visitor/a.json", KEPT_DAYS - 1, True),
        (f"games/visitor/{LOCK}", KEPT_DAYS + 1, True),
        (f"games/{LOCAL_USER}/a.json", KEPT_DAYS + 1, True),
        ("boards/visitor/a.jsonl", KEPT_DAYS + 1, True),
        ("lessons/visitor/a.jsonl", KEPT_DAYS + 1, True),
        ("notes/visitor/progress.jsonl", KEPT_DAYS + 1, True),
        ("rooms.sqlite", KEPT_DAYS + 1, True),
    ],
)
def test_the_sweep_deletes_only_visitors_old_games_and_offers(tmp_path, name, days, is_kept):
    path = aged(tmp_path / name, days)
    sweep(tmp_path)
    assert path.exists() == is_kept


def test_the_sweep_goes_on_past_what_it_cannot_delete(tmp_path):
    (stray := tmp_path / "games/visitor/a folder").mkdir(parents=True)
    aged(stray, KEPT_DAYS + 1)
    offer = aged(tmp_path / "offers/visitor/a.jsonl", KEPT_DAYS + 1)
    sweep(tmp_path)
    assert (stray.exists(), offer.exists()) == (True, False)


def test_the_bin_counts_days_from_the_deletion_and_not_from_the_last_edit(folder):
    for item_id in ("kept", "recent", "expired"):
        store(folder, item_id, days=100)
    delete(folder, "recent", DELETED_DAYS - 1)
    delete(folder, "expired", DELETED_DAYS + 1)
    folder.empty_bin()
    assert names_in(folder) == {"kept.jsonl", "recent.deleted", "recent.when"}
    folder.restore("recent")
    assert names_in(folder) == {"kept.jsonl", "recent.jsonl"}
    assert folder.read("recent").data == {"id": "recent"}


@pytest.mark.parametrize(("is_saved_again", "left"), [(False, set()), (True, {"a.json", "a.card"})])
def test_a_game_leaves_the_bin_with_its_summary_unless_it_was_saved_again(
    tmp_path, is_saved_again, left
):
    games, game = Games(tmp_path), mp.Game(["Asha", "Rafi"], seed=1)
    game.save(games.path("a"))
    games.rename("a", "Eid")
    delete(games, "a", DELETED_DAYS + 1)
    if is_saved_again:
        game.save(games.path("a"))
    games.empty_bin()
    assert names_in(games) == left


def test_tidying_boards_deletes_only_the_oldest_unedited_ones(folder):
    store(folder, "own", days=300, is_own=True)
    aged(folder.path("damaged"), 300)
    store(folder, "binned", is_own=True)
    delete(folder, "binned", DELETED_DAYS + 1)
    viewed = [f"viewed{days}" for days in range(drafts.MAX_UNTOUCHED + 2)]
    for days, board_id in enumerate(viewed):
        store(folder, board_id, days, is_own=False)
    drafts.tidy(folder)
    assert set(folder.ids()) == {"own", "damaged", *viewed[: drafts.MAX_UNTOUCHED]}
    assert folder.ids(deleted=True) == []


def test_a_long_undo_history_loses_its_oldest_entries(monkeypatch):
    monkeypatch.setattr(drafts, "MAX_UNDO_BYTES", 500)
    draft = drafts.Draft({"name": "first"})
    for number in range(20):
        draft = draft.edited({"name": f"{number:0100}"})
    assert 1 < len(draft.past) < 5
    assert int(draft.undone().typed["name"]) == 18
    assert int(draft.undone().undone().typed["name"]) == 17


def test_at_the_limit_a_new_lesson_is_refused_and_none_is_deleted(folder, monkeypatch):
    monkeypatch.setattr(lesson_drafts, "MAX_DRAFTS", 2)
    store(folder, "a", title="A")
    aged(folder.path("damaged"), 1)
    upload = (FILES / "lesson-2.toml").read_bytes()
    with pytest.raises(RefusalError, match="You can keep 2 lessons"):
        lesson_drafts.take_in(folder, upload)
    listed = [(lesson.id, lesson.is_damaged) for lesson in lesson_drafts.own_lessons(folder)]
    assert listed == [("a", False), ("damaged", True)]

    delete(folder, "a", DELETED_DAYS + 1)
    lesson_id = lesson_drafts.take_in(folder, upload)
    assert lesson_drafts.take_in(folder, upload) == lesson_id
    assert names_in(folder) == {"damaged.jsonl", f"{lesson_id}.jsonl"}


def test_the_database_sweep_deletes_expired_rows_with_their_parts(database):
    rooms = RoomStore(database)
    for name, expires in (("OLD", 100), ("NEW", 101)):
        add_room(database, f"R{name}", expires)
        add_class(database, f"C{name}", expires)
        rooms.attempt(name, most=1, now=0, seconds=expires)
        rooms.report_presence(name, [(f"R{name}", "key")], now=expires - 50)
    rooms.sweep(now=100, seen_after=50)
    for table in (schema.rooms, schema.entries, schema.presence):
        assert column(database, table.c.code) == ["RNEW"]
    for table in (schema.classes, schema.pupils):
        assert column(database, table.c.code) == ["CNEW"]
    assert column(database, schema.attempts.c.expires) == [101]


def test_deleting_a_class_leaves_other_classes_and_rooms(database):
    for name in "AB":
        add_class(database, f"CLASS{name}", 100)
        add_room(database, f"TABLE{name}", 100)
    ClassStore(database).delete("CLASSA", ["TABLEA"])
    for table in (schema.classes, schema.pupils):
        assert column(database, table.c.code) == ["CLASSB"]
    for table in (schema.rooms, schema.entries):
        assert column(database, table.c.code) == ["TABLEB"]


def test_removing_a_pupil_touches_no_other_class_and_a_stale_removal_does_nothing(database):
    classes, columns = ClassStore(database), {"expires": 100}
    for code in ("CLASSA", "CLASSB"):
        add_class(database, code, 100)
    assert not classes.change("CLASSA", 1, columns, {1: None})
    assert column(database, schema.pupils.c.code) == ["CLASSA", "CLASSB"]
    assert classes.change("CLASSA", 2, columns, {1: None})
    assert column(database, schema.pupils.c.code) == ["CLASSB"]
