"""A review's cards: everyone's chances, luck and worst decisions."""

from collections.abc import Callable, Iterator
from functools import partial

import param
from bokeh.events import Tap
from panel.viewable import Viewable

from monopoly_panel.coach.mistakes import MISTAKES_EACH, Mistake
from monopoly_panel.coach.review import GoodMove, Review, Roll
from monopoly_panel.drawing.palette import SEAT_CSS
from monopoly_panel.models.accuracy import earlier_accuracy
from monopoly_panel.models.drivers.replay import ReplayDriver
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import source
from monopoly_panel.ui.charts import MARKER_SIGNS, ChancesChart, chart_pane
from monopoly_panel.ui.components import Choice, Choices, Fragment, Row
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.table.dialogs.context import DialogContext
from monopoly_panel.ui.table.parts.part import Part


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
        self._earlier = [
            (name, [*map(self.say.percent, figures)])
            for name, figures in earlier_accuracy(context.library, driver, review).items()
        ]
        self._chart_box = box("", min_height=ChancesChart.HEIGHT)
        draw = partial(ChancesChart, self.say, review, self._worst)
        context.page.compute_unless_saved(draw, self._show_chart)

    def later_cards(self) -> list[Viewable]:
        title = html(markup.text(self.say("Winning chances"), tag="h3"))
        chances = Fragment(self._chances, style=source("table/review.css"))
        heading = html(markup.text(self.say("Worst decisions"), tag="h3"))
        notes = html(markup.text(" ".join(self._notes()), "muted"))
        return [
            box("panel tight", title, self._chart_box, chances),
            box("panel tight", heading, Choices(self._mistakes), notes),
            *self._card(self.say("Best decisions"), [*map(self._best, self._review.best_moves)]),
            *self._card(
                self.say("The rolls that mattered"), [*map(self._roll, self._review.rolls)]
            ),
        ]

    def _card(self, title: str, rows: list[Choice]) -> list[Viewable]:
        return [box("panel tight", html(markup.text(title, tag="h3")), Choices(rows))] * bool(rows)

    def _moment(self, seat: int, move: int, title: str, detail: str) -> Choice:
        label, show = self.say("Show"), partial(self._driver.go_to, move)
        row = Row(str(move), title, detail, SEAT_CSS[seat])
        return Choice(label, show, key=str(move), full_name=f"{label}: {title}", row=row)

    def _when(self, seat: int, first: int, last: int = 0) -> str:
        name = self.model.seats[seat].name
        if last > first:
            return self.say(
                "{player}, rounds {first} to {last}", player=name, first=first, last=last
            )
        return self.say("{player}, round {round}", player=name, round=first)

    def _best(self, best: GoodMove) -> Choice:
        gain = self.say("Points above the next best choice: {count}", count=round(100 * best.gain))
        title = self._when(best.seat, best.round)
        return self._moment(best.seat, best.move, title, f"{self.say(best.words)}\n{gain}")

    def _roll(self, roll: Roll) -> Choice:
        say, (first, second) = self.say, roll.dice
        rolled = say("rolled {first} and {second}", first=first, second=second)
        detail = say(
            "It ended on {place}, and changed their chance by {points} points.",
            place=self.model.board.spaces[roll.position],
            points=self._points(roll.luck),
        )
        return self._moment(
            roll.seat, roll.move + 1, f"{self._when(roll.seat, roll.round)}: {rolled}", detail
        )

    def _show_chart(self, chart: ChancesChart) -> None:
        def hear_tap(tap: Tap) -> None:
            if tap.x is not None:
                self.context.page.receive(partial(self._driver.go_to, chart.move_near(tap.x)))

        chart.figure.on_event(Tap, hear_tap)
        chart.mark(self.model.move)
        param.bind(chart.mark, self.model.param.move, watch=True)
        self._chart_box.objects = [chart_pane(chart.figure)]

    def _notes(self) -> Iterator[str]:
        erring = {mistake.seat for mistake in self._worst}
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
        accuracy = ("–" if one is None else self.say.percent(one) for one in self._review.accuracy)
        rows = zip(self.model.seats, MARKER_SIGNS, chances, luck, accuracy, strict=False)
        return markup.render(
            "chances", self.say, rows=rows, verdict=self._verdict(), earlier=self._earlier
        )

    @param.depends("model.move")
    def _mistakes(self) -> list[Choice]:
        return [*map(self._button, self._worst)]

    def _button(self, mistake: Mistake) -> Choice:
        say, key, is_shown = self.say, str(mistake.move), mistake.move == self.model.move
        title = f"{self._when(mistake.seat, *mistake.rounds)}: {say(mistake.kind)}"
        chances = mistake.better_chance, mistake.played_chance
        better, played = (say.percent(chance, int(mistake.loss < 0.02)) for chance in chances)
        figures = say(
            "{better} with the better move, {played} as played.", better=better, played=played
        )
        if (count := len(mistake.moves)) > 1:
            figures = say(
                "It happened {count} times. At its worst: {figures}", count=count, figures=figures
            )
        lines = [
            figures,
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
