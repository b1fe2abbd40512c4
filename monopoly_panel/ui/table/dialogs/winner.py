"""The end of a game."""

import asyncio
import io
from collections.abc import Callable, Sequence

from panel.viewable import Viewable

from monopoly_panel.analysis.story import story_of
from monopoly_panel.drawing.replay import game_html
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.charts import chart_pane, worth_chart
from monopoly_panel.ui.components.choices import Choice
from monopoly_panel.ui.components.dialog import Sheet
from monopoly_panel.ui.components.widgets import box, download, html
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.table.dialogs.context import DialogContext


class WinnerDialog:
    def __init__(self, next_steps: Callable[[], Sequence[Choice]]) -> None:
        self._next_steps = next_steps
        self._story: tuple[str, Viewable] | None = None

    def __call__(self, context: DialogContext) -> Sheet | None:
        say, state, table = context.say, context.state, context.table
        if state.winner is None:
            return None
        if self._story is None or self._story[0] != table.stamp:
            self._story = table.stamp, _looking_back(context)
        worth = state.board.money(table.game.net_worth(state.winner))
        lead = say(
            "After {count} rounds, with a fortune of {worth}.", count=state.round, worth=worth
        )
        if state.round == 1:
            lead = say("In the first round, with a fortune of {worth}.", worth=worth)
        body = render(
            "winner", say, seat=state.winner, token=table.seats[state.winner].token, lead=lead
        )
        title = say("{player} wins!", player=state.players[state.winner].name)
        return context.closable(title, body, *self._next_steps(), form=self._story[1], careful=True)


def _looking_back(context: DialogContext) -> Viewable:
    say, state, story = context.say, context.state, story_of(context.table.game)
    if not story.turns:
        return box("")
    points = [(round_, log_line(say, state, event)) for round_, event in story.turning_points]
    chart = chart_pane(worth_chart(say, story, [player.name for player in state.players]))
    recap = html(render("story", say, points=points, awards=[*map(say, story.awards)]))
    return box("", chart, recap, _keepsake(context))


def _keepsake(context: DialogContext) -> Viewable:
    say, game, seats = context.say, context.table.game.copy(), context.table.seats

    async def content() -> io.BytesIO:
        return io.BytesIO((await asyncio.to_thread(game_html, game, seats, say)).encode())

    return download(say("Download the replay"), "monopoly-replay.html", content)
