"""The end of a game."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from panel.viewable import Viewable

from monopoly_panel.background import in_turn
from monopoly_panel.coach.standings import standings
from monopoly_panel.coach.story import story_of
from monopoly_panel.drawing.replay import game_html
from monopoly_panel.drawing.result import result_svg
from monopoly_panel.engine.luck import ALL_ROLLS
from monopoly_panel.odds.dice import TOTAL_COUNTS
from monopoly_panel.text.language import Language
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.charts import chart_pane, worth_chart
from monopoly_panel.ui.components import Choice, Choices, Sheet
from monopoly_panel.ui.components.sharing import SharePicture
from monopoly_panel.ui.components.widgets import FileDownload, box, html, html_if_any
from monopoly_panel.ui.markup import progress, render
from monopoly_panel.ui.table.dialogs.context import DialogContext

LONG_GAME = 3000  # moves
HUGE_GAME = 50_000  # moves. Its replay is zipped, as sending megabytes would hold up the server.
REPLAY_FILE = "monopoly-replay.html"


class WinnerDialog:
    def __init__(self, next_steps: Callable[[], Sequence[Choice]]) -> None:
        self._next_steps = next_steps
        self._story: tuple[str, Viewable] | None = None

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, state, model = context.say, context.state, context.model
        if state.winner is None:
            return None
        if self._story is None or self._story[0] != model.stamp:
            self._story = model.stamp, _Story(context, standings(model.game)).layout
        worth = state.board.money(model.game.net_worth(state.winner))
        lead = say(
            "After {count} rounds, with a fortune of {worth}.", count=state.round, worth=worth
        )
        if state.round == 1:
            lead = say("In the first round, with a fortune of {worth}.", worth=worth)
        winner = {"seat": state.winner, "token": model.seats[state.winner].token}
        body = render("winner", say, lead=lead, undos=_undos(context), **winner)
        title = say("{player} wins!", player=state.players[state.winner].name)
        return context.closable(title, body, *self._next_steps(), form=self._story[1], careful=True)


def _results(context: DialogContext, order: list[int]) -> list[tuple[int, str]]:
    game, out = context.model.game, context.say("Bankrupt")
    return [
        (seat, out if game.players[seat].bankrupt else context.money(game.net_worth(seat)))
        for seat in order
    ]


def _undos(context: DialogContext) -> str:
    if (count := context.driver.undos) is None:
        return ""
    if not context.state.settings.undo:
        return context.say("Undo was off.")
    return context.say("Undos: {count}", count=count)


def _dice(
    say: Language, seat: int, name: str, rolls: Counter[tuple[int, int]]
) -> dict[str, object]:
    """One player's totals, as percentages of the tallest bar, beside those of fair dice."""
    count, totals = rolls.total(), Counter(map(sum, rolls.elements()))
    fair = {total: count * ways / len(ALL_ROLLS) for total, ways in sorted(TOTAL_COUNTS.items())}
    top = max(*totals.values(), *fair.values()) / 100
    words = say(
        "Rolls: {count}. Average {average} (fair: 7). Doubles {doubles} (fair: {fair}).",
        count=count,
        average=round(sum(totals.elements()) / count, 1),
        doubles=sum(times for (first, second), times in rolls.items() if first == second),
        fair=round(count / 6, 1),
    )
    bars = [(total, round(totals[total] / top), round(fair[total] / top)) for total in fair]
    return {"seat": seat, "name": name, "bars": bars, "words": words}


class _Recalled(NamedTuple):
    awards: str
    chart: object
    recap: str
    picture: str


class _Story:
    """The whole game is played again for it, so it comes after the dialog."""

    def __init__(self, context: DialogContext, order: list[int]) -> None:
        self._context, self._say, self._order = context, context.say, order
        self._game, self._seats = context.model.game.copy(), context.model.seats
        self._waiting, self._tenths = html(), -1
        self._rows = _results(context, order)
        self._standings = html(render("standings", self._say, rows=self._rows, seats=self._seats))
        self.layout = box("", self._standings, self._waiting)
        self._show_progress(0)
        context.page.compute(self._recall, self._show)

    def _recall(self) -> _Recalled | None:
        say, state = self._say, self._game.state
        story = story_of(self._game, self._hear_progress)
        if not story.rounds:
            return None
        points = [(round_, log_line(say, state, event)) for round_, event in story.turning_points]
        names = {seat: state.players[seat].name for seat in self._order}
        dice = [
            _dice(say, seat, names[seat], story.rolls[seat]) for seat in names if story.rolls[seat]
        ]
        return _Recalled(
            render("awards", say, awards=[*map(say, story.awards)]) if story.awards else "",
            worth_chart(say, story, names),
            render("story", say, points=points, dice=dice),
            result_svg(say, state, self._seats, self._rows),
        )

    def _hear_progress(self, share: float) -> None:
        if len(self._game.history) > LONG_GAME and (tenths := int(10 * share)) > self._tenths:
            self._tenths = tenths
            self._context.page.run(partial(self._show_progress, tenths))

    def _show_progress(self, tenths: int) -> None:
        self._waiting.object = progress(self._say, self._say("Results"), tenths, 10)

    def _show(self, story: _Recalled | None) -> None:
        if story is None:
            self.layout.objects = [self._standings]
            return
        self.layout.objects = [
            html_if_any(story.awards),
            self._standings,
            SharePicture(svg=story.picture, label=self._say("Share a picture")),
            chart_pane(story.chart),
            html(story.recap),
            self._download_button(),
        ]

    def _download_button(self) -> Viewable:
        label, visit = self._say("Download the replay"), self._context.visit
        name = REPLAY_FILE + ".zip" * self._is_huge
        if visit is None:

            async def make_file() -> BytesIO:
                return BytesIO(await in_turn(self._replay))

            return FileDownload(label=label, filename=name, callback=make_file)

        def start() -> None:
            waiting = self._say("The file is being made…")
            button.choices = [Choice(label, start, waiting, "noted", note=waiting)]
            self._context.page.compute(self._replay, finish)

        def finish(content: bytes) -> None:
            button.choices = [Choice(label, start)]
            visit.download(name, content)

        button = Choices([Choice(label, start)])
        return button

    @property
    def _is_huge(self) -> bool:
        return len(self._game.history) > HUGE_GAME

    def _replay(self) -> bytes:
        page = game_html(self._game, self._seats, self._say).encode()
        if not self._is_huge:
            return page
        with ZipFile(zipped := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(REPLAY_FILE, page)
        return zipped.getvalue()
