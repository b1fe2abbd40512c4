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
from monopoly_panel.ui.screens.saves import SavesScreen
from monopoly_panel.ui.screens.screen import Notice, Screen
from monopoly_panel.ui.visit import Visit

TITLE = "Bangladeshi Monopoly"
SCREENS: dict[str, Callable[..., Screen]] = {
    "home": Home,
    "lobby": LobbyScreen,
    "table": LocalTableScreen,
    "saves": SavesScreen,
    "replay": ReplayScreen,
    "online": online_screen,
    "room": room_screen,
    "course": Course,
    "lesson": LessonScreen,
    "odds": OddsScreen,
    "editor": EditorScreen,
    "rules": HowToPlay,
    "made_by": MadeBy,
    "notice": Notice,
}


class App(Viewer):
    """Displays inline in a notebook, and `.servable()` serves it."""

    def __init__(
        self,
        screen: str = "home",
        favourite: Board | None = None,
        language: str | None = None,
        **arguments: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._shell = Shell(self._arrive, self._leave)
        self._shell.on_msg(self._hear_from_browser)
        self.visit = Visit(self.go, self._shell.tell, self._follow_preferences, language)
        self.visit.board = favourite or self.visit.board
        self.screen: Screen | None = None
        self._table: LocalTable | None = None
        self._screens_shown = 0
        wishes = _wishes_in_address() if screen == "home" and self.visit.served else {}
        self._invite = wishes.get("room", "")
        if self._invite:
            # Who this is, and so whether they have a seat, is known once their browser says.
            screen, arguments = "notice", {"title": self.visit.say("Connecting…")}
        self.go("editor" if "editor" in wishes else screen, **arguments)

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
        self._route = screen, arguments
        if isinstance(current, LocalTableScreen):
            self._table = current.table
        # The new screen opens before the old one closes, so that a room never sees a gap.
        if self.visit.present:
            current.open()
        if previous is not None:
            previous.close()
        current.refresh()
        if self.screen is current:
            self._screens_shown += 1
            self._shell.content.objects = [current.layout]
            self._describe_page(current)

    def _describe_page(self, screen: Screen) -> None:
        visit, say = self.visit, self.visit.say
        page = {
            "language": say.code,
            "whole": visit.served,
            "query": screen.query or {"room": self._invite},
            "screen": self._screens_shown,
            "look": visit.remembered("look"),
            "muted": bool(visit.remembered("sound")),
            "uploadBytes": MOST_UPLOAD_BYTES,
            "tooLarge": say("It is larger than {most} MB.", most=MOST_UPLOAD_BYTES // MEGABYTE),
            "lost": say("The connection is lost. Reconnecting…"),
            "yourTurn": say("Your turn!"),
        }
        self._shell.put(page=page)

    def _follow_preferences(self) -> None:
        """A screen is built in one language, so another needs it built again."""
        assert self.screen is not None
        if self.screen.say is self.visit.say:
            self._describe_page(self.screen)
            self.screen.request_refresh()
        else:
            name, arguments = self._route
            self.go(name, **arguments | self.screen.place())

    def _hear_from_browser(self, event: Any) -> None:
        if self.visit.key or not isinstance(event.data, dict):
            return
        self.visit.greet(event.data)
        if self.visit.served:
            self._arrive()
            self.visit.watch_connection(self._leave)
        if self._invite:
            code, self._invite = self._invite, ""
            self.go("online", code=code)
        elif self._route[0] == "home" and self.visit.has_preferences:
            self.go("home")
        else:
            self._follow_preferences()

    def _arrive(self) -> None:
        if self.screen is not None and not self.visit.present:
            self.visit.present = True
            self.screen.open()

    def _leave(self) -> None:
        if self.screen is not None and self.visit.present:
            self.visit.present = False
            self.screen.close()


def _wishes_in_address() -> dict[str, str]:
    """The values come as text, not bytes, when another process served the page."""
    return {
        key: (values[0].decode(errors="replace") if isinstance(values[0], bytes) else values[0])[
            :40
        ]
        for key, values in pn.state.session_args.items()
        if values
    }
