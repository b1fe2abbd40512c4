"""A simulation as two still plots, which need no widgets and stay in a saved notebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from monopoly_panel.drawing.board import GREEN, INK, PAPER
from monopoly_panel.drawing.palette import SEAT_COLOURS

Rate = tuple[str, float, tuple[float, float]]
BINS, LEFT, WIDTH, LINE, TALL = 20, 130, 360, 26, 90


def histogram(lengths: Sequence[int]) -> tuple[int, list[int]]:
    """The width of a bin in turns, and the games in each."""
    step = 5 * (max(lengths) // (5 * BINS) + 1)
    counts = Counter(length // step for length in lengths)
    return step, [counts[at] for at in range(BINS)]


def report_html(headline: str, rates: Sequence[Rate], lengths: Sequence[int]) -> str:
    top = 66 + LINE * len(rates)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {top + TALL + 50}" width="640"'
        f' style="max-width:100%;background:{PAPER}"'
        f' font-family="sans-serif" font-size="13" fill="{INK}">'
        f'<text x="12" y="24" font-weight="bold">{escape(headline)}</text>'
        f"{''.join(_win_rates(rates))}{''.join(_lengths(lengths, top))}</svg>"
    )


def _bar(line: str, colour: str) -> str:
    return f'<path d="{line}" stroke="{colour}" stroke-width="16"/>'


def _win_rates(rates: Sequence[Rate]) -> Iterator[str]:
    yield f'<text x="{LEFT}" y="46">Share of games won, with its 95% interval</text>'
    for at, (name, rate, (low, high)) in enumerate(rates):
        y, start, end = 66 + LINE * at, LEFT + WIDTH * low, LEFT + WIDTH * high
        yield f'<text x="{LEFT - 8}" y="{y + 4}" text-anchor="end">{escape(name)}</text>'
        yield _bar(f"M{LEFT} {y}h{WIDTH * rate:.1f}", SEAT_COLOURS[at])
        yield f'<path d="M{start:.1f} {y - 4}v8m0-4H{end:.1f}m0-4v8" stroke="{INK}" fill="none"/>'
        yield f'<text x="{end + 8:.1f}" y="{y + 4}">{rate:.1%} ({low:.1%} to {high:.1%})</text>'


def _lengths(lengths: Sequence[int], top: int) -> Iterator[str]:
    step, counts = histogram(lengths)
    base, bar = top + TALL + 10, WIDTH / BINS
    yield f'<text x="{LEFT - 8}" y="{base - TALL / 2}" text-anchor="end">Games</text>'
    yield f'<text x="{LEFT - 8}" y="{base - TALL + 8}" text-anchor="end">{max(counts):,}</text>'
    yield f'<text x="{LEFT + WIDTH / 2}" y="{base + 35}" text-anchor="middle">Turns taken</text>'
    for at, count in enumerate(counts):
        height = max(1, TALL * count / max(counts))
        yield _bar(f"M{LEFT + bar * (at + 0.5)} {base}v-{height:.1f}", GREEN)
    for at in range(0, BINS + 1, 5):
        yield f'<text x="{LEFT + bar * at}" y="{base + 18}" text-anchor="middle">{at * step}</text>'
