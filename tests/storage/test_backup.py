"""Backups that fail, and restores onto a machine that already has data."""

import time
from contextlib import closing

import pytest

from monopoly_panel.storage.backup import RESTORED_SECONDS, ROOMS_FILE, back_up, restore
from monopoly_panel.storage.class_store import ClassStore
from monopoly_panel.storage.database import Database, database_url
from monopoly_panel.storage.room_store import RoomStore


@pytest.fixture
def use_machine(tmp_path, monkeypatch):
    """Switches to a data folder of this name, and returns its path."""

    def switch(name):
        (path := tmp_path / name).mkdir()
        monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(path))
        return path

    return switch


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def add_room(code, name, expires):
    columns = {"state": {"name": name}, "board": "", "summary": {}, "expires": expires}
    with closing(Database(database_url())) as database:
        RoomStore(database).append(code, 1, {"kind": name}, columns)


def room_at(code, now):
    with closing(Database(database_url())) as database:
        stored = RoomStore(database).load(code, now)
    return stored and (stored.state["name"], stored.entries)


def test_a_restore_adds_what_is_missing_and_replaces_nothing(use_machine, tmp_path):
    old, later = use_machine("old"), time.time() + 1000
    for name in ("BOTH", "LOST"):
        write(old / f"games/visitor/{name}.json", "old")
        add_room(name, "old", later)
    back_up(tmp_path / "backup")

    new = use_machine("new")
    write(new / "games/visitor/BOTH.json", "new")
    add_room("BOTH", "new", later)
    assert restore(tmp_path / "backup") == {"games": 1, "boards": 0, "rooms": 1}
    for code, version in (("BOTH", "new"), ("LOST", "old")):
        assert (new / f"games/visitor/{code}.json").read_text() == version
        assert room_at(code, 0) == (version, [{"kind": version}])


def test_rooms_and_classes_from_an_old_backup_do_not_expire_at_once(use_machine, tmp_path):
    use_machine("old")
    add_room("ROOM", "old", expires=1)
    columns = {"teacher": "key", "state": "{}", "lessons": "[]", "expires": 1}
    with closing(Database(database_url())) as database:
        ClassStore(database).create("CLASS", columns)
        ClassStore(database).change("CLASS", 1, columns, {1: {"name": "Nila"}})
    back_up(tmp_path / "backup")

    use_machine("new")
    last_moment = time.time() + RESTORED_SECONDS - 1
    assert restore(tmp_path / "backup")["classes"] == 1
    assert room_at("ROOM", last_moment)
    assert not room_at("ROOM", time.time() + RESTORED_SECONDS + 1)
    with closing(Database(database_url())) as database:
        assert ClassStore(database).load("CLASS", last_moment).pupils == {1: {"name": "Nila"}}


@pytest.mark.logs_error("is damaged")
def test_a_backup_that_failed_half_way_cannot_be_restored(use_machine, tmp_path):
    old = use_machine("old")
    write(old / "games/visitor/a.json", "old")
    write(old / ROOMS_FILE, "not a database" * 99)
    with pytest.raises(ValueError, match="is damaged"):
        back_up(tmp_path / "backup")

    new = use_machine("new")
    with pytest.raises(ValueError, match="not a whole backup"):
        restore(tmp_path / "backup")
    assert list(new.iterdir()) == []
