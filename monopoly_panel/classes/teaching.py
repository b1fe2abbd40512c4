"""What a teacher does. Each function first checks that the caller is the class's teacher."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec

from monopoly_panel.classes.classroom import Attempt, Classroom, Pupil, Result, meaning_of
from monopoly_panel.classes.learning import read_name
from monopoly_panel.classes.marks import GRADES
from monopoly_panel.classes.revising import Revision
from monopoly_panel.errors import STALE, RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.messages import N_, Message
from monopoly_panel.rooms import claims
from monopoly_panel.rooms.claims import Claim
from monopoly_panel.rooms.identity import TOO_MANY_LINKS, WRONG_LINK
from monopoly_panel.rooms.limits import HOUR, MAX_REMOVED

Details = ParamSpec("Details")
MAX_GAMES = 50
MAX_LINKS = MAX_COLLEAGUES = 100


def teachers(
    change: Callable[Concatenate[Classroom, float, Details], Classroom],
) -> Callable[Concatenate[Classroom, float, str, Details], Classroom]:
    @wraps(change)
    def checked(
        classroom: Classroom, now: float, key: str, /, *rest: Details.args, **named: Details.kwargs
    ) -> Classroom:
        classroom.check_teacher(key)
        return change(classroom, now, *rest, **named)

    return checked


def _pupil(classroom: Classroom, pupil_id: int) -> Pupil:
    if pupil_id not in classroom.pupils:
        raise RefusalError(Message("That pupil is no longer in the class."))
    return classroom.pupils[pupil_id]


@teachers
def hold(classroom: Classroom, now: float, at: int) -> Classroom:
    at = Field(at).whole(0, len(classroom.syllabus.places) - 1)
    return replace(classroom, held_step=at, held_since=now, is_revealing=False)


@teachers
def release(classroom: Classroom, now: float) -> Classroom:
    """Return each pupil to their own step, past any that they have solved or been shown since."""
    if classroom.held_step is None:
        return classroom
    moved = []
    for pupil in classroom.pupils.values():
        at = pupil.at
        while (mark := classroom.mark(pupil, at)).solved or mark.was_told:
            at += 1
        moved.append(replace(pupil, at=at))
    return replace(classroom, held_step=None, held_since=now, is_revealing=False).having(*moved)


@teachers
def reveal(classroom: Classroom, _now: float, at: int) -> Classroom:
    if classroom.held_step != at:
        raise RefusalError(STALE)
    shown = at, *classroom.syllabus.given_away(at, whole=True)
    # A pupil whose phone has dozed off sees the wall too. One who is not at school does not.
    here = (one for one in classroom.pupils.values() if one.since > classroom.held_since - HOUR)
    return replace(classroom, is_revealing=True).having(*(pupil.told(*shown) for pupil in here))


@teachers
def change_mark(classroom: Classroom, _now: float, pupil_id: int, at: int, grade: str) -> Classroom:
    """The pupil's tries stay on record. With no grade, they decide the mark again."""
    at = Field(at).whole(0, len(classroom.syllabus.places) - 1)
    chosen = grade and Field(grade).choice(GRADES)
    return classroom.having(_pupil(classroom, pupil_id).marked(at, changed_to=chosen))


@teachers
def accept(
    classroom: Classroom, _now: float, at: int, given: Attempt, is_accepted: bool = True
) -> Classroom:
    """Count an answer as right, for all who gave it and all who will. Or take that back."""
    step = classroom.syllabus.step(at)
    if not step.question:
        raise RefusalError(STALE)
    meaning, before = meaning_of(step, given), classroom.accepted.get(at, ())
    answers = [other for other in before if meaning_of(step, other) != meaning]
    accepted = {**classroom.accepted, at: (*answers, *[given] * is_accepted)}
    return replace(classroom, accepted={key: row for key, row in accepted.items() if row})


@teachers
def hide_names(classroom: Classroom, _now: float, is_hiding: bool) -> Classroom:
    return replace(classroom, hides_names=is_hiding)


@teachers
def set_open(classroom: Classroom, _now: float, is_open: bool) -> Classroom:
    return replace(classroom, is_open=is_open)


