"""One visitor's stay: who they are, their language, and what is kept for them."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Protocol
from urllib.parse import urlsplit

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import load_board
from monopoly_panel.messages import Message
from monopoly_panel.models.kept_lobby import KeptLobby
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.models.tables import Tables
from monopoly_panel.storage.documents import Json
from monopoly_panel.storage.library import LOCAL_USER, Library
from monopoly_panel.storage.notes import Note
from monopoly_panel.storage.visitors import is_secret, key_of, new_secret
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.page import PUBLIC_URL_VARIABLE
from monopoly_panel.ui.route import Route, Search

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Navigation(Protocol):
    def go_by(self, way: Route | Search) -> None: ...

    def follow_address(self, address: Mapping[str, str]) -> None: ...


class Visit(Model):
    say: Language = shown("The visitor's language.")
    board: Board = shown("The one that lessons and How to Play use.")
    key = param.String(constant=True, doc="Who this is, once the browser has said hello.")
    stored = param.Dict({}, constant=True, doc="What the browser keeps, except the secret.")
    notice: Message | None = shown("What the visitor was last told, until they dismiss it.")
    pulse = param.Integer(
        constant=True, doc="Grows every few seconds: time to look for what other tabs have done."
    )

    def __init__(
        self,
        host: Host,
        tables: Tables,
        navigation: Navigation,
        store: Callable[[str, str], None],
        fixed_language: str | None = None,
    ) -> None:
        say = language(fixed_language or preferred(host.languages))
        super().__init__(say=say, board=load_board())
        self.host, self.tables = host, tables
        self.go_by, self.go_to = navigation.go_by, navigation.follow_address
        self._send_to_browser, self._fixed_language = store, fixed_language
        self._library: Library | None = None
        self._lobby: KeptLobby | None = None
        self.lobby_wishes: Mapping[str, Any] = {}  # a Lobby's parameters, as given in code
        self.address = ""

    def go(self, screen: str, **arguments: Any) -> None:
        self.go_by(Route(screen, arguments))

    def tell(self, notice: Message | None) -> None:
        self.publish(notice=notice)

    @property
    def library(self) -> Library | None:
        """A notebook has one user. A server must first hear who this is."""
        key = self.key if self.host.served else LOCAL_USER
        if self._library is None and key and self.host.loop:
            self._library = Library(key)
        return self._library

    def note(self, name: str, blank: Json | None = None) -> Note:
        return Note(self.library.notes if self.library else None, name, blank)

    @property
    def lobby(self) -> KeptLobby:
        """Its choices outlast a game, and the visit."""
        self._lobby = self._lobby or KeptLobby(self.say, self.library, self.lobby_wishes)
        return self._lobby

    def greet(self, hello: dict[str, Any]) -> None:
        """Take in what the browser says of itself. None of it is trusted beyond this visitor."""
        stored = dict(hello["stored"]) if isinstance(hello.get("stored"), dict) else {}
        if not is_secret(secret := stored.pop("secret", None)):
            self._send_to_browser("secret", secret := new_secret())
        self.address = _shareable(str(hello.get("address"))[:300])
        with batch():
            self.publish(stored=stored, key=key_of(secret))
            if self.library:
                self.library.take_in(stored)
            wishes = f"{self.remembered('language')},{hello.get('languages')},{self.say.code}"
            self.publish(say=language(self._fixed_language or preferred(wishes[:300])))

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
