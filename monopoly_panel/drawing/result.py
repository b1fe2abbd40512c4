"""A finished game as a picture to share: the winner, the places, and the last position."""

from collections.abc import Sequence

from monopoly_panel.drawing.assets import icon
from monopoly_panel.drawing.board import CELL, GREEN, PAPER, board_svg, svg_text
from monopoly_panel.drawing.palette import SEAT_COLOURS
from monopoly_panel.engine.state import State
from monopoly_panel.seats import Seat
from monopoly_panel.text.language import Language

MARGIN, ROW, GOLD = 24, 42, "#f4b728"


def result_svg(
    say: Language, state: State, seats: Sequence[Seat], rows: Sequence[tuple[int, str]]
) -> str:
    """`rows` are the seats in order of their places, each with its fortune in words."""
    width, top = 11 * CELL + 2 * MARGIN, 140 + ROW * len(rows)
    height, title = top + 11 * CELL + MARGIN, say("{player} wins!", player=seats[rows[0][0]].name)
    parts = [
        f'<rect width="{width}" height="{height}" fill="{GREEN}"/>',
        svg_text(width / 2, 72, title, min(52, 1200 // len(title)), GOLD, 'font-weight="bold"'),
        svg_text(width / 2, 106, say("Bangladeshi Monopoly"), 20, PAPER),
    ]
    for place, (seat, fortune) in enumerate(rows):
        y = 150 + ROW * place
        token = str(icon(seats[seat].token)).replace(
            "<svg ", f'<svg x="128" y="{y - 20}" width="24" height="24" '
        )
        parts += [
            svg_text(96, y, say.number(place + 1), 24, GOLD),
            f'<circle cx="140" cy="{y - 8}" r="17" fill="{SEAT_COLOURS[seat]}" stroke="#fff"/>',
            token,
            svg_text(170, y, seats[seat].name, 24, PAPER, 'text-anchor="start"'),
            svg_text(width - 90, y, fortune, 24, PAPER, 'text-anchor="end"'),
        ]
    board = board_svg(state, say, lists_players=False).replace(
        "<svg ", f'<svg x="{MARGIN}" y="{top}" height="{11 * CELL}" ', 1
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        ' font-family="sans-serif" text-anchor="middle">'
        "<style>.icon{fill:#fff}.line{fill:none;stroke:#fff;stroke-width:1.9}</style>"
        f"{''.join(parts)}{board}</svg>"
    )