@teachers
def rename(classroom: Classroom, _now: float, pupil_id: int, typed: str) -> Classroom:
    name, namesake = read_name(classroom, N_("Name"), typed)
    if namesake and namesake.id != pupil_id:
        raise RefusalError(Message("Someone in this class is already called {name}.", name=name))
    return classroom.having(replace(_pupil(classroom, pupil_id), name=name))


@teachers
def free_seat(classroom: Classroom, _now: float, pupil_id: int) -> Classroom:
    """Let the next device that joins under this name take over the pupil and their marks."""
    return classroom.having(replace(_pupil(classroom, pupil_id), key=""))


@teachers
def let_in(classroom: Classroom, now: float, granted: Sequence[Claim]) -> Classroom:
    """Give each of these devices the pupil that it asked to be, with their marks."""
    for claim in granted:
        pupil = _pupil(classroom, claim.member)
        rest = claims.granting(classroom.claims, claim, pupil.key)
        if classroom.find(claim.key):
            raise RefusalError(STALE)
        classroom = replace(classroom, claims=rest).having(replace(pupil, key=claim.key, since=now))
    return classroom


@teachers
def turn_away(classroom: Classroom, _now: float, claim: Claim) -> Classroom:
    return replace(classroom, claims=claims.refusing(classroom.claims, claim))


@teachers
def add_link(classroom: Classroom, _now: float, digest: str) -> Classroom:
    if digest in classroom.links:
        return classroom
    if len(classroom.links) >= MAX_LINKS:
        raise RefusalError(TOO_MANY_LINKS)
    return replace(classroom, links=(*classroom.links, digest))


def replace_links(classroom: Classroom, _now: float, key: str, removes_others: bool) -> Classroom:
    """No link that was made so far works any more. Whoever started the class always stays."""
    classroom.check_teacher(key)
    staying = [other for other in classroom.colleagues if other == key or not removes_others]
    replaced = classroom.links_replaced + 1
    return replace(classroom, links=(), links_replaced=replaced, colleagues=tuple(staying))


def come_by_link(classroom: Classroom, _now: float, key: str, digest: str) -> Classroom:
    if digest not in classroom.links:
        raise RefusalError(WRONG_LINK)
    if classroom.is_teacher(key):
        return classroom
    return replace(classroom, colleagues=(*classroom.colleagues, key)[-MAX_COLLEAGUES:])


@teachers
def remove(classroom: Classroom, _now: float, pupil_id: int) -> Classroom:
    removed = (*classroom.removed, _pupil(classroom, pupil_id).key)
    return replace(
        classroom,
        pupils={at: pupil for at, pupil in classroom.pupils.items() if at != pupil_id},
        removed=tuple(filter(None, removed))[-MAX_REMOVED:],
    )


@teachers
def pardon(classroom: Classroom, _now: float) -> Classroom:
    return replace(classroom, removed=())


@teachers
def set_lessons(classroom: Classroom, _now: float, revision: Revision) -> Classroom:
    if revision.syllabus.edition != classroom.syllabus.edition + 1:
        raise RefusalError(STALE)
    return revision.applied_to(classroom)


@teachers
def seat(classroom: Classroom, _now: float, tables: Mapping[str, Sequence[int]]) -> Classroom:
    """Seat the class for a game. `tables` maps each room's code to its pupils' ids."""
    if classroom.tables:
        raise RefusalError(Message("The class is at its tables already."))
    if classroom.games >= MAX_GAMES:
        raise RefusalError(Message("A class can play at most {most} games.", most=MAX_GAMES))
    seated = (
        replace(_pupil(classroom, pupil_id), table=code)
        for code in tables
        for pupil_id in tables[code]
    )
    return replace(classroom, games=classroom.games + 1, tables=tuple(tables)).having(*seated)


@teachers
def end_game(
    classroom: Classroom, now: float, game: int, results: Mapping[int, Result]
) -> Classroom:
    if not classroom.tables or game != classroom.games:
        raise RefusalError(STALE)
    pupils = (
        replace(pupil, table="", results=(*pupil.results, *filter(None, [results.get(pupil.id)])))
        for pupil in classroom.pupils.values()
    )
    return replace(classroom, tables=(), held_since=now).having(*pupils)
