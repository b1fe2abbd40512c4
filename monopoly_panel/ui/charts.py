"""Bokeh charts, on the board's paper so that they read the same in light and dark."""

from collections.abc import Mapping, Sequence
from typing import Any

from bokeh.models.annotations.geometry import Span
from bokeh.models.sources import ColumnDataSource
from bokeh.models.tickers import FixedTicker
from bokeh.plotting import figure

from monopoly_panel.coach.chances import Point
from monopoly_panel.coach.mistakes import Mistake
from monopoly_panel.coach.review import Review
from monopoly_panel.coach.story import Story
from monopoly_panel.drawing.board import INK, PAPER
from monopoly_panel.drawing.looks import look_of
from monopoly_panel.drawing.palette import SEAT_COLOURS
from monopoly_panel.drawing.scene import group_letter
from monopoly_panel.engine.board import HOTEL, Board
from monopoly_panel.engine.colours import COLOUR_NAMES
from monopoly_panel.odds.returns import group_return
from monopoly_panel.text.language import Language
from monopoly_panel.ui.components.widgets import Chart

# So that lines differ without their colour.
MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "hex", "star", "plus")
MARKER_SIGNS = "●■▲◆▼⬢★✚"
MAX_POINTS = 400
_SHARES = (0, 0.25, 0.5, 0.75, 1)
_MARK = ("x", "y", "marker", "color", "size", "line_width")


def paper_figure(x_label: str, y_label: str, height: int = 300, **options: Any) -> Any:
    chart: Any = figure(
        height=height, sizing_mode="stretch_width", tools="", toolbar_location=None, **options
    )
    chart.update(background_fill_color=PAPER, border_fill_color=PAPER, outline_line_color=None)
    chart.xaxis.axis_label, chart.yaxis.axis_label = x_label, y_label
    chart.axis.axis_label_text_font_style, chart.axis.axis_label_text_color = "normal", INK
    return chart


def legend_below(chart: Any, columns: int) -> None:
    chart.legend[0].update(
        ncols=columns,
        background_fill_alpha=0,
        border_line_color=None,
        padding=0,
        spacing=6,
        location="center",
        margin=0,
    )
    chart.add_layout(chart.legend[0], "below")


def _finished(chart: Any) -> Any:
    legend_below(chart, 3)
    return _plain(chart)


def _plain(chart: Any) -> Any:
    # Nothing can be selected or muted, and those looks are a third of the cost of sending it.
    for renderer in chart.renderers:
        renderer.update(nonselection_glyph=None, muted_glyph=None)
    return chart


def _label_ticks(axis: Any, labels: Mapping[Any, str]) -> None:
    """Bokeh would write them in English digits."""
    if isinstance(axis.ticker, FixedTicker):
        axis.ticker.ticks = [*labels]
    else:
        axis.ticker = [*labels]
    axis.major_label_overrides = labels


def chart_pane(chart: Any = None) -> Chart:
    return Chart(object=chart, sizing_mode="stretch_width")


def returns_chart(say: Language, board: Board, stay_in_jail: bool = False) -> Any:
    """Each group's return, by the number of houses on each of its streets."""
    levels = list(range(HOTEL + 1))
    chart = paper_figure(say("Houses on each street"), say("% of cost earned in 100 rolls"), 440)
    chart.xaxis.ticker = levels
    chart.xaxis.major_label_overrides = {level: say.number(level) for level in levels} | {
        HOTEL: say("Hotel")
    }
    for number, group in enumerate(board.groups):
        colour = board.spaces[min(group)].colour
        label = f"{group_letter(say, board, min(group))}: {say(COLOUR_NAMES[colour])}"
        look = {"color": look_of(board).groups[colour], "legend_label": label}
        percents = [100 * share for share in group_return(board, group, stay_in_jail)]
        chart.line(levels, percents, line_width=3, **look)
        chart.scatter(levels, percents, size=10, marker=MARKERS[number % 8], line_color=INK, **look)
    return _finished(chart)


