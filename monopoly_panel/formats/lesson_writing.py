"""Builds a lesson file's data from positions and moves."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomli_w

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import DECKS, Board
from monopoly_panel.engine.events import CardDrawn
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.snapshot import asset_rows, player_rows
from monopoly_panel.engine.state import State
from monopoly_panel.errors import DataError
from monopoly_panel.fields import plain_word
from monopoly_panel.formats.boards import board_entry
from monopoly_panel.formats.lessons import LESSON_VERSION, start_of
from monopoly_panel.lessons.lesson import LEARNER

Json = dict[str, Any]
# A lesson has no clocks, and its position is given.
_NO_RULES = ("turn_timer", "undo", "round_limit", "time_limit", "quick_start", "starting_money")
_STEP_ORDER = (
    "text",
    "spotlight",
    "moves",
    "question",
    "right",
    "answer",
    "asks",
    "tolerance",
    "wrong",
)


def new_lesson(title: str, board: Board, step: Json | None = None) -> Json:
    steps = [step or {"text": ""}]
    return {"version": LESSON_VERSION, "title": title, "board": board_entry(board), "steps": steps}


def plain_lesson(data: Json) -> Json:
    """Normalise the spelling of every key in a valid lesson's data."""

    def plain(table: Json) -> Json:
        return {plain_word(key): value for key, value in table.items() if value is not None}

    def step(given: Json) -> Json:
        given = plain(given)
        tables = {key: plain(given[key]) for key in ("scenario", "instead") if key in given}
        hints = given.get("hint", [])
        return given | tables | {"hint": hints if isinstance(hints, list) else [hints]}

    lesson = plain(data)
    return tidied(lesson | {"steps": [*map(step, lesson["steps"])]})


def tidied(data: Json) -> Json:
    """The data without the form fields that were left empty."""

    def filled(table: Mapping[str, Any], kept: tuple[str, ...]) -> Json:
        return {key: value for key, value in table.items() if key in kept or _is_filled(value)}

    def step(given: Json) -> Json:
        lists = {key: [*filter(_is_filled, given.get(key, ()))] for key in ("wrong", "hint")}
        instead = filled(given.get("instead", {}), ())
        whole = dict.fromkeys(_STEP_ORDER, "") | given | lists | {"instead": instead}
        return filled(whole, ("text", "scenario"))

    steps = [*map(step, data.get("steps", ()))]
    return filled(data, ("title",)) | {"version": LESSON_VERSION, "steps": steps}


def _is_filled(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_is_filled, value))
    return bool(value.strip()) if isinstance(value, str) else value != {}


def lesson_toml(data: Json) -> bytes:
    return tomli_w.dumps(_without_nones(tidied(data))).encode(errors="replace")


def _without_nones(data: Any) -> Any:
    """Remove nulls, which an uploaded JSON lesson may have and TOML cannot express."""
    if isinstance(data, dict):
        return {key: _without_nones(value) for key, value in data.items() if value is not None}
    return [*map(_without_nones, data)] if isinstance(data, list) else data


def written_move(action: Action) -> str | Json:
    """A move as a lesson file writes it, in the short form if it has one."""
    data = action.to_dict()
    if data.keys() - {"seat", "do", "position", "step"}:
        return data
    seat = "" if action.seat == LEARNER else f"{action.seat}: "
    return f"{seat}{action.do} {data.get('position', data.get('step', ''))}".strip()


def scenario_of(state: State) -> Json:
    """A scenario for the start of a turn: the assets, cash and rules, without defaults."""
    usual, rules = Settings().to_dict(), state.settings.to_dict()

    def brief(row: Json, kept: str) -> Json:
        return {key: value for key, value in row.items() if value or key == kept}

    scenario = {
        "players": [brief(row, "cash") for row in player_rows(state)],
        "assets": {at: brief(row, "owner") for at, row in asset_rows(state).items()},
        "turn": state.turn,
        "settings": {
            key: value
            for key, value in rules.items()
            if value != usual[key] and key not in _NO_RULES
        },
    }
    return brief(scenario, "players")


def scenario_at(turn_start: State, actions: list[Action]) -> Json:
    """A scenario for a point within a turn. Whoever decides next becomes the learner."""
    game = Match.from_state(turn_start.copy())
    events = [event for action in actions for event in game.apply(action)]
    before, now, board = turn_start.luck.copy(), game.state.luck, turn_start.board
    luck: Json = {"dice": [], "openings": []}
    while (before.rolls, before.fixed_dice) != (now.rolls, now.fixed_dice):
        luck["dice"].append([*before.roll()])
    while (before.auctions, before.fixed_openings) != (now.auctions, now.fixed_openings):
        luck["openings"].append(before.opening())
    cards, drawn = (
        board.to_dict(stories=True),
        [event for event in events if isinstance(event, CardDrawn)],
    )
    luck |= {
        deck: [cards[deck][card.index] for card in drawn if card.deck == deck] for deck in DECKS
    }
    first = game.state.waiting_on or 0
    moves = [_turned(action, first, len(game.players)).to_dict() for action in actions]
    scenario = _seated_from(first, scenario_of(turn_start))
    scenario |= {key: value for key, value in (luck | {"actions": moves}).items() if value}
    plain = _seated_from(first, scenario_of(game.state))
    # A scenario has no jackpot, so a turn that won it cannot be played again.
    with suppress(DataError):
        if scenario_of(start_of([{"scenario": scenario}], 0, board).state) == plain:
            return scenario
    return plain


def _turned(action: Action, first: int, seats: int) -> Action:
    data = action.to_dict()
    return Action.from_dict(
        data | {key: (data[key] - first) % seats for key in ("seat", "to") if key in data}
    )


def _seated_from(first: int, scenario: Json) -> Json:
    players, turned = scenario["players"], dict(scenario)
    turned["players"] = players[first:] + players[:first]
    turned["turn"] = (scenario.get("turn", 0) - first) % len(players)
    turned["assets"] = {
        at: row | {"owner": (row["owner"] - first) % len(players)}
        for at, row in scenario.get("assets", {}).items()
    }
    return {key: value for key, value in turned.items() if value}
