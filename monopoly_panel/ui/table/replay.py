"""The screen of a replay, and of a review."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.coach.review import Review
from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.ui.follower import Follower, follows
from monopoly_panel.ui.route import Route, Search
from monopoly_panel.ui.table.commands.replay import ReplayCommands
from monopoly_panel.ui.table.commands.review import ReviewCommands
from monopoly_panel.ui.table.reviewing import find_review
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class ReplayScreen(TableScreen):
    table: ReplayTable

    def __init__(
        self,
        visit: Visit,
        table: ReplayTable,
        source: dict[str, str],
        back: Route | Search | None = None,
        review: Review | None = None,
        companion: Callable[[], Follower] | None = None,
    ) -> None:
        """`source` is what its address calls the game, and `back` leads to that game."""
        if review:
            super().__init__(visit, ReviewCommands(visit.say, table, review, visit, back))
            self.layout.css_classes = [*self.layout.css_classes, "with-card"]
        else:
            here = Route("replay", {"table": table, "source": source, "back": back})
            to_review = partial(visit.go_by, partial(find_review, here))
            super().__init__(visit, ReplayCommands(visit.say, table, visit, back, to_review))
        self._source = source | ({"review": "1"} if review else {})
        if companion:
            self.adopt(companion())

    @follows("table.move")
    def _name_the_move(self) -> None:
        self.publish(address=self._source | {"move": str(self.table.move)})