def worth_chart(say: Language, story: Story, names: dict[int, str]) -> Any:
    """`names` is by seat, in the order that the legend is to have."""
    chart = paper_figure(say("Round"), say("Net worth"), 230 + 22 * -(-len(names) // 3))
    chart.y_range.start = 0
    top = max(map(max, story.worth))
    for axis, last in ((chart.xaxis, story.rounds[-1]), (chart.yaxis, top)):
        step = max(1, round(last // 4, 1 - len(str(last // 4))))
        _label_ticks(axis, {tick: say.number(tick) for tick in range(0, last + step, step)})
    for seat, name in names.items():
        worth = [row[seat] for row in story.worth]
        # Bokeh would merge two players of one name.
        look = {"color": SEAT_COLOURS[seat], "legend_label": name + "\N{ZERO WIDTH SPACE}" * seat}
        chart.line(story.rounds, worth, line_width=2.5, **look)
        every = max(1, len(worth) // 8)
        chart.scatter(story.rounds[::every], worth[::every], size=8, marker=MARKERS[seat], **look)
    return _finished(chart)


class ChancesChart:
    """Everyone's chances by move, with a cross at each mistake and a line at the move shown."""

    HEIGHT = 190

    def __init__(self, say: Language, review: Review, mistakes: Sequence[Mistake]) -> None:
        chances, last = review.chances, len(review.chances) - 1
        self._crosses, self._reach = [mistake.move for mistake in mistakes], last / 40
        margin = max(1, last) / 50
        chart = self.figure = paper_figure(
            say("Round"),
            say("Chance of winning"),
            self.HEIGHT,
            x_range=(-margin, last + margin),
            y_range=(-0.03, 1.03),
        )
        rounds = sorted(set(review.rounds))
        ticks = {
            review.rounds.index(tick): say.number(tick) for tick in rounds[:: 1 + len(rounds) // 7]
        }
        _label_ticks(chart.xaxis, ticks)
        _label_ticks(chart.yaxis, {share: say.percent(share) for share in _SHARES})
        chart.xgrid.visible = False
        steps = {*range(0, last, 1 + last // MAX_POINTS), last}
        moves = sorted(steps.union(*((move, move + 1) for move in self._crosses)))
        lines = [
            [round(chances[move][seat], 3) for move in moves] for seat in range(len(chances[0]))
        ]
        marks = [
            (moves[at], line[at], MARKERS[seat], SEAT_COLOURS[seat], 7, 1)
            for seat, line in enumerate(lines)
            for at in range(seat * len(moves) // 40, len(moves), 1 + len(moves) // 5)
        ]
        marks += [
            (error.move, chances[error.move][error.seat], "x", INK, 10, 2) for error in mistakes
        ]
        # Two renderers for everything, as each one holds the loop while it is made and sent.
        colours = [*SEAT_COLOURS[: len(lines)]]
        chart.multi_line([moves] * len(lines), lines, line_width=2, color=colours)
        columns = zip(_MARK, map(list, zip(*marks, strict=True)), strict=True)
        chart.scatter(**dict(columns))
        self._now = Span(location=0, dimension="height", line_color=INK, line_dash="dashed")
        chart.add_layout(self._now)
        _plain(chart)

    def mark(self, move: int) -> None:
        self._now.location = move

    def move_near(self, x: float) -> int:
        """A finger is wider than a move, so a cross draws it in."""
        near = (move for move in self._crosses if abs(move - x) <= self._reach)
        return min(near, key=lambda move: abs(move - x), default=round(x))


class LiveChancesChart:
    """Everyone's chances by round. It changes only its data, so that the page redraws no more."""

    SIGNS = MARKER_SIGNS

    def __init__(self, say: Language, height: int) -> None:
        self._say = say
        chart = self.figure = paper_figure(
            say("Round"), say("Chance of winning"), height, y_range=(-0.04, 1.04)
        )
        _label_ticks(chart.yaxis, {share: say.percent(share) for share in _SHARES})
        self._lines = ColumnDataSource({"xs": [], "ys": [], "color": []})
        self._ends = ColumnDataSource({"x": [], "y": [], "color": [], "marker": []})
        chart.multi_line("xs", "ys", color="color", line_width=2, source=self._lines)
        chart.scatter("x", "y", color="color", marker="marker", size=10, source=self._ends)
        _plain(chart)

    def show(self, points: Sequence[Point]) -> None:
        points = [*points[: -1 : 1 + len(points) // MAX_POINTS], *points[-1:]]
        times = [time for time, _ in points]
        lines = [
            [round(chance, 3) for chance in line]
            for line in zip(*(row for _, row in points), strict=True)
        ]
        colours = [*SEAT_COLOURS[: len(lines)]]
        self._lines.data = {"xs": [times] * len(lines), "ys": lines, "color": colours}
        self._ends.data = {
            "x": times[-1:] * len(lines),
            "y": [line[-1] for line in lines],
            "color": colours,
            "marker": [*MARKERS[: len(lines)]],
        }
        rounds = range(int(times[0]), int(times[-1]) + 1) if times else range(0)
        ticks = {tick: self._say.number(tick) for tick in rounds[:: 1 + len(rounds) // 7]}
        if ticks != self.figure.xaxis.major_label_overrides:
            _label_ticks(self.figure.xaxis, ticks)
