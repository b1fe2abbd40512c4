"""What every screen shares."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, Protocol, TypeVar

import param
from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import BUILT_IN, DEFAULT_BOARD, built_in
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback, Model, Scheduler
from monopoly_panel.text.language import Language
from monopoly_panel.ui import markup
from monopoly_panel.ui.components.widgets import Column, Select, box, button, html
from monopoly_panel.ui.visit import Visit


class Subscriber(Protocol):
    def subscribe(self, schedule: Scheduler) -> Callback: ...


AnySubscriber = TypeVar("AnySubscriber", bound=Subscriber)


class Section(Model, Viewer):
    """A part of one visitor's screen. It is built in their language."""

    def __init__(self, visit: Visit, **params: Any) -> None:
        self.visit, self.say, self.page = visit, visit.say, visit.page
        super().__init__(**params)

    def poll(self) -> None:
        """Called every few seconds: look for what the visitor's other tabs have saved."""


class Screen(Section):
    """It depends only on models of its own, so all of it is garbage once the visitor has left."""

    refusal = param.ClassSelector(class_=Message, doc="Why the last click did nothing, or None.")

    def __init__(self, visit: Visit, **params: Any) -> None:
        self._subscribers: list[Subscriber] = []
        super().__init__(visit, **params)

    def follow(self, model: AnySubscriber) -> AnySubscriber:
        """Keep this model up to date, for as long as the visitor is on the screen."""
        self._subscribers.append(model)
        return model

    def open(self) -> Callback:
        """The visitor has arrived. Gives what to call when they leave."""
        with ExitStack() as subscriptions:
            for model in self._subscribers:
                subscriptions.callback(model.subscribe(self.page.run))
            return subscriptions.pop_all().close

    @param.depends()
    def address(self) -> dict[str, str]:
        """The values of its route's keys that lead back here."""
        return {}

    @param.depends()
    def stage(self) -> str:
        """A new one is a step that Back can undo, though the screen stays."""
        return ""

    @param.depends()
    def colours(self) -> str:
        """CSS variables for the whole page, in place of the app's own."""
        return ""

    def arguments(self) -> dict[str, Any]:
        """Those that have changed, for building this screen again where it is now."""
        return {}

    @property
    def move_shown(self) -> int | None:
        """The move that the page should be at, by which it knows whether it is behind."""
        return None

    def attempt(self, change: Callable[..., object], *arguments: object) -> bool:
        """Whether it was done. If it was refused, `refusal` says why."""
        try:
            change(*arguments)
        except RefusalError as error:
            self.refuse(error)
            return False
        self.refusal = None
        return True

    def refuse(self, error: RefusalError) -> None:
        self.refusal = error.told

    def banner(self, *reasons: Any) -> Viewable:
        """Shows the first of these references that has a Message."""

        def first(*messages: Message | None) -> str:
            reason = next(filter(None, messages), None)
            return markup.text(self.say.reason(reason), "banner warning")

        return html(param.bind(first, *reasons), "pinned")

    def link(self, route: str, **arguments: Any) -> Callback:
        return partial(self.visit.go, route, **arguments)

    def heading(self, title: str, back: Callback | None = None, label: str = "") -> Column:
        return box(
            "inline heading",
            html(markup.text(title, tag="h1"), "grow"),
            button(label or self.say("Back"), back or self.link("home")),
        )


class BoardPicker(Section):
    """Chooses the board that lessons and How to Play use."""

    board: param.Selector[Board] = param.Selector(doc="It is the visit's board too.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        boards = dict.fromkeys([*map(built_in, BUILT_IN), visit.board])
        self.param.board.objects = {board_label(self.say, board): board for board in boards}
        self.board = next(board for board in boards if board == visit.board)

    def __panel__(self) -> Viewable:
        return Select.from_param(self.param.board, label=self.say("Board"))

    @param.depends("board", watch=True)
    def _tell_visit(self) -> None:
        self.visit.board = self.board


def card(title: str, *children: Any, classes: str = "") -> Column:
    return box(f"panel {classes}", html(markup.text(title, tag="h2")), *children)


def board_label(say: Language, board: Board) -> str:
    """A visitor's own board is marked, as it may have the name of a built-in one."""
    name = say.known(board.name)
    return name if board in [*map(built_in, BUILT_IN)] else f"✎ {name}"


def board_address(board: Board) -> dict[str, str]:
    """An address can name a built-in board only."""
    is_named = board.id in BUILT_IN and board.id != DEFAULT_BOARD and board == built_in(board.id)
    return {"board": board.id} if is_named else {}
