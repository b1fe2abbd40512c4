"""What a mark says, and how a teacher puts things right."""

import tomllib
from datetime import date

import pytest

from monopoly_panel.classes import learning, tables, teaching
from monopoly_panel.classes.marks import tally, wrong_answers
from monopoly_panel.classes.registry import UNDER_WAY_SECONDS, ClassRegistry
from monopoly_panel.classes.report import report_on, sittings
from monopoly_panel.classes.revising import reordered, with_lessons
from monopoly_panel.classes.syllabus import set_lesson
from monopoly_panel.errors import RefusalError
from monopoly_panel.lessons.courses import LESSON_FILES
from monopoly_panel.models.drivers.room import RoomDriver
from monopoly_panel.models.room import RoomModel
from monopoly_panel.rooms.limits import DAY
from monopoly_panel.text.language import language
from tests.support.classes import QUIZ, enrol, marks, open_as_teacher, start_class
from tests.support.rooms import wait_for

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
RIGHT, TOLD = "right first time", "right after the answer was shown"


def begin(hub, names, *lessons):
    code = start_class(hub, *lessons)
    return open_as_teacher(hub, code), *(enrol(hub, name, code) for name in names)


def step_marks(teacher, step):
    return [row[6 + step] for row in marks(teacher).values()]


def quiz(**changes):
    """Each keyword is a step, such as `first={"answer": 5}`."""
    data = tomllib.loads(QUIZ.read_text("utf-8"))
    for step, name in zip(data["steps"], ("first", "second", "third"), strict=True):
        step.update(changes.get(name, {}))
    return data


def set_again(teacher, *lessons):
    old = teacher.syllabus
    revision = with_lessons(old, [set_lesson(data, old.board) for data in lessons])
    teacher.do(teaching.set_lessons, revision)
    return revision


def test_an_answer_that_a_later_step_has_shown_is_not_right_first_time(hub):
    teacher, honest, peeking = begin(hub, "AB", LESSON_FILES[16])
    peeking.go_to(1)
    peeking.go_to(0)
    for pupil in (honest, peeking):
        pupil.answer("100")
    assert step_marks(teacher, 0) == [RIGHT, TOLD]


def test_a_step_that_was_skipped_and_not_shown_can_still_be_right_first_time(hub):
    teacher, nila = begin(hub, "N")
    nila.go_to(2)
    nila.go_to(0)
    nila.answer("1/12")
    assert step_marks(teacher, 0) == [RIGHT]


def test_the_board_a_hint_another_lesson_and_learn_can_each_show_an_answer(hub):
    teacher, nila = begin(hub, "N", LESSON_FILES[5])
    nila.go_to(3)  # the hotel has been sold
    nila.go_to(2)
    nila.answer("{paid}")
    assert step_marks(teacher, 2) == [TOLD]

    teacher, nila = begin(hub, "N", LESSON_FILES[15], LESSON_FILES[16])
    nila.go_to(3)
    nila.go_to(-3)
    nila.answer("6")
    assert step_marks(teacher, 0) == [TOLD]

    teacher, nila, rafi = begin(hub, "NR", quiz(first={"hint": "It is 3/36."}))
    nila.show_hint()
    rafi.membership.do(learning.see_answers, [0])
    for pupil in (nila, rafi):
        pupil.answer("1/12")
    assert step_marks(teacher, 0) == [f"{TOLD} (hints: 1)", TOLD]


def test_an_answer_on_the_wall_was_not_shown_to_one_who_was_not_at_school(hub, clock):
    teacher, absent, present = begin(hub, "AB")
    clock.time += DAY
    teacher.do(teaching.hold, 0)
    present.membership.do(learning.arrive)
    for change in ((teaching.reveal, 0), (teaching.release,)):
        teacher.do(*change)
    assert (absent.step, present.step) == (0, 1)
    present.go_to(0)
    for pupil in (absent, present):
        pupil.answer("1/12")
    assert step_marks(teacher, 0) == [RIGHT, TOLD]


