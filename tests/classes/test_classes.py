"""A class, through its models."""

import shutil
from contextlib import closing

import pytest
import sqlalchemy as sa

import monopoly_panel as mp
from monopoly_panel.classes import learning, tables, teaching
from monopoly_panel.classes.classroom import MAX_PUPILS, STUCK_SECONDS
from monopoly_panel.classes.marks import as_text, tally
from monopoly_panel.classes.registry import ClassRegistry
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.teacher import TeacherModel
from monopoly_panel.rooms.hub import Hub
from monopoly_panel.rooms.limits import DAY
from monopoly_panel.storage import schema
from monopoly_panel.storage.database import Database
from monopoly_panel.storage.shared_store import KEPT_SECONDS
from monopoly_panel.text.language import language
from tests.support.classes import QUIZ, enrol, marks, open_as_teacher, open_class, start_class
from tests.support.rooms import join
from tests.support.servers import FILES

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def code(hub):
    return start_class(hub)


def rows_left(hub):
    with hub.database.transaction() as connection:
        kept = (schema.classes, schema.pupils, schema.rooms)
        return [connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in kept]


def test_each_try_reaches_a_teacher_on_another_process_and_is_there_next_week(
    hub, code, new_process, clock
):
    teacher, nila, rafi = (
        open_as_teacher(new_process(), code),
        *(enrol(hub, name, code) for name in "Nর"),
    )
    nila.answer("৮.৩%")
    nila.go_to(2)
    for verb in ("roll", "skip", "buy"):
        nila.send(mp.Action(0, verb), nila.stamp)
    rafi.answer("1/11")
    rafi.show_hint()
    clock.advance(1)
    assert [pupil.at for pupil in teacher.classroom.pupils.values()] == [2, 0]
    clock.time += 7 * DAY
    assert marks(open_as_teacher(new_process(), code)) == {
        "N": [*"312110", "right first time", "skipped", "right after a wrong try: Skip it."],
        "র": [*"300011", "wrong: 1/11 (hints: 1)", "", ""],
    }
    assert enrol(new_process(), "N", code).step == 2


@on_sqlite
def test_she_sees_who_is_stuck_and_who_is_away(hub, code, clock):
    teacher, pupils = open_as_teacher(hub, code), [enrol(hub, name, code) for name in "ABCD"]
    for typed in ("1%", "2%", "3%"):
        pupils[0].answer(typed)
    pupils[1].answer("1/12")
    pupils[2].membership.close()
    clock.advance(2)
    assert (teacher.stuck, teacher.away) == ([1], [3])
    clock.advance(STUCK_SECONDS)
    assert teacher.stuck == [1, 4]


@on_sqlite
def test_a_held_class_answers_one_step_and_a_shown_answer_earns_less(hub, code):
    teacher, pupils = open_as_teacher(hub, code), [enrol(hub, name, code) for name in "ABC"]
    teacher.do(teaching.hold, 1)
    with pytest.raises(RefusalError, match="holding the class"):
        pupils[0].go_to(2)
    pupils[0].answer("{price(39)}")
    pupils[1].answer("{mortgage(39)}")
    teacher.do(teaching.reveal, 1)
    for pupil in pupils[1:]:
        pupil.answer("{price(39)}")
    bars = {bar.label: bar.count for bar in tally(language(), teacher.classroom, 1)}
    assert bars == {"$400": 1, "$200": 1}
    assert [row[1] for row in marks(teacher).values()] == ["1", "0", "0"]
    teacher.do(teaching.release)
    assert [pupil.step for pupil in pupils] == [0, 0, 0]


@on_sqlite
def test_only_the_teacher_sees_marks_or_steers(hub, code):
    pupil = enrol(hub, "Nila", code).membership
    before = pupil.live.classroom
    changes = [value for value in vars(teaching).values() if hasattr(value, "__wrapped__")]
    assert len(changes) > 10
    for attempt in (
        *(lambda change=change: pupil.do(change) for change in changes),
        lambda: TeacherModel(pupil.registry, pupil.live, pupil.key),
        lambda: ClassRegistry(hub).delete(pupil.live, pupil.key),
    ):
        with pytest.raises(RefusalError, match="Only the teacher"):
            attempt()
    assert pupil.live.classroom is before


@on_sqlite
def test_a_seat_goes_to_another_phone_only_when_she_frees_it(hub, code):
    teacher, old = open_as_teacher(hub, code), enrol(hub, "রিয়া", code)
    old.answer("1/12")
    with pytest.raises(RefusalError, match="already called"):
        enrol(hub, "রি\N{BENGALI LETTER YYA}া ", code, phone="new")
    teacher.do(teaching.rename, 1, "Riya")
    teacher.do(teaching.free_seat, 1)
    new = enrol(hub, "riya", code, phone="new").membership
    assert (new.pupil_name, new.solved, old.membership.role) == ("Riya", True, "guest")
    teacher.do(teaching.remove, 1)
    with pytest.raises(RefusalError, match="removed you"):
        new.do(learning.join, "Someone else")
    assert marks(teacher) == {}


