"""Stored classes, without models: lists, races, deletion and damaged records."""

import json

import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.classes import learning, teaching
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.errors import RefusalError
from monopoly_panel.storage import schema
from monopoly_panel.storage.shared_store import KEPT_SECONDS
from tests.support.rooms import wait_for
from tests.support.servers import FILES

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def start(hub, name="Class 7", teacher="teacher"):
    board = mp.load_board("classic")
    lessons = [set_lesson(FILES / "lesson-2.toml", board)]
    return wait_for(ClassRegistry(hub).start(teacher, "school", name, board, lessons))


def look_up(hub, live):
    return wait_for(ClassRegistry(hub).look_up(live.classroom.code, "teacher", "school"))


def taught(hub):
    listed = wait_for(ClassRegistry(hub).taught_by("teacher"))
    return [(row["name"], row["pupils"]) for row in listed]


def overwrite_state(hub, text):
    with hub.database.transaction() as connection:
        connection.execute(sa.update(schema.classes).values(state=text))


def test_a_teacher_lists_only_their_own_unexpired_classes_last_used_first(hub, clock):
    first = start(hub, "First")
    start(hub, "Second")
    start(hub, "Not mine", teacher="another")
    clock.time += 10
    first.commit(learning.join, "phone", "Nila")
    assert taught(hub) == [("First", 1), ("Second", 0)]
    clock.time += KEPT_SECONDS - 5
    assert taught(hub) == [("First", 1)]


def test_two_processes_that_change_a_class_at_once_lose_neither_change(hub, new_process):
    here = start(hub)
    there = look_up(new_process(), here)
    here.commit(learning.join, "phone 1", "Nila")
    there.commit(learning.join, "phone 2", "Rafi")
    pupils = look_up(hub, here).classroom.pupils
    assert {number: pupil.name for number, pupil in pupils.items()} == {1: "Nila", 2: "Rafi"}


def test_a_stale_process_cannot_bring_a_deleted_class_back(hub, new_process):
    here = start(hub)
    there = look_up(new_process(), here)
    ClassRegistry(hub).delete(here, "teacher")
    with pytest.raises(RefusalError, match="no class with that code"):
        there.commit(learning.join, "phone", "Nila")
    with hub.database.transaction() as connection:
        assert connection.execute(sa.select(schema.pupils)).all() == []
    assert taught(hub) == []


def test_a_removed_pupil_can_join_again_only_after_a_pardon(hub):
    live = start(hub)
    live.commit(learning.join, "phone", "Nila")
    live.commit(teaching.remove, "teacher", 1)
    with pytest.raises(RefusalError, match="no longer in the class"):
        live.commit(teaching.remove, "teacher", 1)
    with pytest.raises(RefusalError, match="removed"):
        live.commit(learning.join, "phone", "Nila")
    live.commit(teaching.pardon, "teacher")
    live.commit(learning.join, "phone", "Nila")
    assert list(look_up(hub, live).classroom.pupils) == [2]


@pytest.mark.logs_error("is damaged")
def test_a_damaged_class_is_refused_but_kept_and_listed(hub, caplog):
    live = start(hub)
    overwrite_state(hub, "{")
    with pytest.raises(RefusalError, match="record is damaged"):
        look_up(hub, live)
    assert f"Class {live.classroom.code}" in caplog.text
    assert taught(hub) == [("", 0)]


def test_a_class_from_a_newer_version_is_not_called_damaged(hub):
    live = start(hub)
    overwrite_state(hub, json.dumps(live.classroom.to_dict() | {"version": 99}))
    with pytest.raises(RefusalError, match="newer version"):
        look_up(hub, live)
