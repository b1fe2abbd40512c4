"""What every screen shares."""

from collections.abc import Callable
from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.board import Board
from monopoly_panel.storage.boards import BUILT_IN, DEFAULT_BOARD, built_in
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.widgets import box, button, html, select
from monopoly_panel.ui.visit import Visit


class Screen(Viewer):
    """Built for one visitor. It watches its models only while that visitor is there to see it."""

    layout: Viewable

    def __init__(self, visit: Visit) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.visit, self.say = visit, visit.say
        self._sources: list[tuple[param.Parameterized, tuple[str, ...]]] = []
        self._watchers: list[Any] = []
        self._is_open = self._refresh_is_due = False

    def __panel__(self) -> Viewable:
        return self.layout

    def follow(self, model: param.Parameterized, *parameters: str) -> None:
        """Have `refresh` called when any of these change."""
        self._sources.append((model, parameters))

    def refresh(self) -> None:
        """Bring the page up to date with the models."""

    @property
    def address(self) -> dict[str, str]:
        """The query that leads back here. `ui/addresses.py` reads it."""
        return {}

    @property
    def stage(self) -> object:
        """A new one is a step that Back can undo, though the screen stays."""
        return None

    @property
    def move_shown(self) -> int | None:
        """The move that the page should be at, by which it knows whether it is behind."""
        return None

    def place(self) -> dict[str, Any]:
        """The arguments that have changed, for building this screen again where it is now."""
        return {}

    def open(self) -> None:
        if not self._is_open:
            self._is_open = True
            self._watchers = [
                model.param.watch(self.request_refresh, list(names))
                for model, names in self._sources
            ]
        self.request_refresh()

    def close(self) -> None:
        self._is_open = False
        while self._watchers:
            watcher = self._watchers.pop()
            watcher.inst.param.unwatch(watcher)

    def request_refresh(self, *_: object) -> None:
        if not self._refresh_is_due:
            self._refresh_is_due = True
            self.visit.host.draw(self._refresh_now)

    def _refresh_now(self) -> None:
        self._refresh_is_due = False
        if self._is_open:
            self.refresh()
            self.visit.on_change()

    def link(self, screen: str, **arguments: Any) -> Callable[[], None]:
        return lambda: self.visit.go(screen, **arguments)

    def heading(
        self, title: str, back: Callable[[], object] | None = None, label: str = ""
    ) -> Viewable:
        return box(
            "inline heading",
            html(markup.text(title, tag="h1"), "grow"),
            button(label or self.say("Back"), back or self.link("home")),
        )


def section(title: str, *children: Any) -> pn.Column:
    return box("panel", html(markup.text(title, tag="h2")), *children)


def board_picker(visit: Visit, on_pick: Callable[[], None]) -> pn.widgets.Select:
    """Sets the board that lessons and How to Play use."""
    boards = list(dict.fromkeys([*map(built_in, BUILT_IN), visit.board]))
    names = {
        visit.say.known(it.name) + " " * (at >= len(BUILT_IN)): at for at, it in enumerate(boards)
    }

    def pick(at: int) -> None:
        visit.board = boards[at]
        on_pick()

    return select(visit.say("Board"), names, boards.index(visit.board), pick)


def board_address(board: Board) -> dict[str, str]:
    """An address can name a built-in board only."""
    is_named = board.id in BUILT_IN and board.id != DEFAULT_BOARD and board == built_in(board.id)
    return {"board": board.id} if is_named else {}
