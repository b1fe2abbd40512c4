"""A lesson that is being made. Every change is kept at once, and can be undone."""

import copy
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import param
from param.parameters import NoNone

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.match import Match
from monopoly_panel.errors import DataError, RefusalError
from monopoly_panel.fields import Field
from monopoly_panel.formats import files, position
from monopoly_panel.formats.boards import board_given
from monopoly_panel.formats.lesson_writing import scenario_of, written_move
from monopoly_panel.formats.lessons import (
    MAX_LESSON_BYTES,
    MAX_MOVES,
    MAX_STEPS,
    play_moves,
    scenario_step,
    start_of,
)
from monopoly_panel.messages import Message
from monopoly_panel.models.document import DocumentModel
from monopoly_panel.storage.changes import Path, changed
from monopoly_panel.storage.drafts import Draft
from monopoly_panel.storage.items import Items, Json
from monopoly_panel.storage.lesson_drafts import EditedLesson

_HIDDEN = ("chance", "chest", "seed")  # what a scenario has that its position does not show


class LessonMaker(DocumentModel[EditedLesson]):
    """Its methods raise RefusalError, and then nothing has changed."""

    step = param.Integer(constant=True, doc="The one that is open, from 0.")
    board = param.ClassSelector(
        class_=Board, allow_None=NoNone, constant=True, doc="The lesson's board."
    )
    start = param.ClassSelector(
        class_=Match,
        constant=True,
        doc="The game as the step begins; None if an earlier move fails.",
    )
    end = param.ClassSelector(class_=Match, constant=True, doc="The same, after its legal moves.")

    def __init__(self, lessons: Items | None, blank: Json, draft_id: str = "") -> None:
        """It is `blank` until that is first changed, unless `lessons` has the draft."""
        super().__init__()
        self.document = EditedLesson(lessons, Draft(blank), draft_id)
        self._board_entry: object = self  # unlike any lesson's
        if draft_id and lessons and lessons.revision(draft_id):
            self.open(draft_id)
        else:
            self._show()

    def copy(self) -> "LessonMaker":
        """For another screen: with the same draft and undo history, and none of the watchers."""
        other = LessonMaker(None, self.data)
        other.document = self.document
        other.go_to(self.step)
        return other

    @property
    def draft_id(self) -> str:
        """It has one before it is saved, so that the page has an address."""
        return self.document.stored.id

    @property
    def this_step(self) -> Json:
        step: Json = self.data["steps"][self.step]
        return step

    @property
    def scenario(self) -> Json:
        """The one that the open step starts from, which may be an earlier step's."""
        steps = self.data["steps"]
        scenario: Json = steps[scenario_step(steps, self.step)].get("scenario", {})
        return scenario

    def go_to(self, step: int) -> None:
        with param.batch():
            self.publish(step=max(0, step))
            self._show()

    def undo(self) -> None:
        """It opens the step that changes."""
        before = self.data["steps"]
        with param.batch():
            super().undo()
            pairs = enumerate(zip_longest(before, self.data["steps"]))
            self.go_to(next((at for at, (old, new) in pairs if old != new), self.step))

    def save(self) -> None:
        """Save it even though it is unchanged."""
        self._change(self.document.draft)

    # Words

    def type_in(self, path: Path, text: object) -> None:
        self._check_size(data := changed(self.data, [(path, text)]))
        self.edit(data, path)

    def change_step(self, *dropped: str, **given: object) -> None:
        step = {key: value for key, value in self.this_step.items() if key not in dropped} | given
        self._commit(changed(self.data, [(("steps", self.step), step)]), self.step)

    def choose_board(self, entry: str | Json | None) -> None:
        """With None, it is played on whichever board is chosen."""
        others = {key: value for key, value in self.data.items() if key != "board"}
        self._commit(others | ({"board": entry} if entry else {}), self.step)

    # Steps

    def add_step(self) -> None:
        steps = list(self.data["steps"])
        if len(steps) >= MAX_STEPS:
            raise RefusalError(Message("A lesson can have at most {most} steps.", most=MAX_STEPS))
        steps.insert(self.step + 1, {"text": ""})
        self._commit(self.data | {"steps": steps}, self.step + 1)

    def remove_step(self) -> None:
        steps = [step for index, step in enumerate(self.data["steps"]) if index != self.step]
        self._commit(self.data | {"steps": steps or [{"text": ""}]}, self.step)

    def move_step(self, by: int) -> None:
        steps = list(self.data["steps"])
        to = max(0, min(self.step + by, len(steps) - 1))
        steps.insert(to, steps.pop(self.step))
        self._commit(self.data | {"steps": steps}, to)

    # The position, and the moves

    def set_up(self, change: Callable[[Json], object], is_typed: bool = False) -> None:
        """Change the step's position as a scenario. From then on the step has its own."""
        state, source = (self.start or start_of([{}], 0, self.board)).state, self.scenario
        luck = {
            "dice": [*map(list, state.luck.fixed_dice)],
            "openings": [*state.luck.fixed_openings],
        }
        hidden = {key: source[key] for key in _HIDDEN if key in source}
        scenario: Json = (
            {"assets": {}, "settings": {}} | scenario_of(state) | luck | copy.deepcopy(hidden)
        )
        change(scenario)
        scenario = {key: value for key, value in scenario.items() if value}
        try:
            state = start_of([{"scenario": scenario}], 0, self.board).state
        except DataError as error:
            raise RefusalError(error.reason) from None
        scenario |= scenario_of(state)  # with numbers for what was typed
        if not is_typed:
            self.change_step(scenario=scenario)
            return
        with param.batch():
            self.type_in(("steps", self.step, "scenario"), scenario)
            self._play_step()

    def record(self, action: Action, dice: tuple[int, int]) -> None:
        """The next move, with the dice that it rolls, if it does."""
        assert self.end
        steps, made = self.data["steps"], len(self.end.history)
        if made >= MAX_MOVES:
            raise RefusalError(Message("A step can have at most {most} moves.", most=MAX_MOVES))
        trial = self.end.copy()
        trial.state.luck.fixed_dice = (dice,)
        trial.apply(action)
        moves = [*self.this_step.get("moves", [])[:made], written_move(action)]
        changes: list[tuple[Path, Any]] = [(("steps", self.step, "moves"), moves)]
        if not trial.state.luck.fixed_dice:
            scenario = self.scenario | {"dice": self._dice_with(dice)}
            changes.append((("steps", scenario_step(steps, self.step), "scenario"), scenario))
        self._commit(changed(self.data, changes), self.step)

    def _dice_with(self, dice: tuple[int, int]) -> list[list[int]]:
        """The rolls so far are written out too, as fixed dice come before a seed's."""
        assert self.end
        fixed, now = position.read_dice(Field(self.scenario.get("dice"))), self.end.state.luck
        luck = Luck(now.seed, fixed_dice=fixed)
        rolled = len(fixed) - len(now.fixed_dice) + now.rolls
        rolls = [*(luck.roll() for _ in range(rolled)), dice, *now.fixed_dice[1:]]
        return [*map(list, rolls)]

    def take_back(self) -> None:
        self.change_step(moves=self.this_step.get("moves", [])[:-1])

    def _commit(self, data: Json, step: int) -> None:
        self._check_size(data)
        with param.batch():
            self.publish(step=step)
            self._change(self.document.draft.edited(data))

    def _check_size(self, data: Json) -> None:
        files.check_size(len(files.compact_json(data)), MAX_LESSON_BYTES)

    def _follow_data(self, is_typed: bool) -> None:
        if is_typed:
            return
        if (entry := self.data.get("board")) != self._board_entry:
            self.publish(board=board_given(Field(entry)))
            self._board_entry = entry
        self.publish(step=min(self.step, len(self.data["steps"]) - 1))
        self._play_step()

    def _play_step(self) -> None:
        try:
            start = start_of(self.data["steps"], self.step, self.board)
        except DataError:
            self.publish(start=None, end=None)
        else:
            play_moves(self.this_step.get("moves"), end := start.copy())
            self.publish(start=start, end=end)
