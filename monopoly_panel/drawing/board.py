"""A game as one still SVG, which needs no widgets and reads well on a code host."""

import textwrap
from collections.abc import Iterator
from html import escape

from monopoly_panel.drawing.looks import look_of
from monopoly_panel.drawing.palette import SEAT_COLOURS, grid_cell
from monopoly_panel.engine.board import HOTEL, Space
from monopoly_panel.engine.state import State
from monopoly_panel.text.language import Language, language
from monopoly_panel.text.status import status_line

CELL, BAND = 64, 12
INK, PAPER, GREEN = "#22302a", "#fbf4e2", "#0b5d44"


def board_svg(state: State, say: Language | None = None) -> str:
    say, side = say or language(), 11 * CELL
    spaces = (part for space in state.board.spaces for part in _space(say, state, space))
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="{side}"'
            f' style="max-width:100%" font-family="sans-serif" text-anchor="middle" role="img">',
            f"<title>{escape(say.known(state.board.name))}</title>",
            f'<image x="{CELL}" y="{CELL}" width="{9 * CELL}" height="{9 * CELL}"'
            f' href="{escape(look_of(state.board).centrepiece)}"/>',
            *spaces,
            *_middle(say, state),
            "</svg>",
        ]
    )


def _text(x: float, y: float, words: str, size: int, fill: str = INK, extra: str = "") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" {extra}>{escape(words)}</text>'


def _token(x: float, y: float, seat: int) -> str:
    disc = f'<circle cx="{x}" cy="{y}" r="8" fill="{SEAT_COLOURS[seat]}" stroke="#fff"/>'
    return disc + _text(x, y + 3.5, str(seat + 1), 10, "#fff")


def _space(say: Language, state: State, space: Space) -> Iterator[str]:
    column, row = grid_cell(space.position)
    mortgaged, owner = space.position in state.mortgaged, state.owners[space.position]
    yield f'<g transform="translate({column * CELL} {row * CELL})">'
    look = look_of(state.board)
    paper = "#d5d0c4" if mortgaged else look.board["paper"]
    yield f'<rect width="{CELL}" height="{CELL}" fill="{paper}" stroke="{INK}" stroke-width=".6"/>'
    if space.colour:
        yield f'<rect width="{CELL}" height="{BAND}" fill="{look.groups[space.colour]}"/>'
    level = state.buildings[space.position]
    for at, width in [(20, 24)] if level == HOTEL else [(7 + 13 * n, 10) for n in range(level)]:
        fill = "#b3122b" if level == HOTEL else GREEN
        yield f'<rect x="{at}" y="2" width="{width}" height="8" fill="{fill}" stroke="#fff"/>'
    for line, words in enumerate(textwrap.wrap(say.value(space), 13, max_lines=3, placeholder="…")):
        yield _text(CELL / 2, 23 + 9 * line, words, 9)
    if owner is not None:
        fill = SEAT_COLOURS[owner]
        yield f'<rect y="{CELL - BAND}" width="{CELL}" height="{BAND}" fill="{fill}"/>'
        label = say("Mortgaged") if mortgaged else state.players[owner].name[:11]
        yield _text(CELL / 2, CELL - 3, label, 9, "#fff")
    elif amount := space.price or space.tax:
        yield _text(CELL / 2, CELL - 3, say.value(state.board.money(amount)), 9)
    here = [seat for seat in state.seats_from(0) if state.players[seat].position == space.position]
    for place, seat in enumerate(here):
        yield _token(CELL * (place + 1) / (len(here) + 1), 44, seat)
    yield "</g>"


def _middle(say: Language, state: State) -> Iterator[str]:
    centre, colours = 5.5 * CELL, look_of(state.board).board
    top, plate = 585 - 26 * len(state.players), colours["plate"]
    for y, height in ((100, 52), (top - 22, 627 - top)):
        yield f'<rect x="132" y="{y}" width="440" height="{height}" rx="12" fill="{plate}"/>'
    title = textwrap.shorten(say.known(state.board.name), 30, placeholder="…")
    yield _text(centre, 135, title, 24, colours["title"], 'font-weight="bold"')
    yield _text(centre, top, status_line(say, state), 13, PAPER)
    for player in state.players:
        y = top + 30 + 26 * player.seat
        cash = say("Bankrupt") if player.bankrupt else say.value(state.board.money(player.cash))
        name = (
            say("{player} ({in_jail})", player=player.name, **state.board.names)
            if player.in_jail
            else player.name
        )
        yield _token(160, y - 6, player.seat)
        yield _text(180, y, name, 17, PAPER, 'text-anchor="start"')
        yield _text(550, y, cash, 17, PAPER, 'text-anchor="end"')
