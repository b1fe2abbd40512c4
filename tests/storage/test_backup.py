"""Backups that fail, and restores onto a machine that already has data."""

import os
import shutil
import time

import pytest

from monopoly_panel.storage.backup import back_up, restore
from monopoly_panel.storage.class_store import ClassStore
from monopoly_panel.storage.items import Document
from monopoly_panel.storage.keys import Keys, key_of
from monopoly_panel.storage.library import Library
from monopoly_panel.storage.opening import shared_database
from monopoly_panel.storage.room_store import RoomStore
from tests.support.rooms import secret_of
from tests.support.servers import FILES

DAY = 86_400


@pytest.fixture
def use_machine(tmp_path, monkeypatch):
    """Switches to a data folder of this name, and returns its path."""

    def switch(name):
        (path := tmp_path / name).mkdir()
        monkeypatch.setenv("MONOPOLY_PANEL_DATA", str(path))
        return path

    return switch


def add_room(code, name, expires):
    columns = {"state": f'{{"name":"{name}"}}', "board": "", "summary": "{}", "expires": expires}
    RoomStore(shared_database()).create(code, {"kind": name}, columns)


def room_at(code, now):
    stored = RoomStore(shared_database()).load(code, now)
    return stored and (stored.state["name"], stored.entries)


def test_a_restore_adds_what_is_missing_and_replaces_nothing(use_machine, tmp_path):
    later = time.time() + 1000
    for machine, names in {"old": ("BOTH", "LOST"), "new": ("BOTH",)}.items():
        use_machine(machine)
        for name in names:
            Library("visitor").boards.write(Document(name), {"from": machine})
            add_room(name, machine, later)
        back_up(tmp_path / f"{machine} backup")
    counts = {"games": 0, "boards": 1, "lessons": 0, "rooms": 1, "classes": 0}
    assert restore(tmp_path / "old backup") == counts
    for code, version in (("BOTH", "new"), ("LOST", "old")):
        assert Library("visitor").boards.read(code).data == {"from": version}
        assert room_at(code, 0) == (version, [{"kind": version}])


def test_rooms_and_classes_from_an_old_backup_get_another_year(use_machine, tmp_path):
    use_machine("old")
    add_room("ROOM", "old", expires=1)
    columns = {"teacher": "key", "state": "{}", "lessons": "[]", "expires": 1}
    ClassStore(shared_database()).create("CLASS", columns)
    ClassStore(shared_database()).change("CLASS", 1, columns, {1: '{"name":"Nila"}'})
    back_up(tmp_path / "backup")

    use_machine("new")
    assert restore(tmp_path / "backup")["classes"] == 1
    late = time.time() + 364 * DAY
    assert room_at("ROOM", late)
    assert ClassStore(shared_database()).load("CLASS", late).pupils == {1: {"name": "Nila"}}


def test_an_old_read_only_backup_restores_and_its_old_game_stays(use_machine, tmp_path):
    backup = shutil.copytree(FILES / "release-2" / "backup", tmp_path / "backup")
    for path in (*backup.rglob("*"), backup):
        os.utime(path, (time.time() - 400 * DAY,) * 2)
        path.chmod(0o555)
    before = {path: path.stat().st_mtime_ns for path in (*backup.rglob("*"), backup)}
    use_machine("new")
    assert restore(backup)["games"] == 1
    assert Library(key_of(secret_of("Asha"))).game_to_continue().name == "ঈদের খেলা"
    assert {path: path.stat().st_mtime_ns for path in (*backup.rglob("*"), backup)} == before


def test_links_are_restored_unless_they_were_replaced_since(use_machine, tmp_path):
    use_machine("old")
    (keys := Keys(shared_database())).add_link("asha", "LINK")
    back_up(tmp_path / "backup")
    keys.drop_links("asha")
    restore(tmp_path / "backup")
    assert keys.person_linked_by("LINK") is None
    use_machine("new")
    restore(tmp_path / "backup")
    assert Keys(shared_database()).person_linked_by("LINK") == "asha"


@pytest.mark.logs_error("is damaged")
def test_a_backup_that_failed_half_way_cannot_be_restored(use_machine, tmp_path):
    (use_machine("old") / "rooms.sqlite").write_text("not a database" * 99)
    with pytest.raises(ValueError, match="is damaged"):
        back_up(tmp_path / "backup")

    new = use_machine("new")
    with pytest.raises(ValueError, match="not a whole backup"):
        restore(tmp_path / "backup")
    with pytest.raises(ValueError, match="There is no folder"):
        restore(tmp_path / "bakcup")
    assert list(new.iterdir()) == []
