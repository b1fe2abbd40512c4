"""One visitor's way through the screens, in step with their browser's address."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.files import MAX_UPLOAD_BYTES, MEGABYTE
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.models.tables import Tables
from monopoly_panel.ui.addresses import Address, Route, address_in, route_to
from monopoly_panel.ui.editor.screen import EditorScreen
from monopoly_panel.ui.home.first import Home, MadeBy
from monopoly_panel.ui.home.lobby import LOBBY, LobbyScreen
from monopoly_panel.ui.home.saves import SavesScreen
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.page import TITLE
from monopoly_panel.ui.learn.course import Course
from monopoly_panel.ui.learn.lesson import LessonScreen
from monopoly_panel.ui.learn.odds import OddsScreen
from monopoly_panel.ui.learn.rules import HowToPlay
from monopoly_panel.ui.online.entrance import online_screen, room_screen
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.shell.shell import Shell
from monopoly_panel.ui.table.offline import OfflineScreen
from monopoly_panel.ui.table.replay import ReplayScreen
from monopoly_panel.ui.visit import Visit

SCREENS: dict[str, Callable[..., Screen]] = {
    "home": Home,
    "lobby": LobbyScreen,
    "table": OfflineScreen,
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
}


@dataclass(frozen=True)
class Opening:
    """What the code that made the app asked for."""

    route: Route
    language: str | None = None
    board: Board | None = None
    lobby: Mapping[str, Any] = field(default_factory=dict)  # a Lobby's parameters


class Navigator:
    """There is one for each place that the app is shown in."""

    def __init__(
        self, host: Host, opening: Opening, tables: Tables, on_route: Callable[[Route], None]
    ) -> None:
        self._host, self._opening, self._on_route = host, opening, on_route
        self.shell = Shell(self._hear)
        self.visit = Visit(host, tables, self.go, self.shell.store, opening.language)
        self.visit.publish(board=opening.board or self.visit.board)
        self.screen: Screen | None = None
        self._route = opening.route
        self._is_present = self._has_ended = self._has_failed = False
        self._screens_shown = 0
        self._trips = 0  # how often the browser has gone Back or Forward
        self._our_keys: set[str] = set()  # of the address, which may have others
        host.on_failure.add(self._show_failure)
        self.visit.param.watch(self._describe_page, "stored")
        self.visit.param.watch(lambda _: host.call(self._change_language), "say")
        self._describe_page()
        # A server first hears from the browser who this is, and where they were.
        if not host.served:
            self.visit.lobby = Lobby(self.visit.say, **opening.lobby) if opening.lobby else None
            self._show(self._route)
            host.watch_visitor(self._set_presence)

    def go(self, screen: str, **arguments: Any) -> None:
        self._host.call(partial(self._show, Route(screen, arguments)))

    def end(self) -> None:
        """From any thread: the view is gone for good."""
        self._has_ended = True
        self._host.on_failure.discard(self._show_failure)
        self._set_presence(False)

    def _show(self, route: Route) -> None:
        previous = self.screen
        self.screen = current = SCREENS[route.screen](self.visit, **route.arguments)
        self._route, self._has_failed = route, False
        self._on_route(self._route_to_here())
        current.catch_up(self._host)
        # The new screen opens before the old one closes, so that a room never sees a gap.
        if self._is_present and self.screen is current:
            current.open(self._host)
        if previous is not None:
            previous.close()
        if self.screen is current:
            self._screens_shown += 1
            self.shell.content.objects = [current.layout]
            current.param.watch(self._describe_page, ["address", "stage"])
            self._describe_page()

    def _route_to_here(self) -> Route:
        place = self.screen.place() if self.screen else {}
        return Route(self._route.screen, {**self._route.arguments, **place})

    def _show_again(self) -> None:
        self._show(self._route_to_here())

    def _change_language(self) -> None:
        """A screen is built in one language, so another needs it built again."""
        if self.screen is not None and self.screen.say is not self.visit.say:
            self._show_again()

    def _show_failure(self) -> None:
        self._has_failed = True
        self._describe_page()

    def _describe_page(self, *_: object) -> None:
        visit, say, served = self.visit, self.visit.say, self._host.served
        address = self.screen.address if self.screen else {}
        if isinstance(self.screen, Home) and self._opening.route.screen == "home":
            address = {}
        self._our_keys |= address.keys()
        words = {
            "title": [TITLE, say(TITLE)],
            "tooLarge": say("It is larger than {most} MB.", most=MAX_UPLOAD_BYTES // MEGABYTE),
            "lost": say("The connection is lost. Reconnecting…")
            if served
            else say("Python is not answering. Unless it is busy, run the cell again."),
            "failed": say("Something went wrong. Whoever runs the game can see why in its log."),
            "tryAgain": say("Try again"),
            "yourTurn": say("Your turn!"),
        }
        page = {
            "language": say.code,
            "served": served,
            "screen": self._screens_shown,
            "failed": self._has_failed,
            "look": visit.remembered("look"),
            "muted": bool(visit.remembered("sound")),
            "uploadBytes": MAX_UPLOAD_BYTES,
            "words": words,
        }
        place = {
            "query": address,
            "keys": sorted(self._our_keys),
            "trips": self._trips,
            "stage": [self._screens_shown, self.screen and self.screen.stage],
        }
        self.shell.put(page=page, place=place if self.screen else {})

    def _hear(self, report: dict[str, Any]) -> None:
        """Each report has all that matters, as a notebook may merge two or drop one."""
        self._host.heard_from_page()
        try:
            if not self.visit.key:
                self._greet(report)
            elif type(trips := report.get("trips")) is int and trips > self._trips:
                self._trips = trips
                self._follow_address(address_in(str(report.get("query"))))
            elif report.get("redraw"):
                self._show_again()
        finally:
            move = self.screen.move_shown if self.screen else None
            count = self.shell.answer.get("count", 0) + 1
            self.shell.put(answer={"count": count, "screen": self._screens_shown, "move": move})

    def _greet(self, hello: dict[str, Any]) -> None:
        self.visit.greet(hello)
        if self._host.served:
            address = address_in(str(hello.get("query")))
            self._restore_lobby(address)
            self._host.watch_visitor(self._set_presence)
            self._follow_address(address)

    def _restore_lobby(self, address: Address) -> None:
        """Choices made in code come first, except on a reload of the lobby itself."""
        visit, given = self.visit, self._opening.lobby
        lobby = Lobby(visit.say, **given)
        visit.lobby = lobby if given else None
        if address.get("screen") == "lobby" or not (given or self._opening.board):
            with suppress(ValueError):
                lobby.restore(visit.remembered(LOBBY))
                visit.lobby = lobby
                visit.publish(board=lobby.custom_board or visit.board)

    def _follow_address(self, address: Address) -> None:
        self._our_keys |= address.keys()
        self._show(route_to(address, self.visit, self._opening.route))

    def _set_presence(self, is_present: bool) -> None:
        def follow() -> None:
            self._is_present = is_present and not self._has_ended
            if self.screen and self._is_present:
                self.screen.open(self._host)
            elif self.screen:
                self.screen.close()

        self._host.call(follow)
