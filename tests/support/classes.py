"""Classes without browsers."""

import monopoly_panel as mp
from monopoly_panel.classes import learning
from monopoly_panel.classes.registry import registry_of
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.models.classroom import ClassModel
from monopoly_panel.models.pupil_table import PupilTable
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.storage.visitors import key_of
from tests.support.rooms import secret_of, wait_for
from tests.support.servers import FILES

QUIZ = FILES / "lesson-2.toml"


def open_class(hub, phone, code):
    key, registry = key_of(secret_of(phone)), registry_of(hub)
    tab = ClassModel(registry, wait_for(registry.look_up(code, key, "school")), key)
    tab.attend(tab, True)
    return tab


def open_as_teacher(hub, code):
    teacher = TeacherModel(open_class(hub, "Teacher", code))
    teacher.attend(True)
    return teacher


def start_class(hub, *lessons):
    """Gives its code."""
    board, key = mp.load_board("classic"), key_of(secret_of("Teacher"))
    chosen = [set_lesson(lesson, board) for lesson in lessons or [QUIZ]]
    return wait_for(registry_of(hub).start(key, "school", "Class 7", board, chosen)).classroom.code


def enrol(hub, name, code, phone=None):
    """Gives the pupil's lesson."""
    tab = open_class(hub, phone or name, code)
    tab.do(learning.join, name)
    table = PupilTable(tab, "en")
    table.speed = "instant"
    table.attend(table, True)
    return table
