"""Reads a lesson file. docs/lessons.md gives the format."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from monopoly_panel.engine.actions import VERBS, Action
from monopoly_panel.engine.board import SIZE, Board
from monopoly_panel.engine.events import Payment
from monopoly_panel.engine.match import Match
from monopoly_panel.errors import DataError, IllegalAction, reported_as
from monopoly_panel.fields import Field, plain_word
from monopoly_panel.formats import files
from monopoly_panel.formats.boards import BoardLike, board_in, load_board
from monopoly_panel.formats.scenario import read_action, read_scenario
from monopoly_panel.lessons.figures import Figures
from monopoly_panel.lessons.lesson import COURSE, LEARNER, Lesson, Step
from monopoly_panel.messages import Message

LESSON_VERSION = 1
MAX_STEPS, MAX_MOVES, TEXT_LENGTH = 200, 100, 2000
PLAYERS = ("Asha", "Rafi")
_TEXTS = ("text", "after", "question", "right")
_STEP_KEYS = (*_TEXTS, "scenario", "moves", "spotlight", "instead", "wrong")
_MOVE = re.compile(r"(?:(?P<seat>\d+)\s*:)?\s*(?P<do>[^\d:]*?)\s*(?P<number>\d[\d,]*)?")


class LessonError(DataError):
    """A lesson cannot be played. It names the step and the cause."""


def load_lesson(
    source: int | files.PathLike, board: BoardLike | None = None, rename: Callable[[str], str] = str
) -> Lesson:
    """Lesson 1 to 9 of the course, or a file. `rename` can translate the players' names."""
    if isinstance(source, int):
        with reported_as(LessonError):
            source = COURSE[Field(source, "lesson").whole(1, len(COURSE)) - 1]
    chosen = None if board is None else load_board(board)
    with reported_as(LessonError, str(source)):
        document = Field(files.parse(files.read_text(source, files.MEGABYTE)))
        document.check_version(LESSON_VERSION)
        keys = document.record(("version", "title", "board", "steps"))
        chosen = chosen or board_in(keys["board"], Path(source).parent)
        steps, game = [], _read_scenario(Field({}), chosen, rename)
        for number, item in enumerate(keys["steps"].items(1, MAX_STEPS), start=1):
            step, game = _read_step(Field(item.value, f"step {number}"), game, chosen, rename)
            steps.append(step)
        return Lesson(keys["title"].text(80), chosen, tuple(steps))


def _read_step(
    field: Field, game: Match, board: Board, rename: Callable[[str], str]
) -> tuple[Step, Match]:
    """The step, and the game as it leaves it."""
    keys = field.record(_STEP_KEYS)
    if keys["scenario"].given:
        game = _read_scenario(keys["scenario"], board, rename)
    start, game = game.state.copy(), game.copy()
    moves, paid = _play(keys["moves"], game)
    before, afterwards = Figures(board, start, paid), Figures(board, game.state, paid)

    keys["text"].text(TEXT_LENGTH)
    texts = {name: _text(keys[name], afterwards if name == "after" else before) for name in _TEXTS}
    pairs = [item.items(2, 2) for item in keys["wrong"].otherwise([]).items(0, 6)]
    wrong = {_text(answer, before): _text(why, before) for answer, why in pairs}
    if len({bool(texts["question"]), bool(texts["right"]), bool(wrong)}) > 1:
        field.fail(Message('A question needs all of "question", "right" and "wrong".'))
    instead = {
        verb.choice(VERBS): _text(why, before)
        for verb, why in keys["instead"].otherwise({}).entries()
    }
    spotlight = tuple(
        it.whole(0, SIZE - 1) for it in keys["spotlight"].otherwise([]).items(0, SIZE)
    )
    return Step(
        start, moves, before, afterwards, spotlight=spotlight, instead=instead, wrong=wrong, **texts
    ), game


def _text(field: Field, figures: Figures) -> str:
    text = field.otherwise("").text(TEXT_LENGTH, may_be_empty=True)
    try:
        figures.fill(text)
    except DataError as error:
        field.fail(error.reason)
    return text


def _worked_out(field: Field, figures: Figures) -> Any:
    """The same data, with a number for each text that starts with "="."""
    if isinstance(field.value, Mapping):
        return {key.value: _worked_out(item, figures) for key, item in field.entries()}
    if isinstance(field.value, list):
        return [_worked_out(item, figures) for item in field.items()]
    if isinstance(field.value, str) and field.value.lstrip().startswith("="):
        try:
            return figures.number(field.value.lstrip()[1:])
        except DataError as error:
            field.fail(error.reason)
    return field.value


def _read_scenario(field: Field, board: Board, rename: Callable[[str], str]) -> Match:
    given = {
        plain_word(key.text(40)): _worked_out(it, Figures(board)) for key, it in field.entries()
    }
    if "board" in given:
        field.child("board").fail(Message("The board is chosen for the whole lesson, at the top."))
    game = read_scenario(Field({"players": PLAYERS} | given, field.key), lambda _: board, Match)
    for player in game.players:
        player.name = rename(player.name)
    return game


def _play(field: Field, game: Match) -> tuple[tuple[Action, ...], int]:
    moves, paid = [], 0
    for item in field.otherwise([]).items(0, MAX_MOVES):
        moves.append(read_action(Field(_move_data(item, game), item.key)))
        try:
            events = game.apply(moves[-1])
        except IllegalAction as error:
            item.fail(error.reason)
        paid = next((it.amount for it in reversed(events) if isinstance(it, Payment)), paid)
    return tuple(moves), paid


def _move_data(field: Field, game: Match) -> object:
    """From an action's table, or from its short form: "roll", "build 39" or "1: bid 100"."""
    if not isinstance(field.value, str):
        return _worked_out(field, Figures(game.board, game.state))
    if not (found := _MOVE.fullmatch(field.text(60))):
        field.fail(Message('Write a move as "roll", "build 39" or "1: bid 100".'))
    detail = "step" if plain_word(found["do"]) == "bid" else "position"
    return {"seat": found["seat"] or LEARNER, "do": found["do"], detail: found["number"]}
