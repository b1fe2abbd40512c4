"""One visitor's stay: who they are, their language, and what is saved for them."""

import os
from collections.abc import Mapping
from typing import Any, Protocol
from urllib.parse import urlsplit

import param
from param.parameters import NoNone

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import load_board
from monopoly_panel.messages import Message
from monopoly_panel.models.base import Model
from monopoly_panel.models.drivers.reuse import Drivers
from monopoly_panel.models.saved_lobby import SavedLobby
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.storage.visitors import is_secret, key_of, new_secret
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.hosting.template import PUBLIC_URL_VARIABLE
from monopoly_panel.ui.routes import Address, Loader, Place
from monopoly_panel.ui.shell.shell import Shell

LOOPBACK = ("localhost", "127.0.0.1", "::1")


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
        self.address = ""  # the page's, as it can be shared
        self.board: Board = load_board()  # the one that lessons and How to Play use
        self.lobby_choices: Mapping[str, Any] = {}  # a Lobby's arguments, as given in code
        self._library: Library | None = None
        self._lobby: SavedLobby | None = None

    def go(self, route: str, **arguments: Any) -> None:
        self.go_to(Place(route, arguments))

    def tell(self, notice: Message | None) -> None:
        self.publish(notice=notice)

    @property
    def library(self) -> Library | None:
        """A notebook has one user. A server must first hear who this is."""
        key = self.key if self.page.served else LOCAL_USER
        if self._library is None and key and self.page.loop:
            self._library = Library(key)
        return self._library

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
        self.address = _shareable(str(hello.get("address"))[:300])
        self.key = key_of(secret)
        self.publish(stored=stored)
        if self.library:
            self.library.take_in(stored)
        wanted = f"{self.remembered('language')},{hello.get('languages')},{self.say.code}"
        self.publish(say=language(self._fixed_language or preferred(wanted[:300])))

    def prefer(self, name: str, value: str) -> None:
        """The browser has stored it already, so that not even a quick reload can lose it."""
        say = language(preferred(value)) if name == "language" else self.say
        self.publish(stored=self.stored | {name: value}, say=say)

    def remembered(self, name: str) -> str:
        value = self.stored.get(name)
        return value if isinstance(value, str) else ""

    def remember(self, name: str, value: str) -> None:
        """Keep something in this browser's storage."""
        if self.stored.get(name) != value:
            self._send_to_browser(name, value)
            self.publish(stored=self.stored | {name: value})


def _shareable(address: str) -> str:
    """The page's address, or the server's public one if the page's works only on this machine."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    if parts.hostname in LOOPBACK:
        address = os.environ.get(PUBLIC_URL_VARIABLE) or address
    return address if parts.scheme in ("http", "https") else ""
