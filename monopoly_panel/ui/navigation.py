"""One visitor's way through the screens, in step with their browser's address."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

import panel as pn

from monopoly_panel.engine.board import Board
from monopoly_panel.errors import RefusalError
from monopoly_panel.formats.boards import built_in
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Callback
from monopoly_panel.models.drivers.reuse import Course, Drivers
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.text.language import Language
from monopoly_panel.ui.hosting.page import CUT_OFF, NO_KERNEL, Page
from monopoly_panel.ui.hosting.served import cookie_url, server_hub
from monopoly_panel.ui.hosting.template import STATIC, TITLE
from monopoly_panel.ui.routes import (
    ROUTES,
    Address,
    Loader,
    Place,
    address_in,
    address_of,
    route_of,
)
from monopoly_panel.ui.screen import Screen
from monopoly_panel.ui.shell.shell import Shell
from monopoly_panel.ui.visit import SIGNED_OUT, Visit

if TYPE_CHECKING:
    from monopoly_panel.rooms.hub import Hub

NOT_ONLINE = Message("This copy of the game has no rooms and no classes.")
PROGRESS_STEP = 0.05
SECONDS_BETWEEN_IDENTITY_CHECKS = 5
SECONDS_BETWEEN_ARRIVALS = 0.005
_ARRIVALS = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()


@dataclass(frozen=True)
class Opening:
    """What the code that made the app asked for."""

    place: Place
    language: str | None = None
    board: Board | None = None
    lobby: Mapping[str, Any] = field(default_factory=dict)  # a Lobby's arguments
    course: Course = field(default_factory=dict)


class Navigator:
    """There is one for each page that the app is shown on."""

    def __init__(
        self,
        page: Page,
        opening: Opening,
        drivers: Drivers,
        on_place: Callable[[Place, Language], None],
    ) -> None:
        self._page, self._opening, self._on_place = page, opening, on_place
        self.shell = Shell(self._hear)
        self.visit = Visit(page, drivers, self, self.shell, opening.place, opening.language)
        self.visit.board, self.visit.lobby_choices = (
            opening.board or self.visit.board,
            opening.lobby,
        )
        self.visit.course = opening.course
        self.screen: Screen | None = None
        self._place = opening.place
        self._close_screen: Callback = lambda: None
        self._loading: object | None = None  # stands for the loader whose Place is awaited
        self._stop_loader: Callback = lambda: None
        self._has_failed = self._has_ended = False
        self._screens_shown = self._answers = 0
        self._trips = 0  # how often the browser has gone Back or Forward
        self._our_keys: set[str] = set()  # of the address, which may have others
        self._address: Address = {}
        self._cookie_url = cookie_url() if page.served else ""
        self._static = f"{pn.state.rel_path or '.'}/{STATIC}"
        page.speaks_unasked = True
        page.on_failure.add(self._show_failure)
        self.visit.param.watch(self._describe_page, ["stored", "notice"])
        self.visit.param.watch(lambda _: page.run(self._change_language), "say")
        self._describe_page()
        # Otherwise the browser first says who this is, and where they were.
        if not page.has_address:
            self._show(self._place)

    def go(self, destination: Place | Loader) -> None:
        self.visit.tell(None)
        if isinstance(destination, Place):
            self._page.run(partial(self._show, destination))
        else:
            self._load(destination)

    def go_to_address(self, address: Address) -> None:
        """One that selects no route leads to where the app opens."""
        self._our_keys |= address.keys()
        self._address = address
        if self.visit.hub and self.visit.has_changed():
            self.visit.recognise()
        if "board" in address:
            self.visit.board = built_in(address["board"])
        if (name := route_of(address)) is None:
            self.go(self._opening.place)
        elif ROUTES[name].needs_server and not self._page.served:
            self._go_without_server(name, address)
        elif ROUTES[name].loader:
            self.go(partial(ROUTES[name].import_loader(), self.visit, address))
        else:
            self.go(Place(name))

    def end(self) -> None:
        """From any thread: the page is gone for good."""
        self._has_ended, self._loading = True, None
        self._page.on_failure.discard(self._show_failure)
        self._close_screen()

    def _go_without_server(self, route: str, address: Address) -> None:
        if not self._page.has_address:
            self.go(Place("needs_server", {"for_class": route in ("class", "teach")}))
            return
        self.go(self._opening.place)
        if self._page.offers_online:
            self._page.open_server(urlencode(address))
        else:
            self.visit.tell(NOT_ONLINE)

    def _load(self, loader: Loader) -> None:
        """The screen that the visitor is on stays alive meanwhile."""
        self._stop_loader()
        self._loading, self.shell.progress = (mine := object()), 0
        reported = 0.0

        def if_awaited(work: Callable[[Any], object], value: Any) -> None:
            if self._loading is mine:
                work(value)

        def progress(share: float) -> None:
            nonlocal reported
            if abs(share - reported) >= PROGRESS_STEP:
                reported = share
                self._page.run(partial(if_awaited, partial(setattr, self.shell, "progress"), share))

        async def load() -> Place:
            place = await loader(progress)
            # A crowd's screens are built one by one, so that other pages' moves fit in between.
            async with _ARRIVALS.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                await asyncio.sleep(SECONDS_BETWEEN_ARRIVALS)
            return place

        show, refuse = partial(if_awaited, self._show), partial(if_awaited, self._refuse)
        self._stop_loader = self._page.compute(load, show, refuse)

    def _stop_loading(self) -> None:
        self._stop_loader()
        self._stop_loader = lambda: None
        self._loading = self.shell.progress = None

    def _refuse(self, error: RefusalError) -> None:
        self._stop_loading()
        # Being signed out is why their game is not found.
        if self.visit.notice != SIGNED_OUT or isinstance(error, DatabaseAwayError):
            self.visit.tell(error.told)

    def _show(self, place: Place) -> None:
        if self._has_ended:
            return
        self._stop_loading()
        screen: Screen = ROUTES[place.route].import_screen()(self.visit, **place.arguments)
        self.shell.content.objects = [screen]
        self.screen, self._place, self._has_failed = screen, place, False
        self._screens_shown += 1
        close_previous = self._close_screen
        self._close_screen = self._page.while_present(screen.open)
        close_previous()
        self._on_place(self._here(), self.visit.say)
        pn.bind(self._describe_page, screen.address, screen.stage, screen.colours, watch=True)
        self._describe_page()

    def _here(self) -> Place:
        changed = self.screen.arguments() if self.screen else {}
        return Place(self._place.route, {**self._place.arguments, **changed})

    def _change_language(self) -> None:
        """A screen is built in one language, so another needs it built again."""
        if self.screen is not None and self.screen.say is not self.visit.say:
            self._show(self._here())

    def _show_failure(self, error: Exception) -> None:
        if isinstance(error, DatabaseAwayError):
            self._refuse(error)
            return
        self._has_failed = True
        self._stop_loading()
        self._describe_page()

    def _describe_page(self, *_: object) -> None:
        visit, say, screen, served = self.visit, self.visit.say, self.screen, self._page.served
        words = {
            "title": [TITLE, say(TITLE)],
            "opening": say("Opening…"),
            "ok": say("OK"),
            "lost": say(CUT_OFF if served else NO_KERNEL),
            "failed": say("Something went wrong. Whoever runs the game can see why in its log."),
            "tryAgain": say("Try again"),
            "yourTurn": say("Your turn!"),
        }
        self.shell.page = {
            "language": say.code,
            "served": served,
            "hasAddress": self._page.has_address,
            "cookie": self._cookie_url,
            "static": self._static,
            "screen": self._screens_shown,
            "failed": self._has_failed,
            "look": visit.remembered("look"),
            "colours": screen.colours() if screen else "",
            "muted": bool(visit.remembered("sound")),
            "notice": say.reason(visit.notice),
            "words": words,
        }
        # Until the loading ends, the screen is not where the browser has gone.
        if screen and not self._loading:
            is_root = self._place.route == self._opening.place.route == "home"
            address = {} if is_root else dict(address_of(self._place.route, screen.address()))
            self._our_keys |= address.keys()
            if visit.is_recognised or "key" not in self._address:
                self._address = address
            self.shell.place = {
                "query": address,
                "keys": sorted(self._our_keys),
                "trips": self._trips,
                "stage": [self._screens_shown, screen.stage()],
            }

    def _hear(self, report: dict[str, Any]) -> None:
        """Each report has all that matters, as a notebook may merge two or drop one."""
        try:
            if not self.visit.key:
                self._greet(report)
            elif self._page.served and not self.visit.hub:
                pass  # it has only just said hello
            elif type(trips := report.get("trips")) is int and trips > self._trips:
                self._trips = trips
                self.go_to_address(address_in(str(report.get("query"))))
            elif type(most := report.get("tooLarge")) is int:
                self.visit.tell(Message("It is larger than {most} MB.", most=most))
            elif report.get("dismiss"):
                self.visit.tell(None)
            elif report.get("redraw") and not self._loading:
                self._show(self._here())
            elif self.screen:
                self.screen.poll()
        finally:
            self._page.run(self._answer)

    def _answer(self) -> None:
        self._answers += 1
        move = self.screen.move_shown if self.screen else None
        self.shell.answer = {"count": self._answers, "screen": self._screens_shown, "move": move}

    def _greet(self, hello: dict[str, Any]) -> None:
        self.visit.greet(hello)
        if self.screen:
            self.screen.poll()
        elif self._page.served:
            self._page.compute(server_hub, partial(self._recognise, str(hello.get("query"))))
        else:
            self._arrive(address_in(str(hello.get("query"))))

    def _recognise(self, query: str, hub: "Hub") -> None:
        self.visit.hub = hub
        self.visit.recognise()
        self._arrive(address_in(query))
        if not self.visit.is_recognised:
            self.visit.tell(hub.database.why_away)
        self._page.compute(self._wait_for_another_person, self._follow_person)

    def _arrive(self, address: Address) -> None:
        visit = self.visit
        # Choices made in code come first, except on a reload of the lobby itself.
        if route_of(address) == "lobby":
            given = visit.lobby_choices
            visit.lobby_choices = {name: given[name] for name in ("seed", "speed") if name in given}
        if not (self._opening.board or "room" in address):
            visit.board = visit.lobby.model.custom_board or visit.board
        self.go_to_address(address)

    async def _wait_for_another_person(self) -> None:
        """Another tab may follow a link, a device may be signed out, or the database come back."""
        while not self._has_ended:
            await asyncio.sleep(SECONDS_BETWEEN_IDENTITY_CHECKS)
            if not self._loading and self.visit.has_changed():
                return

    def _follow_person(self, _: None) -> None:
        if self._has_ended:
            return
        if self.visit.is_recognised or self._place.route != "table":
            self.go_to_address(self._address)
        else:  # a game that was begun while nothing could be saved
            self.visit.recognise()
            self.go(self._here())
        self._page.compute(self._wait_for_another_person, self._follow_person)
