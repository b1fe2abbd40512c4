"""Reads a lesson file. docs/lessons.md gives the format."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from monopoly_panel.background import giving_way
from monopoly_panel.engine.actions import VERBS, Action
from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.events import Payment
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.names import position_in
from monopoly_panel.errors import DataError, IllegalAction, reported_as
from monopoly_panel.fields import Field, plain_word
from monopoly_panel.formats import files
from monopoly_panel.formats.boards import BoardLike, board_given, board_in, load_board
from monopoly_panel.formats.lesson_answers import (
    QUESTION_KEYS,
    SAME_AS_RIGHT,
    TEXT_LENGTH,
    blaming,
    clash_in,
    read_question,
    read_words,
)
from monopoly_panel.formats.scenario import read_named_action, read_scenario
from monopoly_panel.lessons.courses import LESSON_FILES, PUZZLES
from monopoly_panel.lessons.figures import Figures
from monopoly_panel.lessons.lesson import LEARNER, Lesson, Step
from monopoly_panel.messages import Message

LESSON_VERSION = 2
MAX_LESSON_BYTES = files.MEGABYTE
MAX_STEPS, MAX_MOVES, MAX_HINTS = 200, 100, 5
TITLE_LENGTH, ABOUT_LENGTH = 80, 200
PLAYERS = ("Asha", "Rafi")
_KEYS = ("version", "title", "about", "board", "steps")
_STEP_KEYS = ("text", "after", "scenario", "moves", "spotlight", "instead", "hint", *QUESTION_KEYS)
Rename = Callable[[str], str]


class LessonError(DataError):
    """A lesson cannot be played. It names the step and the cause."""


@dataclass(frozen=True)
class Outline:
    """The summary of a lesson that a list of lessons shows."""

    title: str
    about: str
    steps: int


def load_lesson(
    source: int | files.PathLike | Mapping[str, Any],
    board: BoardLike | None = None,
    rename: Rename = str,
) -> Lesson:
    """A built-in lesson by its number, a file, or a file's data. `rename` translates players."""
    if isinstance(source, Mapping):
        return read_lesson(source, None if board is None else load_board(board), rename, board_in)
    if isinstance(source, int):
        with reported_as(LessonError):
            number = Field(source, "lesson").whole(1, len(LESSON_FILES))
        source, board = LESSON_FILES[number], None if number in PUZZLES else board
    chosen = None if board is None else load_board(board)
    with reported_as(LessonError, str(source)):
        data = files.parse(files.read_text(source, MAX_LESSON_BYTES))
        return read_lesson(data, chosen, rename, partial(board_in, folder=Path(source).parent))


def read_lesson(
    data: object,
    board: Board | None = None,
    rename: Rename = str,
    find_board: Callable[[Field], Board] = board_given,
) -> Lesson:
    """Read a lesson's data. By default it opens no file named there. Raises LessonError."""
    with reported_as(LessonError):
        keys = _keys_of(data)
        outline, chosen = _outline(keys), board or find_board(keys["board"])
        steps = _read_steps(keys["steps"], chosen, rename)
        clashes = _clashes(steps)
        if clashes and board:
            # On a board other than the author's, two answers may be equal by coincidence.
            try:
                clashes &= _clashes(_read_steps(keys["steps"], find_board(keys["board"]), str))
            except DataError:
                clashes = set()
        if clashes:
            raise DataError(SAME_AS_RIGHT, "step {}.wrong[{}]".format(*min(clashes)))
        return Lesson(outline.title, chosen, steps, outline.about)


def outline_of(path: Path) -> Outline:
    """A lesson's outline, read without playing the lesson. Raises LessonError."""
    with reported_as(LessonError, str(path)):
        return _outline_in(files.read_bytes(path, MAX_LESSON_BYTES))


@lru_cache(128)
def _outline_in(content: bytes) -> Outline:
    return _outline(_keys_of(files.parse(files.decode(content, MAX_LESSON_BYTES))))


def _keys_of(data: object) -> dict[str, Field]:
    (document := Field(data)).check_version(LESSON_VERSION)
    return document.record(_KEYS)


def _outline(keys: dict[str, Field]) -> Outline:
    about = keys["about"].otherwise("").text(ABOUT_LENGTH, may_be_empty=True)
    return Outline(keys["title"].text(TITLE_LENGTH), about, len(keys["steps"].items(1, MAX_STEPS)))


