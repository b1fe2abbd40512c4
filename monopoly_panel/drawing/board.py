"""A game or a board as one still SVG, which needs no widgets and reads well on a code host."""

import textwrap
from collections.abc import Collection, Iterator, Mapping
from html import escape
from typing import Any

from monopoly_panel.drawing.heat import heat_map
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.drawing.palette import SEAT_COLOURS, grid_cell
from monopoly_panel.engine.board import HOTEL, Board, Space
from monopoly_panel.engine.luck import Luck
from monopoly_panel.engine.settings import Settings
from monopoly_panel.engine.state import State
from monopoly_panel.text.language import Language, language
from monopoly_panel.text.status import status_line

CELL, BAND = 64, 12
INK, PAPER, GREEN = "#22302a", "#fbf4e2", "#0b5d44"
HEAT = "#f0532d"  # as in board.css


def board_svg(
    source: State | Board,
    say: Language | None = None,
    values: Mapping[int, float] | None = None,
    highlight: Collection[int] = (),
    lists_players: bool = True,
) -> str:
    """A position, or an empty board. `values` are a heat map's."""
    say, side = say or language(), 11 * CELL
    state = source if isinstance(source, State) else State(source, Settings(), [], Luck(0), {})
    heat = heat_map(say, values or {})
    spaces = (part for space in state.board.spaces for part in _space(say, state, space, heat))
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="{side}"'
            f' style="max-width:100%" font-family="sans-serif" text-anchor="middle" role="img">',
            f"<title>{escape(say.known(state.board.name))}</title>",
            f'<image x="{CELL}" y="{CELL}" width="{9 * CELL}" height="{9 * CELL}"'
            f' href="{escape(look_of(state.board).centrepiece)}"/>',
            *spaces,
            *map(_glow, highlight),
            *_title(say, state.board),
            *(_legend(*heat["legend"]) if heat else ()),
            *(_players(say, state) if state.players and lists_players else ()),
            "</svg>",
        ]
    )


def svg_text(x: float, y: float, words: str, size: int, fill: str = INK, extra: str = "") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" {extra}>{escape(words)}</text>'


def _token(x: float, y: float, seat: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="8" fill="{SEAT_COLOURS[seat]}" stroke="#fff"/>'
    return disc + svg_text(x, y + 3.5, str(seat + 1), 10, "#fff")


def _glow(position: int) -> str:
    x, y = (CELL * at + 2 for at in grid_cell(position))
    size = f'width="{CELL - 4}" height="{CELL - 4}"'
    return f'<rect x="{x}" y="{y}" {size} fill="none" stroke="#ffb400" stroke-width="4"/>'


def _heat(x: int, y: int, width: int, height: int, heat: float) -> str:
    size = f'width="{width}" height="{height}"'
    return f'<rect x="{x}" y="{y}" {size} fill="{HEAT}" opacity="{0.7 * heat:.2f}"/>'


def _legend(low: str, high: str) -> Iterator[str]:
    yield f'<rect x="182" y="160" width="340" height="30" rx="12" fill="{PAPER}"/>'
    yield from (_heat(292 + 12 * step, 168, 12, 14, step / 9) for step in range(10))
    yield svg_text(284, 180, low, 13, INK, 'text-anchor="end"')
    yield svg_text(420, 180, high, 13, INK, 'text-anchor="start"')


def _space(say: Language, state: State, space: Space, heat: Mapping[str, Any]) -> Iterator[str]:
    column, row = grid_cell(space.position)
    mortgaged, owner = space.position in state.mortgaged, state.owners[space.position]
    yield f'<g transform="translate({column * CELL} {row * CELL})">'
    look = look_of(state.board)
    paper = "#d5d0c4" if mortgaged else look.board["paper"]
    yield f'<rect width="{CELL}" height="{CELL}" fill="{paper}" stroke="{INK}" stroke-width=".6"/>'
    if figure := heat.get("labels", {}).get(space.position):
        yield _heat(0, 0, CELL, CELL, heat["heat"][space.position])
    if space.colour:
        yield f'<rect width="{CELL}" height="{BAND}" fill="{look.groups[space.colour]}"/>'
    level = state.buildings[space.position]
    for at, width in [(20, 24)] if level == HOTEL else [(7 + 13 * n, 10) for n in range(level)]:
        fill = "#b3122b" if level == HOTEL else GREEN
        yield f'<rect x="{at}" y="2" width="{width}" height="8" fill="{fill}" stroke="#fff"/>'
    for line, words in enumerate(textwrap.wrap(say.value(space), 13, max_lines=3, placeholder="…")):
        yield svg_text(CELL / 2, 23 + 9 * line, words, 9)
    if owner is not None:
        fill = SEAT_COLOURS[owner]
        yield f'<rect y="{CELL - BAND}" width="{CELL}" height="{BAND}" fill="{fill}"/>'
        label = say("Mortgaged") if mortgaged else state.players[owner].name[:11]
        yield svg_text(CELL / 2, CELL - 3, figure or label, 9, "#fff")
    elif figure:
        yield svg_text(CELL / 2, CELL - 3, figure, 11, INK, 'font-weight="bold"')
    elif amount := space.price or space.tax:
        yield svg_text(CELL / 2, CELL - 3, say.value(state.board.money(amount)), 9)
    here = [seat for seat in state.seats_from(0) if state.players[seat].position == space.position]
    for place, seat in enumerate(here):
        yield _token(CELL * (place + 1) / (len(here) + 1), 44, seat)
    yield "</g>"


def _plate(board: Board, y: int, height: int) -> str:
    plate = look_of(board).board["plate"]
    return f'<rect x="132" y="{y}" width="440" height="{height}" rx="12" fill="{plate}"/>'


def _title(say: Language, board: Board) -> Iterator[str]:
    title = textwrap.shorten(say.known(board.name), 30, placeholder="…")
    yield _plate(board, 100, 52)
    yield svg_text(5.5 * CELL, 135, title, 24, look_of(board).board["title"], 'font-weight="bold"')


def _players(say: Language, state: State) -> Iterator[str]:
    top = 585 - 26 * len(state.players)
    yield _plate(state.board, top - 22, 627 - top)
    yield svg_text(5.5 * CELL, top, status_line(say, state), 13, PAPER)
    for player in state.players:
        y = top + 30 + 26 * player.seat
        cash = say("Bankrupt") if player.bankrupt else say.value(state.board.money(player.cash))
        name = (
            say("{player} ({in_jail})", player=player.name, **state.board.names)
            if player.in_jail
            else player.name
        )
        yield _token(160, y - 6, player.seat)
        yield svg_text(180, y, name, 17, PAPER, 'text-anchor="start"')
        yield svg_text(550, y, cash, 17, PAPER, 'text-anchor="end"')