def test_skipping_erases_no_wrong_try_and_a_rough_answer_is_no_try(hub):
    teacher, nila, rafi = begin(hub, "NR")
    nila.answer("1/11")
    nila.go_to(1)
    with pytest.raises(RefusalError, match="one more digit"):
        rafi.answer("0.1")
    assert step_marks(teacher, 0)[1] == "asked again after: 0.1"
    rafi.answer("0.083")
    assert step_marks(teacher, 0) == ["wrong: 1/11", RIGHT]


def test_the_wall_shows_a_pupils_number_and_not_their_words(hub):
    teacher, nila = begin(hub, "N")
    nila.answer("madam is a goru 5%")
    assert [bar.label for bar in tally(language(), teacher.live.classroom, 0)] == ["5%"]


def test_its_lessons_are_closed_to_its_pupils_while_a_class_is_under_way(hub, clock):
    teacher, nila = begin(hub, "N")
    registry, code, key = ClassRegistry(hub), teacher.code, nila.membership.key
    assert registry.closed_lessons(code, key) == {"A short quiz"}
    assert registry.closed_lessons(code, teacher.key) == set()
    clock.time += UNDER_WAY_SECONDS + 1
    assert registry.closed_lessons(code, key) == set()


def test_an_accepted_answer_is_right_for_all_who_gave_it_until_she_takes_that_back(hub):
    teacher, *pupils = begin(hub, "ABCD")
    for pupil, tries in zip(pupils, (["1/10"], ["1/2", "10%"], ["0.1000", "1/12"]), strict=False):
        for typed in tries:
            pupil.answer(typed)
    assert wrong_answers(teacher.live.classroom, 0) == [("1/10", 3), ("1/2", 1)]
    teacher.do(teaching.accept, 0, "1/10")
    pupils[3].answer("১০%")
    assert step_marks(teacher, 0) == [RIGHT, "right after a wrong try: 1/2", RIGHT, RIGHT]
    assert all(pupil.solved for pupil in pupils)
    teacher.do(teaching.accept, 0, "10%", False)
    assert [mark.split(":")[0] for mark in step_marks(teacher, 0)] == [
        *("wrong", "wrong", "right after a wrong try", "wrong")
    ]
    assert [pupil.asking for pupil in pupils] == [True, True, False, True]


def test_she_changes_a_mark_and_the_tries_stay_on_record(hub):
    teacher, nila = begin(hub, "N")
    nila.answer("1/11")
    teacher.do(teaching.change_mark, 1, 0, "right")
    assert marks(teacher)["N"][1:7] == [*"11010", f"{RIGHT}, as the teacher decided: 1/11"]
    teacher.do(teaching.change_mark, 1, 0, "")
    assert step_marks(teacher, 0) == ["wrong: 1/11"]


def test_a_corrected_lesson_takes_the_old_ones_place_and_is_marked_again(hub, new_process):
    swapped = {"right": "{mortgage(39)}", "wrong": [["{price(39)}", "No."]]}
    teacher, nila, rafi = begin(hub, "NR", quiz(first={"answer": "1/9"}, second=swapped))
    elsewhere = open_as_teacher(new_process(), teacher.code)
    nila.answer("1/12")
    rafi.answer("1/9")
    nila.go_to(1)
    nila.answer("{price(39)}")
    corrected = quiz(third={"text": "Buy it."})
    corrected["steps"].insert(0, {"text": "Welcome."})
    assert set_again(teacher, corrected).moved == {0: 1, 1: 2, 2: 3}
    elsewhere.live.catch_up()
    assert [row[6:] for row in marks(elsewhere).values()] == [
        [RIGHT, RIGHT, ""],
        ["wrong: 1/9", "", ""],
    ]
    assert (len(nila.lesson.steps), nila.step) == (4, 0)


