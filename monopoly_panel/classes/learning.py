"""What pupils do. Each function returns the changed class, or raises RefusalError."""

from collections.abc import Iterable
from dataclasses import replace

from monopoly_panel.classes.classroom import MAX_PUPILS, Attempt, Classroom, Pupil
from monopoly_panel.engine.state import PLAYER_NAME_LENGTH
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import plain_name
from monopoly_panel.lessons.giveaways import has_answer
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import claims
from monopoly_panel.rooms.setup import typed_text

MAX_WRONG_KEPT, MAX_UNJUDGED_KEPT = 20, 3
REMOVED = Message("Your teacher has removed you from this class.")
HELD = Message("Your teacher is holding the class on this step.")
MOVED_ON = Message("The class has moved on since then.")


def read_name(classroom: Classroom, label: str, typed: str) -> tuple[str, Pupil | None]:
    """The checked name, and the pupil who already has it, if any."""
    name = typed_text(label, typed, PLAYER_NAME_LENGTH)
    typed_text(label, plain := plain_name(name), 20 * PLAYER_NAME_LENGTH)  # it may be invisible
    return name, next(
        (pupil for pupil in classroom.pupils.values() if plain_name(pupil.name) == plain), None
    )


def join(classroom: Classroom, now: float, key: str, typed: str) -> Classroom:
    if classroom.find(key) or classroom.is_teacher(key):
        return classroom
    if key in classroom.removed:
        raise RefusalError(REMOVED)
    name, namesake = read_name(classroom, N_("Your name"), typed)
    classroom = replace(classroom, claims=claims.without(classroom.claims, key))
    if namesake and not namesake.key:
        return classroom.having(replace(namesake, key=key, since=now))
    if namesake:
        raise RefusalError(
            Message(
                "Someone in this class is already called {name}. If you are someone else, add"
                " your surname. If it is you, pick your name below.",
                name=name,
            )
        )
    if not classroom.is_open:
        raise RefusalError(Message("This class is closed to newcomers. Ask your teacher."))
    if len(classroom.pupils) >= MAX_PUPILS:
        raise RefusalError(Message("A class can have at most {most} pupils.", most=MAX_PUPILS))
    number = classroom.pupils_ever + 1
    return replace(classroom, pupils_ever=number).having(Pupil(number, name, key, now))


def ask_back(classroom: Classroom, _now: float, key: str, pupil_id: int) -> Classroom:
    """Ask the teacher to be this pupil again, on a device that the class does not know."""
    if key in classroom.removed:
        raise RefusalError(REMOVED)
    if classroom.find(key) or classroom.is_teacher(key) or pupil_id not in classroom.pupils:
        raise RefusalError(MOVED_ON)
    return replace(classroom, claims=claims.asking(classroom.claims, key, pupil_id))


def withdraw(classroom: Classroom, _now: float, key: str) -> Classroom:
    return replace(classroom, claims=claims.without(classroom.claims, key))


def change_key(classroom: Classroom, _now: float, old: str, new: str) -> Classroom:
    """Two people turn out to be one. If both are pupils, the second stays as it is."""
    if (pupil := classroom.find(old)) and not classroom.find(new):
        classroom = classroom.having(replace(pupil, key=new))
    return replace(
        classroom,
        teacher=new if classroom.teacher == old else classroom.teacher,
        colleagues=tuple(new if key == old else key for key in classroom.colleagues),
    )


def _reading(classroom: Classroom, pupil: Pupil) -> Pupil:
    """Note what the pupil's step shows them. It is solved if it has nothing to do but read."""
    at, syllabus = classroom.step_of(pupil), classroom.syllabus
    if at == len(syllabus.places):
        return pupil
    is_read = not syllabus.step(at).has_task
    pupil = pupil.told(*syllabus.given_away(at, whole=is_read or classroom.is_revealing))
    if is_read:
        return pupil.marked(at, solved=True)
    return pupil.told(at) if classroom.is_revealing else pupil


def arrive(classroom: Classroom, now: float, key: str) -> Classroom:
    """Record that a pupil's screen has opened, or has moved to the teacher's step."""
    return classroom.having(_reading(classroom, replace(classroom.pupil(key), since=now)))


def move_to(classroom: Classroom, now: float, key: str, at: int) -> Classroom:
    pupil = classroom.pupil(key)
    if classroom.held_step is not None:
        raise RefusalError(HELD)
    at = max(0, min(at, len(classroom.syllabus.places)))
    for passed in range(pupil.at, at):
        pupil = pupil if pupil.mark(passed).solved else pupil.marked(passed, skipped=True)
    return classroom.having(_reading(classroom, replace(pupil, at=at, since=now)))


def _at_step(classroom: Classroom, key: str, at: int) -> Pupil:
    if classroom.step_of(pupil := classroom.pupil(key)) != at:
        raise RefusalError(MOVED_ON)
    return pupil


def attempt(
    classroom: Classroom, now: float, key: str, at: int, given: Attempt, is_right: bool
) -> Classroom:
    """Record an answer. Once a step is solved, its mark no longer changes."""
    pupil = _at_step(classroom, key, at)
    if classroom.mark(pupil, at).solved:
        return classroom
    if classroom.is_revealing or at in classroom.revealed:
        pupil = pupil.told(at)
    mark = pupil.mark(at)
    pupil = pupil.marked(at, skipped=False, tried=mark.tried or now)
    if is_right:
        pupil = pupil.marked(at, right=given, solved=True)
    else:
        pupil = pupil.marked(at, wrong=(*mark.wrong, given)[:MAX_WRONG_KEPT])
    return classroom.having(pupil.told(*classroom.syllabus.given_away(at, whole=True)))


def note_unjudged(classroom: Classroom, _now: float, key: str, at: int, typed: str) -> Classroom:
    """It is no try, but the teacher may want to see it."""
    pupil = _at_step(classroom, key, at)
    kept = (*pupil.mark(at).unjudged, typed)[-MAX_UNJUDGED_KEPT:]
    return classroom.having(pupil.marked(at, unjudged=kept))


def take_hint(classroom: Classroom, _now: float, key: str, at: int, count: int) -> Classroom:
    pupil, step = _at_step(classroom, key, at), classroom.syllabus.step(at)
    if (mark := classroom.mark(pupil, at)).solved or count <= mark.hints:
        return classroom
    if step.question and has_answer(step.before.fill("\n".join(step.hints[:count])), step):
        pupil = pupil.told(at)
    pupil = pupil.told(*classroom.syllabus.given_away(at, whole=True))
    return classroom.having(pupil.marked(at, hints=count))


def see_answers(classroom: Classroom, _now: float, key: str, steps: Iterable[int]) -> Classroom:
    """Record that they have met these steps' answers elsewhere: under Learn, or in practice."""
    pupil = classroom.pupil(key)
    return classroom if (told := pupil.told(*steps)) is pupil else classroom.having(told)
