"""Classes without browsers."""

import csv
import io

import monopoly_panel as mp
from monopoly_panel.classes import learning
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.drivers.pupil import PupilDriver
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.storage.keys import key_of
from monopoly_panel.text.language import language
from tests.support.rooms import secret_of, wait_for
from tests.support.servers import FILES

QUIZ = FILES / "lesson-2.toml"


def open_class(hub, phone, code, kind=ClassModel):
    """Gives a page's model of the class. Its `close()` stands for closing the page."""
    key, registry = key_of(secret_of(phone)), ClassRegistry(hub)
    model = kind(registry, wait_for(registry.look_up(code, key, "school")), key)
    model.close = model.subscribe()
    return model


def open_as_teacher(hub, code):
    return open_class(hub, "Teacher", code, TeacherModel)


def start_class(hub, *lessons):
    """Gives its code."""
    board, key = mp.load_board("classic"), key_of(secret_of("Teacher"))
    chosen = [set_lesson(path, board) for path in lessons or [QUIZ]]
    return wait_for(
        ClassRegistry(hub).start(key, "school", "Class 7", board, chosen)
    ).classroom.code


def enrol(hub, name, code, phone=None):
    """Gives the pupil's lesson."""
    membership = open_class(hub, phone or name, code)
    membership.do(learning.join, name)
    driver = PupilDriver(membership, "en")
    driver.configure(speed="instant")
    driver.subscribe(lambda: None, is_viewer=True)
    return driver


def marks(teacher):
    content = teacher.marks_file(language())
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return {row.pop("name"): [*row.values()] for row in rows}
