"""The end of a game."""

from collections.abc import Callable, Sequence
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from panel.viewable import Viewable

from monopoly_panel.background import in_turn
from monopoly_panel.coach.standings import standings
from monopoly_panel.coach.story import story_of
from monopoly_panel.drawing.replay import game_html
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.charts import chart_pane, worth_chart
from monopoly_panel.ui.components import Choice, Choices, Sheet
from monopoly_panel.ui.components.widgets import FileDownload, box, html
from monopoly_panel.ui.markup import progress, render
from monopoly_panel.ui.table.dialogs.context import DialogContext

LONG_GAME = 3000  # moves
HUGE_GAME = 50_000  # moves. Its replay is zipped, as sending megabytes would hold up the server.
REPLAY_FILE = "monopoly-replay.html"


class WinnerDialog:
    def __init__(self, next_steps: Callable[[], Sequence[Choice]]) -> None:
        self._next_steps = next_steps
        self._story: tuple[str, Viewable, list[tuple[int, str]]] | None = None

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, state, model = context.say, context.state, context.model
        if state.winner is None:
            return None
        if self._story is None or self._story[0] != model.stamp:
            order = standings(model.game)
            self._story = model.stamp, _Story(context, order).layout, _results(context, order)
        worth = state.board.money(model.game.net_worth(state.winner))
        lead = say(
            "After {count} rounds, with a fortune of {worth}.", count=state.round, worth=worth
        )
        if state.round == 1:
            lead = say("In the first round, with a fortune of {worth}.", worth=worth)
        body = render(
            "winner", say, rows=self._story[2], seats=model.seats, lead=lead, undos=_undos(context)
        )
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


class _Story:
    """The whole game is played again for it, so it comes after the dialog."""

    def __init__(self, context: DialogContext, order: list[int]) -> None:
        self._context, self._say, self._order = context, context.say, order
        self._game, self._seats = context.model.game.copy(), context.model.seats
        self._waiting, self._tenths = html(), -1
        self.layout = box("", self._waiting)
        self._show_progress(0)
        context.page.compute(self._recall, self._show)

    def _recall(self) -> tuple[object, str] | None:
        say, state = self._say, self._game.state
        story = story_of(self._game, self._hear_progress)
        if not story.rounds:
            return None
        points = [(round_, log_line(say, state, event)) for round_, event in story.turning_points]
        recap = render("story", say, points=points, awards=[*map(say, story.awards)])
        return worth_chart(
            say, story, {seat: state.players[seat].name for seat in self._order}
        ), recap

    def _hear_progress(self, share: float) -> None:
        if len(self._game.history) > LONG_GAME and (tenths := int(10 * share)) > self._tenths:
            self._tenths = tenths
            self._context.page.run(partial(self._show_progress, tenths))

    def _show_progress(self, tenths: int) -> None:
        self._waiting.object = progress(self._say, self._say("Results"), tenths, 10)

    def _show(self, story: tuple[object, str] | None) -> None:
        if story:
            self.layout.objects = [chart_pane(story[0]), html(story[1]), self._download_button()]
        else:
            self.layout.objects = []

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
