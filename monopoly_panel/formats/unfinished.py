"""Reads a board or a lesson that may have mistakes, but only such as could be typed in its forms.

The forms rely on the shape of the data, so any other shape is refused.
"""

from typing import Any

from monopoly_panel.background import giving_way
from monopoly_panel.engine.actions import VERBS
from monopoly_panel.engine.board import COLOURS, DECKS, LOOKS, SIZE
from monopoly_panel.fields import Field
from monopoly_panel.formats import files
from monopoly_panel.formats.board_reader import CARD_ACTIONS, MAX_CARDS
from monopoly_panel.formats.boards import MAX_BOARD_BYTES, board_given
from monopoly_panel.formats.exports import BROKEN
from monopoly_panel.formats.lesson_answers import MAX_WRONG, QUESTION_KEYS
from monopoly_panel.formats.lesson_writing import lesson_toml
from monopoly_panel.formats.lessons import LESSON_VERSION, MAX_LESSON_BYTES, MAX_MOVES, MAX_STEPS
from monopoly_panel.messages import Message, quoted

Json = dict[str, Any]
_STEP_KEYS = ("text", "after", "scenario", "moves", "spotlight", "instead", "hint", *QUESTION_KEYS)


def unfinished_board(field: Field, playable: Json) -> Json:
    """`playable` is its last version without a mistake, which gives the shape."""
    files.check_size(len(files.compact_json(field.value)), MAX_BOARD_BYTES)
    typed: Json = _shaped_like(playable, field)
    return typed


def _shaped_like(model: Any, field: Field, key: str = "") -> Any:
    if key in ("id", "position", "type"):
        return model
    if key == "look":
        return field.otherwise(model).choice(LOOKS)
    if key == "colour":
        return field.choice(COLOURS)
    if key == "group":
        return field.whole(0, SIZE)
    if key in DECKS:
        return [*map(_card, field.items(1, MAX_CARDS))]
    if isinstance(model, dict):
        keys = field.record(model)
        return {name: _shaped_like(model[name], keys[name], name) for name in model}
    if isinstance(model, list | tuple):
        return [*map(_shaped_like, model, field.items(len(model), len(model)))]
    return _typed(field)


def _card(field: Field) -> Json:
    keys = field.record(("action", "value", "times", "text", "story"))
    action, value = keys.pop("action").choice(CARD_ACTIONS), keys.pop("value")
    card: Json = {"action": action}
    if action == "goto":
        card["value"] = value.whole(0, SIZE - 1)
    elif action == "repairs":
        card["value"] = _shaped_like({"house": 0, "hotel": 0}, value)
    elif CARD_ACTIONS[action]:
        card["value"] = _typed(value.otherwise(""))
    return card | {key: _typed(words) for key, words in keys.items() if words.given}


def unfinished_lesson(field: Field) -> Json:
    files.check_size(len(files.compact_json(field.value)), MAX_LESSON_BYTES)
    field.check_version(LESSON_VERSION)
    keys = field.record(("version", "title", "about", "board", "steps"))
    lesson = {"version": LESSON_VERSION, "title": _typed(keys["title"])}
    if keys["about"].given:
        lesson["about"] = _typed(keys["about"])
    if keys["board"].given:
        board_given(keys["board"])
        lesson["board"] = keys["board"].value
    lesson["steps"] = [*map(_step, giving_way(keys["steps"].items(1, MAX_STEPS)))]
    try:
        lesson_toml(lesson)
    except TypeError:  # a null in a list, with which it could not be downloaded
        field.fail(BROKEN)
    return lesson


def _step(field: Field) -> Json:
    keys = field.record(_STEP_KEYS)
    return {"text": ""} | {key: _in_step(key, part) for key, part in keys.items() if part.given}


def _in_step(key: str, field: Field) -> Any:
    """The maker itself reports what is wrong inside a scenario or a move."""
    match key:
        case "scenario":
            given = {name.value: part for name, part in field.entries()}
            # The form shows the first card of each deck that is given.
            empty = [deck for deck in given.keys() & DECKS if not given[deck].otherwise([]).items()]
            return {name: part.value for name, part in given.items() if name not in empty}
        case "moves":
            return [move.value for move in field.items(0, MAX_MOVES)]
        case "spotlight" | "hint":
            return [*map(_typed, field.items())]
        case "instead":
            return {verb.choice(VERBS): _typed(why) for verb, why in field.entries()}
        case "wrong":
            return [[*map(_typed, row.items(2, 2))] for row in field.items(0, MAX_WRONG)]
    return _typed(field)


def _typed(field: Field) -> Any:
    if not isinstance(field.value, str | int | float):
        field.fail(Message("{value} is not text.", value=quoted(field.value)))
    return field.value
