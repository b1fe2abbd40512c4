"""One visitor's stay: who they are, their language, and what their browser keeps for them."""

import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import param

from monopoly_panel.engine.board import Board
from monopoly_panel.formats.boards import load_board
from monopoly_panel.models.lobby import Lobby
from monopoly_panel.models.model import Model, batch, shown
from monopoly_panel.models.tables import Tables
from monopoly_panel.storage.autosaves import LOCAL_USER, Autosaves
from monopoly_panel.storage.visitors import is_secret, key_of, new_secret
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.ui.hosts.host import Host
from monopoly_panel.ui.hosts.page import PUBLIC_URL_VARIABLE

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Visit(Model):
    say: Language = shown("The visitor's language.")
    board: Board = shown("The one that lessons and How to Play use.")
    key = param.String(constant=True, doc="Who this is, once the browser has said hello.")
    stored = param.Dict({}, constant=True, doc="What the browser keeps, except the secret.")

    def __init__(
        self,
        host: Host,
        tables: Tables,
        go: Callable[..., None],
        store: Callable[[str, str], None],
        fixed_language: str | None = None,
    ) -> None:
        say = language(fixed_language or preferred(host.languages))
        super().__init__(say=say, board=load_board())
        self.host, self.tables, self.go = host, tables, go
        self._send_to_browser, self._fixed_language = store, fixed_language
        self.lobby: Lobby | None = None  # kept, so that its choices outlast a game
        self.address = ""

    @property
    def saves(self) -> Autosaves | None:
        """A notebook has one user. A server must first hear who this is."""
        key = self.key if self.host.served else LOCAL_USER
        return Autosaves(key) if key and self.host.loop else None

    def greet(self, hello: dict[str, Any]) -> None:
        """Take in what the browser says of itself. None of it is trusted beyond this visitor."""
        stored = dict(hello["stored"]) if isinstance(hello.get("stored"), dict) else {}
        if not is_secret(secret := stored.pop("secret", None)):
            self._send_to_browser("secret", secret := new_secret())
        self.address = _shareable(str(hello.get("address"))[:300])
        with batch():
            self.publish(stored=stored, key=key_of(secret))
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
