"""What every screen shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import panel as pn
from panel.viewable import Viewable

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import BUILT_IN, DEFAULT_BOARD, built_in
from monopoly_panel.messages import Message
from monopoly_panel.models.model import Model, shown
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import box, button, html, select
from monopoly_panel.ui.follower import Follower
from monopoly_panel.ui.visit import Visit


class Screen(Follower, Model):
    """Built for one visitor. It follows its models only while that visitor is there to see it."""

    address: dict[str, str] = shown("The query that leads back here; see `addresses.py`.", {})
    stage: object = shown("A new one is a step that Back can undo, though the screen stays.")
    colours: str = shown("CSS variables for the whole page, in place of the app's own.", "")
    refusal: Message | None = shown("Why the visitor's last click did nothing, or None.")

    layout: Viewable

    def __init__(self, visit: Visit, **params: Any) -> None:
        super().__init__(**params)
        self.visit, self.say = visit, visit.say

    @property
    def move_shown(self) -> int | None:
        """The move that the page should be at, by which it knows whether it is behind."""
        return None

    def place(self) -> dict[str, Any]:
        """The arguments that have changed, for building this screen again where it is now."""
        return {}

    @contextmanager
    def showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except RefusalError as error:
            self.publish(refusal=error.told)
        else:
            self.publish(refusal=None)

    def link(self, screen: str, **arguments: Any) -> Callable[[], None]:
        return lambda: self.visit.go(screen, **arguments)

    def heading(
        self, title: str, back: Callable[[], object] | None = None, label: str = ""
    ) -> pn.Column:
        return box(
            "inline heading",
            html(markup.text(title, tag="h1"), "grow"),
            button(label or self.say("Back"), back or self.link("home")),
        )


def section(title: str, *children: Any) -> pn.Column:
    return box("panel", html(markup.text(title, tag="h2")), *children)


def board_picker(visit: Visit) -> pn.widgets.Select:
    """Sets the board that lessons and How to Play use."""
    boards = list(dict.fromkeys([*map(built_in, BUILT_IN), visit.board]))
    names = {
        visit.say.known(it.name) + " " * (at >= len(BUILT_IN)): at for at, it in enumerate(boards)
    }
    index = boards.index(visit.board)
    return select(visit.say("Board"), names, index, lambda at: visit.publish(board=boards[at]))


def board_address(board: Board) -> dict[str, str]:
    """An address can name a built-in board only."""
    is_named = board.id in BUILT_IN and board.id != DEFAULT_BOARD and board == built_in(board.id)
    return {"board": board.id} if is_named else {}
