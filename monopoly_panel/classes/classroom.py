"""The immutable state of a class, and its stored form."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from monopoly_panel.classes.syllabus import Json, Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.lessons.lesson import Step
from monopoly_panel.messages import Message
from monopoly_panel.rooms.claims import Claim, Claims

CLASS_VERSION = 3
MAX_PUPILS, CLASS_NAME_LENGTH = 60, 40
STUCK_TRIES, STUCK_SECONDS = 3, 120
# A choice by its place in the step's `wrong`, and then `right`; what was typed; or an action.
Attempt = int | str | Json


@dataclass(frozen=True)
class Mark:
    """One pupil's record at one step of a lesson."""

    wrong: tuple[Attempt, ...] = ()
    right: Attempt | None = None
    solved: bool = False
    skipped: bool = False
    hints: int = 0
    was_told: bool = False  # the answer was on their screen before they had solved it
    told_after: int = 0  # how many wrong tries they had made by then
    tried: float = 0  # the time of their first try
    unjudged: tuple[str, ...] = ()  # what they typed and were asked to type again
    changed_to: str = ""  # the grade that the teacher gave instead

    @property
    def tries(self) -> tuple[Attempt, ...]:
        return self.wrong if self.right is None else (*self.wrong, self.right)

    def judged(self, is_right: Callable[[Attempt], bool]) -> "Mark":
        """The mark that these tries would have got, had that been the judge."""
        for count, given in enumerate(self.tries):
            if is_right(given):
                was_told = self.was_told and count >= self.told_after
                wrong = self.tries[:count]
                return replace(self, wrong=wrong, right=given, solved=True, was_told=was_told)
        return replace(self, wrong=self.tries, right=None, solved=False)


def meaning_of(step: Step, given: Attempt) -> object:
    """Two ways of writing one answer have the same meaning."""
    if isinstance(given, str) and step.answer:
        if slip := step.answer.slip_in(given):  # however it was rounded
            return step.answer.slips[slip].amount
        amount = step.answer.amount_in(given)
        return given if amount is None else amount
    return given if isinstance(given, int) else str(given)


@dataclass(frozen=True)
class Result:
    """A pupil's result in a game."""

    game: int
    table: int
    place: int
    seats: int
    worth: int
    currency: str
    own_moves: int | None = None  # None if they were not counted
    moves_for_them: int = 0  # those that a bot or the clock made

    @property
    def was_played(self) -> bool:
        return self.own_moves != 0


@dataclass(frozen=True)
class Pupil:
    id: int
    name: str
    key: str  # empty while their seat waits for another phone
    since: float  # when they came to their step
    at: int = 0  # their step; one past the last once they have finished
    marks: Mapping[int, Mark] = field(default_factory=dict)
    table: str = ""  # a room's code
    results: tuple[Result, ...] = ()

    def mark(self, at: int) -> Mark:
        return self.marks.get(at, _BLANK)

    def marked(self, at: int, **changes: Any) -> "Pupil":
        return replace(self, marks={**self.marks, at: replace(self.mark(at), **changes)})

    def told(self, *steps: int) -> "Pupil":
        """The answers to these steps are on their screen, or on the wall."""
        pupil = self
        for at in steps:
            if not ((mark := pupil.mark(at)).solved or mark.was_told):
                pupil = pupil.marked(at, was_told=True, told_after=len(mark.wrong))
        return pupil

    def to_dict(self) -> Json:
        marks = {
            at: {key: value for key, value in vars(mark).items() if value != getattr(_BLANK, key)}
            for at, mark in self.marks.items()
        }
        return vars(self) | {"marks": marks, "results": [*map(asdict, self.results)]}

    @classmethod
    def from_dict(cls, data: Json) -> "Pupil":
        marks = {
            int(at): Mark(**mark | {key: tuple(mark.get(key, ())) for key in ("wrong", "unjudged")})
            for at, mark in data["marks"].items()
        }
        results = tuple(Result(**result) for result in data["results"])
        return replace(cls(**data), marks=marks, results=results)


_BLANK = Mark()


