"""Keeps Learn from spoiling a class's marks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from monopoly_panel.messages import Message
from monopoly_panel.ui.visit import Visit

if TYPE_CHECKING:
    from monopoly_panel.classes.syllabus import Syllabus

CLOSED = Message("Your class is doing this lesson, so it is closed here for now.")
_HANDOUTS = "handouts"  # the note with the numbers of the lessons whose answers were downloaded


def closed_lessons(visit: Visit) -> frozenset[str]:
    """The titles of the lessons that are set in this visitor's class, while it is under way."""
    if visit.hub and (code := visit.recalled("class")):
        from monopoly_panel.classes.registry import ClassRegistry  # noqa: PLC0415 - a server's

        return ClassRegistry(visit.hub).closed_lessons(code, visit.key)
    return frozenset()


def note_handout(visit: Visit, number: int) -> None:
    visit.note(_HANDOUTS).update(lambda numbers: numbers | {str(number): True})


def seen_under_learn(visit: Visit, syllabus: "Syllabus") -> Iterable[int]:
    """The steps of a class whose answers this visitor has been shown outside it."""
    if visit.library is None:
        return
    reached, solved = visit.library.progress(), visit.library.solved()
    handouts = visit.note(_HANDOUTS).data
    for at, place in enumerate(syllabus.places):
        number = syllabus.set_lessons[place.lesson].number
        if place.step in solved.get(number, ()) or str(number) in handouts:
            yield from (at, *syllabus.given_away(at, whole=True))
        elif number in solved and place.step <= reached.get(number, 0):
            yield from syllabus.given_away(at)
