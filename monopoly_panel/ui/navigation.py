"""One visitor's way through the screens, in step with their browser's address."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.models.tables import Tables
from monopoly_panel.ui.addresses import Address, address_in, route_to
from monopoly_panel.ui.classes.lookup import class_screen
from monopoly_panel.ui.classes.teach import TeachScreen
from monopoly_panel.ui.editor.screen import EditorScreen
from monopoly_panel.ui.home.first import Home, MadeBy
from monopoly_panel.ui.home.lobby import LobbyScreen
from monopoly_panel.ui.home.saves import SavesScreen
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.page import TITLE
from monopoly_panel.ui.learn.course import Course
from monopoly_panel.ui.learn.lesson import LessonScreen
from monopoly_panel.ui.learn.odds import OddsScreen
from monopoly_panel.ui.learn.rules import HowToPlay
from monopoly_panel.ui.maker.recording import RecordingScreen
from monopoly_panel.ui.maker.screen import MakerScreen
from monopoly_panel.ui.online.entrance import NeedsServer, OnlineScreen, room_screen
from monopoly_panel.ui.route import Route, Search
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.searching import Searches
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
    "online": OnlineScreen,
    "needs_server": NeedsServer,
    "room": room_screen,
    "course": Course,
    "lesson": LessonScreen,
    "maker": MakerScreen,
    "record": RecordingScreen,
    "teach": TeachScreen,
    "class": class_screen,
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
        self.visit = Visit(host, tables, self, self.shell.store, opening.language)
        self.visit.publish(board=opening.board or self.visit.board)
        self.visit.lobby_wishes = opening.lobby
        self._searches = Searches(host, self._show_progress, self._show, self._show_refusal)
        self.screen: Screen | None = None
        self._route = opening.route
        self._is_present = self._has_ended = self._has_failed = False
        self._screens_shown = 0
        self._trips = 0  # how often the browser has gone Back or Forward
        self._our_keys: set[str] = set()  # of the address, which may have others
        host.on_failure.add(self._show_failure)
        self.visit.param.watch(lambda *_: host.call(self._describe_page), ["stored", "notice"])
        self.visit.param.watch(lambda _: host.call(self._change_language), "say")
        self._describe_page()
        # A server first hears from the browser who this is, and where they were.
        if not host.served:
            self._show(self._route)
            host.watch_visitor(self._set_presence)

    def go_by(self, way: Route | Search) -> None:
        self._host.call(partial(self._set_out, way))

    def follow_address(self, address: Address) -> None:
        self._our_keys |= address.keys()
        self.go_by(route_to(address, self.visit, self._opening.route))

    def end(self) -> None:
        """From any thread: the view is gone for good."""
        self._has_ended = True
        self._host.call(self._searches.abandon)
        self._host.on_failure.discard(self._show_failure)
        self._set_presence(False)

    def _set_out(self, way: Route | Search) -> None:
        self.visit.tell(None)
        if isinstance(way, Route):
            self._show(way)
        else:
            self._searches.start(way)

    def _show_progress(self, share: float | None) -> None:
        self.shell.put(progress=share)

    def _show_refusal(self, error: RefusalError) -> None:
        self._searches.abandon()
        self.visit.tell(error.reason)

    def _show(self, route: Route) -> None:
        self._searches.abandon()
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
            self._host.fill(self.shell.content, current.layout)
            current.param.watch(self._describe_page, ["address", "stage", "colours"])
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
            "opening": say("Opening…"),
            "ok": say("OK"),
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
            "colours": self.screen.colours if self.screen else "",
            "muted": bool(visit.remembered("sound")),
            "notice": say.reason(visit.notice),
            "words": words,
        }
        place = {
            "query": address,
            "keys": sorted(self._our_keys),
            "trips": self._trips,
            "stage": [self._screens_shown, self.screen and self.screen.stage],
        }
        self.shell.put(page=page)
        # Until a search ends, the screen is not where the browser has gone.
        if self.screen and not self._searches.is_under_way:
            self.shell.put(place=place)

    def _hear(self, report: dict[str, Any]) -> None:
        """Each report has all that matters, as a notebook may merge two or drop one."""
        self._host.heard_from_page()
        try:
            if not self.visit.key:
                self._greet(report)
            elif type(trips := report.get("trips")) is int and trips > self._trips:
                self._trips = trips
                self.follow_address(address_in(str(report.get("query"))))
            elif report.get("dismiss"):
                self.visit.tell(None)
            elif report.get("redraw") and not self._searches.is_under_way:
                self._show_again()
            else:
                self.visit.publish(pulse=self.visit.pulse + 1)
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
            self.follow_address(address)

    def _restore_lobby(self, address: Address) -> None:
        """Choices made in code come first, except on a reload of the lobby itself."""
        visit = self.visit
        if address.get("screen") == "lobby":
            visit.lobby_wishes = {
                name: it for name, it in visit.lobby_wishes.items() if name in ("seed", "speed")
            }
        if not (self._opening.board or "room" in address):
            visit.publish(board=visit.lobby.model.custom_board or visit.board)

    def _set_presence(self, is_present: bool) -> None:
        def follow() -> None:
            self._is_present = is_present and not self._has_ended
            if self.screen and self._is_present:
                self.screen.open(self._host)
            elif self.screen:
                self.screen.close()

        self._host.call(follow)
