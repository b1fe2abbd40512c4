"""A lesson that is being made. Every change is kept at once, and can be undone."""

import copy
from collections import deque
from collections.abc import Callable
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
from monopoly_panel.models.base import Model
from monopoly_panel.storage.changes import Path, changed
from monopoly_panel.storage.documents import DocumentFolder, Json
from monopoly_panel.storage.folder import new_id, unsaved
from monopoly_panel.storage.lesson_drafts import label_of, make_room
from monopoly_panel.storage.notes import Note

MAX_UNDOS = 100
_HIDDEN = ("chance", "chest", "seed")  # what a scenario has that its position does not show


class LessonMaker(Model):
    """Its methods raise RefusalError, and then nothing has changed."""

    data = param.Dict({}, constant=True, doc="The lesson file's data, with any mistakes.")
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
    revision = param.Integer(constant=True, doc="Grows with every change but typing.")
    can_undo = param.Boolean(constant=True, doc="Whether there is a change to take back.")

    def __init__(self, folder: DocumentFolder | None, blank: Json, draft_id: str = "") -> None:
        """It is `blank` until that is first changed, unless the folder has the draft."""
        super().__init__()
        self.folder, self.draft_id = folder, draft_id or new_id()
        if folder:
            folder.read(self.draft_id)  # a damaged one is refused, and stays in the list
        self._note = Note(folder, self.draft_id, blank, label_of)
        self._past = deque[tuple[Json, int]](maxlen=MAX_UNDOS)
        self._typing_in: Path = ()
        self._show(0)

    def copy(self) -> "LessonMaker":
        """For another screen: with the same draft and undo history, and none of the watchers."""
        other = LessonMaker(None, self.data, self.draft_id)
        other.folder, other._note, other._past = self.folder, self._note, self._past
        other.go_to(self.step)
        return other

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
        self._show(step)

    def sync(self) -> None:
        """Take in what another tab has done."""
        if self._note.refresh():
            self._past.clear()
            self._show(self.step)

    def undo(self) -> None:
        if self._past:
            self._save(self._past[-1][0])
            self._show(self._past.pop()[1])

    def save(self) -> None:
        """Save it even though it is unchanged."""
        self._save(self.data | {"about": self.data.get("about", "")})
        self._show(self.step)

    # Words

    def type_in(self, path: Path, text: object) -> None:
        """All that is typed in one field is one change."""
        before, data = self.data, changed(self.data, [(path, text)])
        self._save(data)
        if path != self._typing_in:
            self._past.append((before, self.step))
        if self._note.data != data:  # another tab's work has come in
            self._show(self.step)
        self._typing_in = path
        self.publish(data=self._note.data, can_undo=True)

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
        before = self.data, self.step
        self._save(data)
        self._past.append(before)
        self._show(step)

    def _save(self, data: Json) -> None:
        files.check_size(len(files.compact_json(data)), MAX_LESSON_BYTES)
        try:
            if self.folder:
                make_room(self.folder, self.draft_id)
            self._note.save(data)
        except OSError as error:
            raise RefusalError(unsaved(error)) from None

    def _show(self, step: int) -> None:
        data, self._typing_in = self._note.data, ()
        is_same_board = self.data and self.data.get("board") == data.get("board")
        with param.batch():
            self.publish(
                data=data,
                step=max(0, min(step, len(data["steps"]) - 1)),
                board=self.board if is_same_board else board_given(Field(data.get("board"))),
                revision=self.revision + 1,
                can_undo=bool(self._past),
            )
            self._play_step()

    def _play_step(self) -> None:
        try:
            start = start_of(self.data["steps"], self.step, self.board)
        except DataError:
            self.publish(start=None, end=None)
        else:
            play_moves(self.this_step.get("moves"), end := start.copy())
            self.publish(start=start, end=end)
