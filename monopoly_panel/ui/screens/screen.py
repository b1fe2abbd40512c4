"""What every screen shares."""

from collections.abc import Callable
from typing import Any

import panel as pn
import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.storage.boards import BUILT_IN, built_in
from monopoly_panel.ui import markup
from monopoly_panel.ui.parts.widgets import box, button, html, styled
from monopoly_panel.ui.visit import Visit


class Screen(Viewer):
    """Built for one visitor. It watches its models only while that visitor is there to see it."""

    layout: Viewable
    query: dict[str, str] = {}  # shown in the page's address, so that a reload comes back here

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
            self.visit.run(self._refresh_now)

    def _refresh_now(self) -> None:
        self._refresh_is_due = False
        if self._is_open:
            self.refresh()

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


class Notice(Screen):
    def __init__(self, visit: Visit, title: str, words: str = "") -> None:
        super().__init__(visit)
        self.layout = box("page narrow", self.heading(title), html(markup.text(words, "panel")))


def section(title: str, *children: Any) -> pn.Column:
    return box("panel", html(markup.text(title, tag="h2")), *children)


def board_picker(visit: Visit) -> pn.widgets.Select:
    """Sets the board that lessons and How to Play use."""
    boards = list(dict.fromkeys([*map(built_in, BUILT_IN), visit.board]))
    names = {
        visit.say.known(it.name) + " " * (at >= len(BUILT_IN)): at for at, it in enumerate(boards)
    }
    picker = styled(
        pn.widgets.Select, label=visit.say("Board"), options=names, value=boards.index(visit.board)
    )
    picker.param.watch(lambda change: setattr(visit, "board", boards[change.new]), "value")
    return picker