def _clashes(steps: tuple[Step, ...]) -> set[tuple[int, int]]:
    found = enumerate(map(clash_in, steps), start=1)
    return {(number, index) for number, index in found if index is not None}


def _read_steps(field: Field, board: Board, rename: Rename) -> tuple[Step, ...]:
    steps, game = [], _read_scenario(Field({}), board, rename)
    for number, item in enumerate(giving_way(field.items(1, MAX_STEPS)), start=1):
        step, game = _read_step(Field(item.value, f"step {number}"), game, board, rename)
        steps.append(step)
    return tuple(steps)


def _read_step(field: Field, game: Match, board: Board, rename: Rename) -> tuple[Step, Match]:
    """Read a step, and return it with the game after its moves."""
    keys = field.record(_STEP_KEYS)
    if keys["scenario"].given:
        game = _read_scenario(keys["scenario"], board, rename)
    start, game = game.state.copy(), game.copy()
    moves, paid = _play(keys["moves"], game)
    before, afterwards = Figures(board, start, paid), Figures(board, game.state, paid)

    keys["text"].text(TEXT_LENGTH, has_lines=True)
    hint = keys["hint"].otherwise([])
    hints = hint.items(0, MAX_HINTS) if isinstance(hint.value, list | tuple) else [hint]
    step = Step(
        start,
        moves,
        before,
        afterwards,
        text=read_words(keys["text"], before),
        after=read_words(keys["after"], afterwards),
        spotlight=tuple(
            position_in(item, board) for item in keys["spotlight"].otherwise([]).items(0, SIZE)
        ),
        instead={
            verb.choice(VERBS): read_words(why, before)
            for verb, why in keys["instead"].otherwise({}).entries()
        },
        hints=tuple(filter(None, (read_words(hint, before) for hint in hints))),
        **read_question(field, keys, before),
    )
    return step, game


def start_of(steps: Sequence[Mapping[str, Any]], index: int, board: Board) -> Match:
    """The game at the start of a step, ignoring mistakes in any text. Raises DataError."""
    first = scenario_step(steps, index)
    game = _read_scenario(
        Field(steps[first].get("scenario", {}), f"step {first + 1}.scenario"), board, str
    )
    for at in range(first, index):
        _play(Field(steps[at].get("moves"), f"step {at + 1}.moves"), game)
    return game.from_state(game.state)


def scenario_step(steps: Sequence[Mapping[str, Any]], index: int) -> int:
    """The index of the step whose scenario this step continues from."""
    return next((at for at in range(index, 0, -1) if "scenario" in steps[at]), 0)


def play_moves(moves: object, game: Match) -> None:
    """Play the moves, and stop at the first illegal one."""
    with suppress(DataError):
        _play(Field(moves), game)


def _worked_out(field: Field, figures: Figures) -> Any:
    """The same data, with each formula that starts with "=" replaced by its value."""
    if isinstance(field.value, Mapping):
        return {key.value: _worked_out(item, figures) for key, item in field.entries()}
    if isinstance(field.value, list | tuple):
        return [_worked_out(item, figures) for item in field.items()]
    if isinstance(field.value, str) and field.value.lstrip().startswith("="):
        with blaming(field):
            return figures.number(field.value.lstrip()[1:])
    return field.value


def _read_scenario(field: Field, board: Board, rename: Rename) -> Match:
    given = {
        plain_word(key.text(40)): _worked_out(value, Figures(board))
        for key, value in field.entries()
    }
    if "board" in given:
        field.child("board").fail(Message("The board is chosen for the whole lesson, at the top."))
    game = read_scenario(Field({"players": PLAYERS} | given, field.key), lambda _: board, Match)
    for player in game.state.players:
        player.name = rename(player.name)
    return game


def _play(field: Field, game: Match) -> tuple[tuple[Action, ...], int | None]:
    moves, paid = [], None
    for item in field.otherwise([]).items(0, MAX_MOVES):
        written = (
            item.value
            if isinstance(item.value, str)
            else _worked_out(item, Figures(game.board, game.state))
        )
        moves.append(read_named_action(Field(written, item.key), game.state, LEARNER))
        try:
            events = game.apply(moves[-1])
        except IllegalAction as error:
            item.fail(error.reason)
        paid = next(
            (event.amount for event in reversed(events) if isinstance(event, Payment)), paid
        )
    return tuple(moves), paid
