"""The screen of a replay."""

from monopoly_panel.models.replay import ReplayTable
from monopoly_panel.ui.follower import follows
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.table.commands.replay import ReplayCommands
from monopoly_panel.ui.table.screen import TableScreen
from monopoly_panel.ui.visit import Visit


class ReplayScreen(TableScreen):
    table: ReplayTable

    def __init__(
        self, visit: Visit, table: ReplayTable, source: dict[str, str], back: Route | None = None
    ) -> None:
        """`source` is what its address calls the game, and `back` leads to that game."""
        super().__init__(visit, ReplayCommands(visit.say, table, visit, back))
        self._source = source

    @follows("table.move")
    def _name_the_move(self) -> None:
        self.publish(address=self._source | {"move": str(self.table.move)})
