"""A whole game as one HTML file, which needs no server and no network."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from string import Template

from monopoly_panel.background import giving_way
from monopoly_panel.drawing.assets import theme, web
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.drawing.scene import holdings_of, layout_of, line_of, scene_of
from monopoly_panel.engine.events import Event
from monopoly_panel.engine.match import Match
from monopoly_panel.engine.rules.opening import opening_events
from monopoly_panel.engine.state import State
from monopoly_panel.engine.timeline import replayable
from monopoly_panel.seats import Seat
from monopoly_panel.text.language import Language

_OF_SCENE = ("jailed", "active", "dice", "status", "note")


def game_html(game: Match, seats: Sequence[Seat], say: Language) -> str:
    """It holds what the players saw, and neither the seed nor the order of the decks."""
    game = replayable(game)
    words = {
        "log": say("Log"),
        "players": say("Players"),
        "move": say("Move {number} of {count}", number="#", count=len(game.history)),
        "previous": say("Previous move"),
        "next": say("Next move"),
    }
    plan = {**layout_of(say, game.board, seats), "clickable": ()}
    data = f'{{"plan":{_json(plan)},"words":{_json(words)},{_moves(game, say)}}}'
    return Template(web("replay.html")).substitute(
        language=say.code,
        title=escape(f"{', '.join(seat.name for seat in seats)} · {say.known(game.board.name)}"),
        no_script=escape(say("The game needs JavaScript.")),
        style=theme()
        + f".themed{{{look_of(game.board).page_style}}}"
        + web("board.css", "replay.css"),
        data=data.replace("<", "\\u003c"),
        script=web("elements.js", "draw.js", "board.js", "replay.js"),
    )


def _moves(game: Match, say: Language) -> str:
    """Encode each move as the values that it changed and its log lines, without repeats.

    Moves are encoded one by one, as a single call for a long game would block a server's loop.
    """
    numbers: dict[str, int] = {}

    def number_of(value: object) -> int:
        return numbers.setdefault(_json(value), len(numbers))

    moves, before = [], dict[str, object]()
    for state, events in giving_way(_positions(game)):
        now = _facts(state, say)
        changes = [(key, now.get(key)) for key in before | now if now.get(key) != before.get(key)]
        lines = [number_of(line_of(say, state, event)) for event in events]
        moves.append(_json([[number_of(part) for change in changes for part in change], lines]))
        before = now
    return f'"values":[{",".join(numbers)}],"moves":[{",".join(moves)}]'


def _positions(game: Match) -> Iterator[tuple[State, list[Event]]]:
    yield game.start, opening_events(game.start)
    yield from ((now.state, events) for now, events in game.replay())


def _facts(state: State, say: Language) -> dict[str, object]:
    scene = scene_of(say, state, (), "instant")
    facts: dict[str, object] = {name: scene[name] for name in _OF_SCENE} | holdings_of(say, state)
    for player, position in zip(state.players, scene["positions"], strict=True):
        cash = say("Bankrupt") if player.bankrupt else say.value(state.board.money(player.cash))
        facts |= {f"at{player.seat}": position, f"cash{player.seat}": cash}
    return facts


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
