"""A review's cards: everyone's chances, luck and worst decisions."""

from collections.abc import Callable, Iterator
from functools import partial

import param
from bokeh.events import Tap
from panel.viewable import Viewable

from monopoly_panel.coach.mistakes import Mistake
from monopoly_panel.coach.review import Review
from monopoly_panel.drawing.palette import SEAT_CSS
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import source
from monopoly_panel.ui.charts import MARKER_SIGNS, ChancesChart, chart_pane
from monopoly_panel.ui.components import Choice, Choices, Fragment, Row
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part

MISTAKES_EACH = 3


class ReviewCards(Part):
    def __init__(
        self,
        context: DialogContext,
        driver: ReplayDriver,
        review: Review,
        play_on: Callable[[int], None],
    ) -> None:
        """`play_on` starts a game from the move that is shown, with the viewer in that seat."""
        super().__init__(context)
        self._driver, self._review, self._play_on = driver, review, play_on
        self._worst = [
            mistake
            for rank, mistake in enumerate(review.mistakes)
            if sum(worse.seat == mistake.seat for worse in review.mistakes[:rank]) < MISTAKES_EACH
        ]
        self._worst.sort(key=lambda mistake: driver.is_bot(mistake.seat))
        self._chart_box = box("", min_height=ChancesChart.HEIGHT)
        draw = partial(ChancesChart, self.say, review, self._worst)
        context.page.compute_if_served(draw, self._show_chart)

    def later_cards(self) -> list[Viewable]:
        title = html(markup.text(self.say("Winning chances"), tag="h3"))
        chances = Fragment(self._chances, style=source("table/review.css"))
        heading = html(markup.text(self.say("Worst decisions"), tag="h3"))
        notes = html(markup.text(" ".join(self._notes()), "muted"))
        return [
            box("panel tight", title, self._chart_box, chances),
            box("panel tight", heading, Choices(self._mistakes), notes),
        ]

    def _show_chart(self, chart: ChancesChart) -> None:
        def hear_tap(tap: Tap) -> None:
            if tap.x is not None:
                self.context.page.receive(partial(self._driver.go_to, chart.move_near(tap.x)))

        chart.figure.on_event(Tap, hear_tap)
        chart.mark(self.model.move)
        param.bind(chart.mark, self.model.param.move, watch=True)
        self._chart_box.objects = [chart_pane(chart.figure)]

    def _notes(self) -> Iterator[str]:
        if erring := {mistake.seat for mistake in self._worst}:
            yield self.say("The points are of winning chance, compared with the better move.")
        if names := [
            seat.name for index, seat in enumerate(self.model.seats) if index not in erring
        ]:
            yield self.say("No clear mistake: {players}.", players=names)

    def _points(self, chance: float) -> str:
        points = round(100 * chance)
        sign = "+" if points > 0 else "\N{MINUS SIGN}" if points else ""
        return sign + self.say.number(abs(points))

    def _verdict(self) -> str:
        """The favourite's change of chance, in its two parts."""
        first, last, luck = self._review.chances[0], self._review.chances[-1], self._review.luck
        seat = last.index(max(last))
        change = round(last[seat], 2) - round(first[seat], 2)
        return self.say(
            "{player} went from {first} to {last}: {luck} points by dice and cards, and {rest} by"
            " everyone's decisions.",
            player=self.model.seats[seat].name,
            first=self.say.percent(round(first[seat], 2)),
            last=self.say.percent(round(last[seat], 2)),
            luck=self._points(luck[seat]),
            rest=self._points(change - round(luck[seat], 2)),
        )

    @param.depends("model.move")
    def _chances(self) -> str:
        chances, luck = self._review.chances[self.model.move], map(self._points, self._review.luck)
        rows = zip(self.model.seats, MARKER_SIGNS, chances, luck, strict=False)
        return markup.render("chances", self.say, rows=rows, verdict=self._verdict())

    @param.depends("model.move")
    def _mistakes(self) -> list[Choice]:
        return [*map(self._button, self._worst)]

    def _button(self, mistake: Mistake) -> Choice:
        say, key, is_shown = self.say, str(mistake.move), mistake.move == self.model.move
        title = say(
            "{player}, round {round}: {loss} points",
            player=self.model.seats[mistake.seat].name,
            round=mistake.round,
            loss=self._points(-mistake.loss),
        )
        lines = [
            say("Played: {move}", move=mistake.played_words),
            say("Better: {move}", move=mistake.better_words),
            *map(say, mistake.reasons if is_shown else ()),
        ]
        row = Row(key, title, "\n".join(lines), SEAT_CSS[mistake.seat])
        if is_shown:
            again, why_not = partial(self._play_on, mistake.seat), self._driver.why_not_play_on()
            return Choice(
                say("Try again"),
                again,
                say.reason(why_not),
                "primary",
                key,
                "again",
                note=say("from here"),
                full_name=say("Try again from here"),
                row=row,
            )
        label, show = say("Show"), partial(self._driver.go_to, mistake.move)
        return Choice(label, show, key=key, full_name=f"{label}: {title}", row=row)