@on_sqlite
def test_a_full_class_from_one_address_is_seated_at_once(hub, code, clock):
    teacher = open_as_teacher(hub, code)
    for number in range(MAX_PUPILS):
        open_class(hub, f"P{number}", code).do(learning.join, f"P{number}")
    with pytest.raises(RefusalError, match="at most 60 pupils"):
        enrol(hub, "One more", code)
    teacher.seat_everyone(tables.Plan(minutes=5, seats=8))
    clock.advance(1)
    humans = sorted(
        sum(not member.bot for member in room.players) for room in teacher.rooms.values()
    )
    assert (humans, len(teacher.standings())) == ([7] * 4 + [8] * 4, MAX_PUPILS)
    assert {room.game.settings.time_limit for room in teacher.rooms.values()} == {5}
    with pytest.raises(RefusalError):
        join(hub, "A stranger", teacher.classroom.tables[0], watch=True)


@on_sqlite
def test_tables_start_from_her_position_and_their_standings_are_kept(hub, code):
    teacher, pupils = open_as_teacher(hub, code), [enrol(hub, name, code) for name in "ABCD"]
    position = tables.position_in(
        b'board = "classic"\nplayers = [{ name = "X", cash = 900 }, { name = "Y", cash = 5 }]'
    )
    teacher.seat_everyone(tables.Plan(position=position))
    assert {pupil.membership.role for pupil in pupils} == {"playing"}
    assert len({room.game.luck.seed for room in teacher.rooms.values()}) == 2
    teacher.end_game()
    assert [(row.place, row.worth) for _, row in teacher.standings()] == [(1, 900)] * 2 + [
        (2, 5)
    ] * 2
    assert sorted(row[7] for row in marks(teacher).values()) == ["5", "5", "900", "900"]
    assert rows_left(hub) == [1, 4, 0]


@pytest.mark.parametrize("ending", ["deleted", "expired"])
def test_nothing_of_a_pupil_outlasts_the_class(hub, code, clock, ending):
    teacher, pupil = open_as_teacher(hub, code), enrol(hub, "Nila", code).membership
    teacher.seat_everyone(tables.Plan())
    if ending == "deleted":
        teacher.delete()
    else:
        clock.time += KEPT_SECONDS + 1
        clock.advance(1)
    assert (pupil.role, rows_left(hub)) == ("gone", [0, 0, 0])


@pytest.mark.parametrize(
    "name", ["=1+1", "+880", "-x", "@SUM(A1)", "＝A1", "007", "1/2", "Mar 3", "1e5", "TRUE"]
)
def test_a_name_stays_text_in_a_spreadsheet(name):
    assert (as_text(name), as_text("রাফি 2"), as_text("May")) == (f"'{name}", "রাফি 2", "May")


@pytest.mark.parametrize(
    ("file", "asked_for"), [("rooms-3.sqlite", []), ("rooms-4.sqlite", [1])], ids=["1", "2"]
)
def test_a_stored_class_of_each_version_opens(tmp_path, clock, file, asked_for):
    path = shutil.copy(FILES / file, tmp_path)
    with closing(Database(f"sqlite:///{path}")) as database:
        teacher = open_as_teacher(Hub(database, clock), "CHATRA")
        assert marks(teacher)["রাফি"][-3:] == ["right after a wrong try: 1/11 (hints: 1)", "", ""]
        assert [(pupil.name, row.worth) for pupil, row in teacher.standings()] == [("রাফি", 1500)]
        assert [claim.member for claim in teacher.classroom.claims] == asked_for


def test_a_lesson_that_is_uploaded_as_a_position_is_named_as_a_lesson():
    with pytest.raises(RefusalError, match="is a lesson"):
        tables.position_in(QUIZ.read_bytes())


def test_a_stored_class_of_version_3_opens(tmp_path, clock):
    path = shutil.copy(FILES / "class-3.sqlite", tmp_path)
    with closing(Database(f"sqlite:///{path}")) as database:
        teacher = open_as_teacher(Hub(database, clock), "TXNTAA")
        assert (teacher.classroom.hides_names, teacher.syllabus.edition) == (True, 2)
        assert marks(teacher)["রাফি"][6:] == [
            *(
                "",
                "1500",
                "not played: the game ended before they moved",
                "right first time",
                "wrong, as the teacher decided",
                "",
            )
        ]