def test_marks_follow_their_lessons_when_those_are_added_moved_and_removed(hub):
    teacher, nila = begin(hub, "N")
    nila.answer("1/12")
    namesake = {"title": "A short quiz", "steps": [{"text": "So", "question": "?", "answer": 2}]}
    set_again(teacher, namesake)
    teacher.do(teaching.hold, 1)
    stale = reordered(teacher.syllabus, [0])
    teacher.do(teaching.set_lessons, reordered(teacher.syllabus, [1, 0]))
    assert (marks(teacher)["N"][6:], teacher.held_step) == (["", RIGHT, "", ""], 2)
    with pytest.raises(RefusalError):
        teacher.do(teaching.set_lessons, stale)
    removal = reordered(teacher.syllabus, [0])
    assert removal.marks_lost(teacher.classroom) == 1
    teacher.do(teaching.set_lessons, removal)
    assert (marks(teacher)["N"][6:], teacher.held_step, nila.this_step.text) == ([""], None, "So")


def sit_down(hub, pupil):
    room = RoomModel(hub, wait_for(hub.find(pupil.membership.room_code)), pupil.membership.key)
    room.subscribe()
    return RoomDriver(room)


def test_a_seat_that_a_bot_or_the_clock_played_says_so(hub, clock):
    teacher, *pupils = begin(hub, "NR")
    teacher.seat_everyone(tables.Plan(seats=2))
    playing, _ = (sit_down(hub, pupil) for pupil in pupils)
    for _ in range(40):
        clock.advance(5)
        if playing.state.waiting_on in playing.my_seats:
            playing.send(playing.game.legal_actions()[0], playing.stamp)
    assert teacher.seconds_left[teacher.classroom.tables[0]] == pytest.approx(20 * 60 - 200, abs=2)
    assert step_marks(teacher, 2) == ["", "not played"]
    for _ in range(40):
        clock.advance(5)
    teacher.end_game()
    assert step_marks(teacher, 2)[0].startswith("a bot or the clock made ")
    assert [pupil.name for pupil, _ in teacher.standings()] == ["N", "R"]


def test_a_removed_pupils_name_leaves_the_table_and_the_database(hub, tmp_path):
    teacher, nila, _ = begin(hub, ["Nila", "Rudeword"])
    teacher.seat_everyone(tables.Plan(seats=2))
    table = sit_down(hub, nila)
    teacher.do(teaching.remove, 2)
    wait_for(teacher.update_tables(["Robo"]))
    for state in (table.state, table.game.start):
        assert sorted(player.name for player in state.players) == ["Nila", "Robo"]
    assert sorted(seat.name for seat in table.seats if seat.bot) == ["Robo"]
    assert not any(b"Rudeword" in file.read_bytes() for file in tmp_path.glob("rooms.sqlite*"))


def test_the_report_has_the_hardest_steps_their_reasons_and_who_needs_help(hub, clock):
    teacher, *pupils = begin(hub, "ABCD")
    for pupil, typed in zip(pupils, ("1/11", "9.1%", "1/12"), strict=False):
        pupil.answer(typed)
        pupil.go_to(1)
    pupils[0].answer("{mortgage(39)}")
    pupils[1].answer("{price(39)}")
    first_day = date.fromtimestamp(clock.now())
    clock.time += 7 * DAY
    pupils[2].answer("{price(39)}")
    classroom = teacher.live.classroom
    report = report_on(language(), classroom, first_day)
    assert [(step.right, step.pupils) for step in report.hardest] == [(1, 3), (1, 2)]
    assert [(answer, count) for answer, count, _ in report.hardest[0].wrong] == [("1/11", 2)]
    assert report.hardest[0].missed_by == ["A", "B"]
    assert "not equally likely" in report.hardest[0].wrong[0][2]
    assert (report.need_help, report.silent) == ([("A", 0, 2)], ["D"])
    assert report_on(language(), classroom, next(iter(sittings(classroom)))).hardest == []
