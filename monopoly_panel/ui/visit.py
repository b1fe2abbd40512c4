"""One visitor's stay: who they are, their language, and what is saved for them."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urlsplit

import param
from param.parameters import NoNone

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import load_board
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model
from monopoly_panel.models.drivers.reuse import Course, Drivers
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.network import LOOPBACK, SHARING
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.storage.keys import is_secret, key_of, new_secret
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.hosting.template import PUBLIC_URL_VARIABLE
from monopoly_panel.ui.routes import Address, Loader, Place
from monopoly_panel.ui.shell.shell import Shell

if TYPE_CHECKING:
    from monopoly_panel.people import Device
    from monopoly_panel.rooms.hub import Hub

_PROFILE = "profile"  # the note that has what `remember` was given
SIGNED_OUT = Message(
    "This device was signed out from another one. Nothing is lost: to come back, open that"
    " device's new link."
)


class Navigation(Protocol):
    def go(self, destination: Place | Loader) -> None: ...
    def go_to_address(self, address: Address) -> None: ...


class Visit(Model):
    """It outlasts each screen, so screens read it and do not depend on it."""

    say = param.ClassSelector(
        class_=Language, allow_None=NoNone, constant=True, doc="Their language."
    )
    stored = param.Dict({}, constant=True, doc="What the browser keeps, except the secret.")
    notice = param.ClassSelector(
        class_=Message, constant=True, doc="What they were last told, until they dismiss it."
    )

    def __init__(
        self,
        page: Page,
        drivers: Drivers,
        navigation: Navigation,
        shell: Shell,
        opening: Place,
        fixed_language: str | None = None,
    ) -> None:
        super().__init__(say=language(fixed_language or preferred(page.languages)))
        self.page, self.drivers, self.opening = page, drivers, opening
        self.go_to, self.go_to_address = navigation.go, navigation.go_to_address
        self.download, self._send_to_browser = shell.download, shell.store
        self._fixed_language = fixed_language
        self.key = ""  # who this is, once the browser has said hello
        self.is_recognised = False  # whether the database has confirmed that
        self.hub: Hub | None = None  # a server's
        self._secret, self._page_address = "", urlsplit("")
        self.board: Board = load_board()  # the one that lessons and How to Play use
        self.lobby_choices: Mapping[str, Any] = {}  # a Lobby's arguments, as given in code
        self.course: Course = {}  # the lessons that code has chosen, in place of all
        self._library: Library | None = None
        self._lobby: SavedLobby | None = None

    def go(self, route: str, **arguments: Any) -> None:
        self.go_to(Place(route, arguments))

    def tell(self, notice: Message | None) -> None:
        self.publish(notice=notice)

    @property
    def library(self) -> Library | None:
        """A notebook and the site have one user. A server must first hear who this is."""
        if self._library is None and self.page.loop and not self.page.served:
            self._library = Library(LOCAL_USER)
        return self._library

    def stored_library(self) -> Library:
        """For what cannot be done without one. Raises DatabaseAwayError."""
        if self.library is None:
            raise DatabaseAwayError(self.device.hub.database.why_away)
        return self.library

    @property
    def device(self) -> "Device":
        from monopoly_panel.people import Device  # noqa: PLC0415 - only a server needs it

        assert self.hub
        return Device(self.hub, self._secret, self.page.client)

    @property
    def is_on_server(self) -> bool:
        """Whether this browser is on the machine that runs the server."""
        return self.page.client in (*LOOPBACK, "::/64") and self._page_address.hostname in LOOPBACK

    @property
    def address(self) -> str:
        """The page's address, or else a public one if the page's works only on this machine."""
        page = self._page_address
        if page.hostname in LOOPBACK:
            if public := os.environ.get(PUBLIC_URL_VARIABLE):
                return public
            if host := SHARING.host():
                page = page._replace(netloc=re.sub(r"^(\[.*\]|[^:]*)", host, page.netloc))
        return page.geturl() if page.scheme in ("http", "https") else ""

    def note(self, name: str) -> Note:
        return Note(self.library.notes if self.library else None, name)

    @property
    def lobby(self) -> SavedLobby:
        """Its choices outlast a game, and the visit."""
        self._lobby = self._lobby or SavedLobby(self.say, self.library, self.lobby_choices)
        return self._lobby

    def greet(self, hello: dict[str, Any]) -> None:
        """Take in what the browser says of itself. None of it is trusted beyond this visitor."""
        stored = dict(hello["stored"]) if isinstance(hello.get("stored"), dict) else {}
        if not is_secret(secret := stored.pop("secret", None)):
            self._send_to_browser("secret", secret := new_secret())
        with suppress(ValueError):
            self._page_address = urlsplit(str(hello.get("address"))[:300])
        self._secret, self.key = secret, key_of(secret)
        self.publish(stored=stored)
        if self.library:
            self.library.take_in(stored)
        wanted = f"{self.remembered('language')},{hello.get('languages')},{self.say.code}"
        self.publish(say=language(self._fixed_language or preferred(wanted[:300])))

    def has_changed(self) -> bool:
        """Whether the database now takes this browser for someone else than `key`."""
        with suppress(DatabaseAwayError):
            return self.device.person != self.key or not self.is_recognised
        return False

    def recognise(self) -> None:
        """On a server: ask the database who this is. While it is away, nothing can be saved."""
        with suppress(DatabaseAwayError):
            self.key = self.page.person = (device := self.device).person
            self._library = Library(self.key, device.client, device.hub.database)
            self._library.take_in(self.stored)
            self.is_recognised, self._lobby = True, None
            self.drivers.change_library(self._library)
            if device.learns_of_sign_out():
                self.page.run(partial(self.tell, SIGNED_OUT))

    def prefer(self, name: str, value: str) -> None:
        """The browser has stored it already, so that not even a quick reload can lose it."""
        say = language(preferred(value)) if name == "language" else self.say
        self.publish(stored=self.stored | {name: value}, say=say)

    def remembered(self, name: str) -> str:
        value = self.stored.get(name)
        return value if isinstance(value, str) else ""

    def remember(self, name: str, value: str) -> None:
        """Keep something for this person, on all their devices."""
        self.note(_PROFILE).update(lambda profile: profile | {name: value})

    def recalled(self, name: str) -> str:
        """What was given to `remember`. Earlier releases kept that in the browser."""
        return str(self.note(_PROFILE).data.get(name) or self.remembered(name))
