"""The app: one visitor's way through the screens."""

from collections.abc import Callable, Mapping
from typing import Any

import panel as pn
from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.board import Board
from monopoly_panel.engine.events import Event
from monopoly_panel.game import Game
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.storage.files import MEGABYTE, MOST_UPLOAD_BYTES
from monopoly_panel.ui.parts.shell import Shell
from monopoly_panel.ui.screens.course import Course
from monopoly_panel.ui.screens.editor import EditorScreen
from monopoly_panel.ui.screens.home import Home, MadeBy
from monopoly_panel.ui.screens.lesson import LessonScreen
from monopoly_panel.ui.screens.lobby import LobbyScreen
from monopoly_panel.ui.screens.local_table import LocalTableScreen
from monopoly_panel.ui.screens.odds import OddsScreen
from monopoly_panel.ui.screens.online import online_screen, room_screen
from monopoly_panel.ui.screens.replay import ReplayScreen
from monopoly_panel.ui.screens.rules import HowToPlay
from monopoly_panel.ui.screens.screen import Notice, Screen
from monopoly_panel.ui.visit import Visit

TITLE = "Bangladeshi Monopoly"
SCREENS: dict[str, Callable[..., Screen]] = {
    "home": Home,
    "lobby": LobbyScreen,
    "table": LocalTableScreen,
    "online": online_screen,
    "room": room_screen,
    "notice": Notice,
    "course": Course,
    "lesson": LessonScreen,
    "odds": OddsScreen,
    "replay": ReplayScreen,
    "editor": EditorScreen,
    "rules": HowToPlay,
    "made_by": MadeBy,
}


class App(Viewer):
    """Displays inline in a notebook, and `.servable()` serves it."""

    def __init__(
        self, screen: str = "home", favourite: Board | None = None, **arguments: Any
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._shell = Shell(self._arrive, self._leave)
        self._shell.on_msg(self._hear_from_browser)
        self.visit = Visit(self.go, self._shell.tell)
        self.visit.board = favourite or self.visit.board
        self.screen: Screen | None = None
        self._table: LocalTable | None = None
        self._screens_shown = 0
        self._invite = _room_in_address() if screen == "home" and self.visit.served else ""
        if self._invite:
            # Who this is, and so whether they have a seat, is known once their browser says.
            self.go("notice", title=self.visit.say("Connecting…"))
        elif screen == "home" and self.visit.served and "editor" in pn.state.session_args:
            self.go("editor")
        else:
            self.go(screen, **arguments)

    def __panel__(self) -> Viewable:
        return self._shell

    def servable(self, title: str | None = TITLE, *args: Any, **kwargs: Any) -> Viewable:
        return super().servable(title, *args, **kwargs)

    @property
    def model(self) -> LocalTable:
        """The Param model of the offline game that was last on screen."""
        if self._table is None:
            raise AttributeError("No game has started yet. Start one, or give play() its players.")
        return self._table

    @property
    def game(self) -> Game:
        return self.model.game

    @property
    def players(self) -> list[PlayerModel]:
        return self.model.players

    def apply(self, action: Action | Mapping[str, Any]) -> list[Event]:
        """Move the game, and the view follows."""
        return self.model.apply(action)

    def go(self, screen: str, **arguments: Any) -> None:
        previous = self.screen
        self.screen = current = SCREENS[screen](self.visit, **arguments)
        if isinstance(current, LocalTableScreen):
            self._table = current.table
        # The new screen opens before the old one closes, so that a room never sees a gap.
        if self.visit.present:
            current.open()
        if previous is not None:
            previous.close()
        current.refresh()
        if self.screen is current:
            self._show(current)

    def _show(self, screen: Screen) -> None:
        say = self.visit.say
        self._screens_shown += 1
        self._shell.content.objects = [screen.layout]
        page = {
            "language": say.code,
            "whole": self.visit.served,
            "query": screen.query or {"room": self._invite},
            "uploadBytes": MOST_UPLOAD_BYTES,
            "tooLarge": say("It is larger than {most} MB.", most=MOST_UPLOAD_BYTES // MEGABYTE),
            "screen": self._screens_shown,
            "lost": say("The connection is lost. Reconnecting…"),
        }
        self._shell.put(page=page)

    def _hear_from_browser(self, event: Any) -> None:
        if self.visit.key or not isinstance(event.data, dict):
            return
        self.visit.greet(event.data.get("stored"), event.data.get("address"))
        self._arrive()
        self.visit.watch_connection(self._leave)
        if self._invite:
            code, self._invite = self._invite, ""
            self.go("online", code=code)
        elif self.screen is not None:
            self.screen.request_refresh()

    def _arrive(self) -> None:
        if self.screen is not None and not self.visit.present:
            self.visit.present = True
            self.screen.open()

    def _leave(self) -> None:
        if self.screen is not None and self.visit.present:
            self.visit.present = False
            self.screen.close()


def _room_in_address() -> str:
    """It comes as text, not bytes, when another process served the page."""
    code = next(iter(pn.state.session_args.get("room", [])), b"")
    return (code.decode(errors="replace") if isinstance(code, bytes) else str(code))[:40]
