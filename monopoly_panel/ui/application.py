"""The app: one visitor's way through the screens."""

from collections.abc import Callable, Mapping
from typing import Any

from panel.viewable import Viewable, Viewer

from monopoly_panel.engine.actions import Action
from monopoly_panel.engine.events import Event
from monopoly_panel.game import Game
from monopoly_panel.models.local_table import LocalTable
from monopoly_panel.models.player import PlayerModel
from monopoly_panel.ui.parts.shell import Shell
from monopoly_panel.ui.screens.home import Home, MadeBy
from monopoly_panel.ui.screens.lobby import LobbyScreen
from monopoly_panel.ui.screens.local_table import LocalTableScreen
from monopoly_panel.ui.screens.rules import HowToPlay
from monopoly_panel.ui.screens.screen import Screen
from monopoly_panel.ui.visit import Visit

TITLE = "Bangladeshi Monopoly"
SCREENS: dict[str, Callable[..., Screen]] = {
    "home": Home,
    "lobby": LobbyScreen,
    "table": LocalTableScreen,
    "rules": HowToPlay,
    "made_by": MadeBy,
}


class App(Viewer):
    """Displays inline in a notebook, and `.servable()` serves it."""

    def __init__(self, screen: str = "home", **arguments: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.visit = Visit(self.go)
        self.screen: Screen | None = None
        self._table: LocalTable | None = None
        self._shell = Shell(self._arrive, self._leave)
        self._shell.on_msg(self._hear_from_browser)
        self._shell.put(page={"language": self.visit.say.code, "whole": self.visit.served})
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
        if self.screen is not None:
            self.screen.close()
        self.screen = SCREENS[screen](self.visit, **arguments)
        if isinstance(self.screen, LocalTableScreen):
            self._table = self.screen.table
        if self.visit.present:
            self.screen.open()
        else:
            self.screen.refresh()
        self._shell.content.objects = [self.screen.layout]

    def _hear_from_browser(self, _event: Any) -> None:
        self._arrive()
        self.visit.watch_connection(self._leave)

    def _arrive(self) -> None:
        if self.screen is not None and not self.visit.present:
            self.visit.present = True
            self.screen.open()

    def _leave(self) -> None:
        if self.screen is not None and self.visit.present:
            self.visit.present = False
            self.screen.close()
