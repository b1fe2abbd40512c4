"""The immutable state of a class, and its stored form."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from monopoly_panel.classes.syllabus import Json, Syllabus
from monopoly_panel.errors import RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.messages import Message
from monopoly_panel.rooms.claims import Claim, Claims

CLASS_VERSION = 2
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
    was_told: bool = False  # the answer had been shown to the class by then

    @property
    def is_first_time(self) -> bool:
        return self.solved and not (self.wrong or self.was_told)


@dataclass(frozen=True)
class Result:
    """A pupil's result in a game."""

    game: int
    table: int
    place: int
    seats: int
    worth: int
    currency: str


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

    def to_dict(self) -> Json:
        marks = {
            at: {key: value for key, value in vars(mark).items() if value != getattr(_BLANK, key)}
            for at, mark in self.marks.items()
        }
        return vars(self) | {"marks": marks, "results": [*map(asdict, self.results)]}

    @classmethod
    def from_dict(cls, data: Json) -> "Pupil":
        marks = {
            int(at): Mark(**mark | {"wrong": tuple(mark.get("wrong", ()))})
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
    revealed: tuple[int, ...] = ()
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

    def step_of(self, pupil: Pupil) -> int:
        return pupil.at if self.held_step is None else self.held_step

    def is_stuck(self, pupil: Pupil, now: float) -> bool:
        """Whether a connected pupil has had too many wrong tries, or too long, on their step."""
        at = self.step_of(pupil)
        if pupil.table or at == len(self.syllabus.places) or (mark := pupil.mark(at)).solved:
            return False
        waited = now - max(pupil.since, self.held_since)
        return len(mark.wrong) >= STUCK_TRIES or waited >= STUCK_SECONDS

    def to_dict(self) -> Json:
        """The stored form, without the lessons and the pupils, which are stored separately."""
        own = {key: value for key, value in vars(self).items() if key not in ("syllabus", "pupils")}
        own["held"] = own.pop("held_step")  # its stored name
        own["claims"] = [vars(claim) for claim in self.claims]
        return own | {"version": CLASS_VERSION, "lessons": len(self.syllabus.set_lessons)}

    @classmethod
    def from_dict(cls, data: Json, syllabus: Syllabus, pupils: Mapping[int, Pupil]) -> "Classroom":
        values: Json = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in data.items()
            if key not in ("version", "lessons")
        }
        values["held_step"] = values.pop("held")
        values["claims"] = tuple(Claim(**claim) for claim in data.get("claims", ()))
        return cls(syllabus=syllabus, pupils=pupils, **values)


def check_version(data: Json) -> None:
    Field(data).check_version(CLASS_VERSION)