@dataclass(frozen=True)
class Classroom:
    code: str
    name: str
    teacher: str  # the key of the teacher who started it
    syllabus: Syllabus
    pupils: Mapping[int, Pupil] = field(default_factory=dict)
    pupils_ever: int = 0
    is_open: bool = True  # to newcomers
    removed: tuple[str, ...] = ()
    held_step: int | None = None  # the step that everyone is on, or None at their own pace
    held_since: float = 0
    is_revealing: bool = False  # whether the projector has that step's answer
    revealed: tuple[int, ...] = ()  # steps shown before version 3, which notes who was there
    accepted: Mapping[int, tuple[Attempt, ...]] = field(default_factory=dict)  # for each step
    hides_names: bool = False  # on the teacher's page and the projector
    games: int = 0
    tables: tuple[str, ...] = ()  # the rooms' codes, while a game is on
    colleagues: tuple[str, ...] = ()  # the keys of those who came by a teacher's link
    links: tuple[str, ...] = ()  # the hashes of the keys in those links
    links_replaced: int = 0
    claims: Claims = ()

    def find(self, key: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if key and pupil.key == key), None)

    def pupil(self, key: str) -> Pupil:
        if (pupil := self.find(key)) is None:
            raise RefusalError(Message("You are not in this class."))
        return pupil

    def is_teacher(self, key: str) -> bool:
        return key == self.teacher or key in self.colleagues

    def check_teacher(self, key: str) -> None:
        if not self.is_teacher(key):
            raise RefusalError(Message("Only the teacher can do that."))

    def having(self, *changed: Pupil) -> "Classroom":
        return replace(self, pupils={**self.pupils, **{pupil.id: pupil for pupil in changed}})

    def mark(self, pupil: Pupil, at: int) -> Mark:
        """The pupil's record, with the answers that the teacher has accepted counted as right."""
        mark = pupil.mark(at)
        if not (mark.wrong and self.accepted.get(at)):
            return mark
        return mark.judged(lambda given: given == mark.right or self.accepts(at, given))

    def marks(self, pupil: Pupil) -> Mapping[int, Mark]:
        return {at: self.mark(pupil, at) for at in pupil.marks} if self.accepted else pupil.marks

    def accepts(self, at: int, given: Attempt) -> bool:
        step = self.syllabus.step(at)
        meaning = meaning_of(step, given)
        return any(meaning_of(step, other) == meaning for other in self.accepted.get(at, ()))

    def step_of(self, pupil: Pupil) -> int:
        return pupil.at if self.held_step is None else self.held_step

    def is_stuck(self, pupil: Pupil, now: float) -> bool:
        """Whether a connected pupil has had too many wrong tries, or too long, on their step."""
        at = self.step_of(pupil)
        if pupil.table or at == len(self.syllabus.places) or (mark := self.mark(pupil, at)).solved:
            return False
        waited = now - max(pupil.since, self.held_since)
        return len(mark.wrong) >= STUCK_TRIES or waited >= STUCK_SECONDS

    def to_dict(self) -> Json:
        """The stored form, without the lessons and the pupils, which are stored separately."""
        own = {key: value for key, value in vars(self).items() if key not in ("syllabus", "pupils")}
        own["held"] = own.pop("held_step")  # its stored name
        own["claims"] = [vars(claim) for claim in self.claims]
        return own | {"version": CLASS_VERSION, "lessons": self.syllabus.edition}

    @classmethod
    def from_dict(cls, data: Json, syllabus: Syllabus, pupils: Mapping[int, Pupil]) -> "Classroom":
        values: Json = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in data.items()
            if key not in ("version", "lessons")
        }
        values["held_step"] = values.pop("held")
        values["claims"] = tuple(Claim(**claim) for claim in data.get("claims", ()))
        values["accepted"] = {int(at): tuple(row) for at, row in data.get("accepted", {}).items()}
        return cls(syllabus=syllabus, pupils=pupils, **values)


def check_version(data: Json) -> None:
    Field(data).check_version(CLASS_VERSION)
