"""One visitor's stay: who they are, their language, and what their browser keeps for them."""

import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.autosaves import LOCAL_USER, Autosaves
from monopoly_panel.storage.boards import load_board
from monopoly_panel.storage.visitors import is_secret, key_of, new_secret
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.page import PUBLIC_URL_VARIABLE

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Visit:
    def __init__(
        self,
        host: Host,
        go: Callable[..., None],
        store: Callable[[str, str], None],
        on_change: Callable[[], None],
        fixed_language: str | None = None,
    ) -> None:
        """`on_change` is for whatever the page's frame shows: a preference, or the address."""
        self.host, self.go, self.on_change = host, go, on_change
        self._store, self._fixed_language = store, fixed_language
        self.say: Language = language(fixed_language or preferred(host.languages))
        self.lobby: Lobby | None = None  # kept, so that its choices outlast a game
        self.board = load_board()  # the one that lessons and How to Play use
        self.key = ""  # known once the browser has said hello
        self.address = ""
        self._stored: dict[str, Any] = {}

    @property
    def saves(self) -> Autosaves | None:
        """A notebook has one user. A server must first hear who this is."""
        key = self.key if self.host.served else LOCAL_USER
        return Autosaves(key) if key and self.host.loop else None

    def greet(self, hello: dict[str, Any]) -> None:
        """Take in what the browser says of itself. None of it is trusted beyond this visitor."""
        self._stored = dict(hello["stored"]) if isinstance(hello.get("stored"), dict) else {}
        if not is_secret(self._stored.get("secret")):
            self.remember("secret", new_secret())
        self.key = key_of(self._stored.pop("secret"))
        self.address = _shareable(str(hello.get("address"))[:300])
        wishes = f"{self.remembered('language')},{hello.get('languages')},{self.say.code}"
        self.say = language(self._fixed_language or preferred(wishes[:300]))

    def prefer(self, name: str, value: str) -> None:
        """The browser has stored it already, so that not even a quick reload can lose it."""
        self._stored[name] = value
        if name == "language":
            self.say = language(preferred(value))
        self.on_change()

    def remembered(self, name: str) -> str:
        value = self._stored.get(name)
        return value if isinstance(value, str) else ""

    def remember(self, name: str, value: str) -> None:
        """Keep something in this browser's storage."""
        if self._stored.get(name) != value:
            self._stored[name] = value
            self._store(name, value)


def _shareable(address: str) -> str:
    """The page's address, or the server's public one if the page's works only on this machine."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    if parts.hostname in LOOPBACK:
        address = os.environ.get(PUBLIC_URL_VARIABLE) or address
    return address if parts.scheme in ("http", "https") else ""
