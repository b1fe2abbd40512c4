"""The end of a game."""

from collections.abc import Callable, Sequence

from panel.viewable import Viewable

from monopoly_panel.analysis.story import story_of
from monopoly_panel.text.log import log_line
from monopoly_panel.ui.charts import chart_pane, worth_chart
from monopoly_panel.ui.dialogs.desk import Desk
from monopoly_panel.ui.markup import render
from monopoly_panel.ui.parts.choices import Choice
from monopoly_panel.ui.parts.dialog import Sheet
from monopoly_panel.ui.parts.widgets import box, html


class WinnerDialog:
    def __init__(self, next_steps: Callable[[], Sequence[Choice]]) -> None:
        self._next_steps = next_steps
        self._story: tuple[str, Viewable] | None = None

    def __call__(self, desk: Desk) -> Sheet | None:
        say, state, table = desk.say, desk.state, desk.table
        if state.winner is None:
            return None
        if self._story is None or self._story[0] != table.stamp:
            self._story = table.stamp, _looking_back(desk)
        worth = state.board.money(table.game.net_worth(state.winner))
        lead = say(
            "After {count} rounds, with a fortune of {worth}.", count=state.round, worth=worth
        )
        body = render(
            "winner", say, seat=state.winner, token=table.seats[state.winner].token, lead=lead
        )
        title = say("{player} wins!", player=state.players[state.winner].name)
        return desk.closable(title, body, *self._next_steps(), form=self._story[1], careful=True)


def _looking_back(desk: Desk) -> Viewable:
    say, state, story = desk.say, desk.state, story_of(desk.table.game)
    if not story.turns:
        return box("")
    points = [(round_, log_line(say, state, event)) for round_, event in story.turning_points]
    chart = chart_pane(worth_chart(say, story, [player.name for player in state.players]))
    return box(
        "", chart, html(render("story", say, points=points, awards=[*map(say, story.awards)]))
    )
