"""A mistake in a lesson, in the words of the lesson maker's forms."""

import re

from monopoly_panel.errors import DataError
from monopoly_panel.fields import EMPTY, MISSING
from monopoly_panel.messages import N_, Message

LABELS = {
    "title": N_("Title"),
    "about": N_("What it teaches"),
    "text": N_("What the learner reads"),
    "question": N_("Question"),
    "right": N_("Right answer"),
    "answer": N_("Right answer"),
    "asks": N_("The answer is"),
    "tolerance": N_("Tolerance, such as 10 or 5%"),
    "wrong": N_("Wrong answer"),
    "hint": N_("Hints, one to a line"),
    "after": N_("What they read afterwards"),
    "instead": N_("Why not another move"),
    "scenario": N_("Position"),
    "moves": N_("Moves"),
}


def _place_of(error: DataError) -> tuple[int, str]:
    found = re.match(r"(?:step (\d+)\.?)?(\w*)", error.key)
    return (int(found[1] or 0), found[2]) if found else (0, "")


def step_of(error: DataError) -> int:
    """The number of the step that has the mistake, or 0."""
    return _place_of(error)[0]


def mistake_in(error: DataError) -> Message:
    step, key = _place_of(error)
    if step and not key:
        return Message("Fill in the question and the answers of step {number}.", number=step)
    if key == "text" and error.reason in (EMPTY, MISSING):
        return Message("Under Words, write what the learner reads in step {number}.", number=step)
    places: list[object] = [Message("Step {number}", number=step)] * bool(step)
    places += [Message(LABELS[key])] if key in LABELS else [key] * bool(key)
    return Message("{what}: {why}", what=places, why=error.reason) if places else error.told
