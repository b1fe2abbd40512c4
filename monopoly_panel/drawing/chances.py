"""Everyone's chance of winning by round, as a still SVG."""

from collections.abc import Sequence

from monopoly_panel.drawing.board import INK, PAPER, svg_text
from monopoly_panel.drawing.palette import SEAT_COLOURS
from monopoly_panel.text.language import Language

LEFT, TOP, WIDTH, HEIGHT = 50, 34, 370, 170


def chances_svg(
    say: Language, points: Sequence[tuple[float, Sequence[float]]], labels: Sequence[str]
) -> str:
    """A point is a time in rounds, and each seat's chance then. `labels` are the seats'."""
    if not points:
        return ""
    first, last = points[0][0], points[-1][0]
    parts = [
        svg_text(LEFT + WIDTH / 2, 20, say("Chance of winning"), 14),
        svg_text(LEFT + WIDTH / 2, TOP + HEIGHT + 20, say("Round"), 12),
        svg_text(LEFT, TOP + HEIGHT + 20, say.number(int(first)), 12),
        svg_text(LEFT + WIDTH, TOP + HEIGHT + 20, say.number(int(last)), 12),
    ]
    for share in (0, 0.5, 1):
        y = TOP + HEIGHT * (1 - share)
        parts.append(f'<path d="M{LEFT} {y}h{WIDTH}" stroke="{INK}" opacity=".25"/>')
        parts.append(svg_text(LEFT - 22, y + 4, say.percent(share), 12))
    for seat, (label, colour) in enumerate(zip(labels, SEAT_COLOURS, strict=False)):
        line = " ".join(
            f"{LEFT + WIDTH * (time - first) / (last - first or 1):.0f},"
            f"{TOP + HEIGHT * (1 - chances[seat]):.0f}"
            for time, chances in points
        )
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(svg_text(432, TOP + 10 + 20 * seat, label, 13, colour, 'text-anchor="start"'))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 236" width="600"'
        f' style="background:{PAPER}" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )
