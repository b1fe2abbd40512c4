"""A review: a replay, with everyone's chances, luck and worst decisions."""

from collections.abc import Iterator
from functools import partial

from bokeh.events import Tap

from monopoly_panel.coach.mistakes import Mistake
from monopoly_panel.coach.review import Review
from monopoly_panel.drawing.palette import SEAT_CSS
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.assets import FOLDER
from monopoly_panel.ui.charts import MARKER_SIGNS, ChancesChart, chart_pane
from monopoly_panel.ui.components.choices import Choice, Choices, Row
from monopoly_panel.ui.components.fragment import Fragment
from monopoly_panel.ui.components.widgets import box, html
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.hosts.host import hand_over
from monopoly_panel.ui.route import Route, Search
from monopoly_panel.ui.table.commands.replay import ReplayCommands
from monopoly_panel.ui.visit import Visit

MISTAKES_EACH = 3
_STYLE = (FOLDER / "table" / "review.css").read_text("utf-8")


class ReviewCommands(ReplayCommands):
    def __init__(
        self,
        say: Language,
        table: ReplayTable,
        review: Review,
        visit: Visit,
        back: Route | Search | None,
    ) -> None:
        super().__init__(say, table, visit, back)
        self._found = review
        self._worst = [
            it
            for at, it in enumerate(review.mistakes)
            if sum(worse.seat == it.seat for worse in review.mistakes[:at]) < MISTAKES_EACH
        ]
        self._worst.sort(key=lambda it: table.is_bot(it.seat))
        self._chart = ChancesChart(say, review, self._worst)
        self._chart.figure.on_event(Tap, self._hear_tap)
        self._chances, self._mistakes = Fragment(style=_STYLE), Choices()
        title = html(markup.text(say("Winning chances"), tag="h3"))
        heading = html(markup.text(say("Worst decisions"), tag="h3"))
        notes = html(markup.text(" ".join(self._notes()), "muted"))
        self.later_cards = [
            box("panel tight", title, chart_pane(self._chart.figure), self._chances),
            box("panel tight", heading, self._mistakes, notes),
            *self.cards,
            *self.later_cards,
        ]
        self.cards = []

    def _hear_tap(self, tap: Tap) -> None:
        if self.host and tap.x is not None:
            hand_over(
                partial(self.table.go_to, self._chart.move_near(tap.x)),
                self.host.document,
            )

    def _notes(self) -> Iterator[str]:
        if erring := {it.seat for it in self._worst}:
            yield self.say("The points are of winning chance, compared with the better move.")
        if names := [it.name for at, it in enumerate(self.table.seats) if at not in erring]:
            yield self.say("No clear mistake: {players}.", players=names)

    def _points(self, chance: float) -> str:
        points = round(100 * chance)
        sign = "+" if points > 0 else "\N{MINUS SIGN}" if points else ""
        return sign + self.say.number(abs(points))

    def _verdict(self) -> str:
        """The favourite's change of chance, in its two parts."""
        first, last, luck = self._found.chances[0], self._found.chances[-1], self._found.luck
        seat = last.index(max(last))
        change = round(last[seat], 2) - round(first[seat], 2)
        return self.say(
            "{player} went from {first} to {last}: {luck} points by dice and cards, and {rest} by"
            " everyone's decisions.",
            player=self.table.seats[seat].name,
            first=self.say.percent(round(first[seat], 2)),
            last=self.say.percent(round(last[seat], 2)),
            luck=self._points(luck[seat]),
            rest=self._points(change - round(luck[seat], 2)),
        )

    @follows("table.move")
    def _draw_chances(self) -> None:
        move, found = self.table.move, self._found
        self._chart.mark(move)
        rows = zip(
            self.table.seats,
            MARKER_SIGNS,
            found.chances[move],
            map(self._points, found.luck),
            strict=False,
        )
        self._chances.put(
            markup=markup.render("chances", self.say, rows=rows, verdict=self._verdict())
        )
        self._mistakes.offer(choice for it in self._worst for choice in self._choices(it))

    def _choices(self, mistake: Mistake) -> Iterator[Choice]:
        say, key, is_shown = self.say, str(mistake.move), mistake.move == self.table.move
        title = say(
            "{player}, round {round}: {loss} points",
            player=self.table.seats[mistake.seat].name,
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
            again, why_not = partial(self._play_on, mistake.seat), self.table.why_not_play_on()
            yield Choice(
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
        else:
            label, show = say("Show"), partial(self.table.go_to, mistake.move)
            yield Choice(label, show, key=key, full_name=f"{label}: {title}", row=row)
