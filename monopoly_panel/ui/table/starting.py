"""The way to a new offline game's table."""

from collections.abc import Callable

from monopoly_panel.background import in_background
from monopoly_panel.engine.timeline import Progress
from monopoly_panel.odds.chain import study
from monopoly_panel.offline.autosave import Autosave
from monopoly_panel.offline.game import OfflineGame
from monopoly_panel.ui.route import Route
from monopoly_panel.ui.visit import Visit


async def find_table(
    visit: Visit, start: Callable[[Progress], OfflineGame], progress: Progress
) -> Route:
    """The game may be a long one, so it is made and first saved in the background."""
    library = visit.library

    def prepare() -> OfflineGame:
        offline = start(progress)
        study(offline.game.board)
        if library:
            offline.unsaved = Autosave(offline, library.games).save()
        return offline

    return Route("table", {"offline": await in_background(prepare)})
