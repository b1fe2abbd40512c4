"""Long work on the way to a screen."""

from collections.abc import Callable
from functools import partial

from monopoly_panel.errors import RefusalError
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.route import Route, Search

PROGRESS_STEP = 0.05


class _AbandonedError(Exception):
    """The visitor has gone elsewhere."""


class Searches:
    """A visitor has one at a time, and the screen that they are on stays alive meanwhile."""

    def __init__(
        self,
        host: Host,
        show_progress: Callable[[float | None], None],
        arrive: Callable[[Route], None],
        refuse: Callable[[RefusalError], None],
    ) -> None:
        self._host, self._show_progress = host, show_progress
        self._arrive, self._refuse = arrive, refuse
        self._current: Search | None = None

    @property
    def is_under_way(self) -> bool:
        return self._current is not None

    def start(self, search: Search) -> None:
        self._current = search
        self._show_progress(0)
        self._host.call(partial(self._run, search))

    def abandon(self) -> None:
        self._current = None
        self._show_progress(None)

    async def _run(self, search: Search) -> None:
        shown = 0.0

        def if_wanted(work: Callable[[], object]) -> None:
            self._host.run(lambda: self._current is search and work())

        def progress(share: float) -> None:
            nonlocal shown
            if self._current is not search:
                raise _AbandonedError
            if abs(share - shown) >= PROGRESS_STEP:
                if_wanted(partial(self._show_progress, shown := share))

        try:
            route = await search(progress)
            self._host.run_in_turn(lambda: self._current is search and self._arrive(route))
        except RefusalError as error:
            if_wanted(partial(self._refuse, error))
        except _AbandonedError:
            pass
        finally:
            if_wanted(self.abandon)
