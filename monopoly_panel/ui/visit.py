"""One visitor's stay: who they are, their language, and the way to reach their page safely."""

import logging
import os
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

import panel as pn
from panel.io.state import set_curdoc

from monopoly_panel.models.lobby import Lobby
from monopoly_panel.storage.autosaves import LOCAL_USER, Autosaves
from monopoly_panel.storage.boards import load_board
from monopoly_panel.storage.visitors import is_secret, key_of, new_secret
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.timing.clock import Alarm, LoopClock

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_CHECKS = 0.5
PUBLIC_URL_VARIABLE = "MONOPOLY_PANEL_PUBLIC_URL"
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Visit:
    def __init__(
        self,
        go: Callable[..., None],
        tell_browser: Callable[[Any], None],
        on_preference: Callable[[], None],
        fixed_language: str | None = None,
    ) -> None:
        self.go, self._tell_browser, self._on_preference = go, tell_browser, on_preference
        self._fixed_language = fixed_language
        document = pn.state.curdoc
        self._document = document if document and document.session_context else None
        accepted = str(pn.state.headers.get("Accept-Language", ""))
        self.say: Language = language(fixed_language or preferred(accepted))
        self.present = False
        self.lobby: Lobby | None = None  # kept, so that its choices outlast a game
        self.board = load_board()  # the one that lessons and How to Play use
        self.key = ""  # known once the browser has said hello
        self.address = ""
        self._stored: dict[str, Any] = {}
        self._check = Alarm(LoopClock())
        context: Any = self._document and self._document.session_context
        self.client = str(getattr(context and context.request, "remote_ip", ""))

    @property
    def served(self) -> bool:
        return self._document is not None

    @property
    def saves(self) -> Autosaves | None:
        """A notebook has one user. A server must first hear who this is."""
        key = self.key if self.served else LOCAL_USER
        return Autosaves(key) if key else None

    @property
    def has_preferences(self) -> bool:
        return any(map(self.remembered, ("look", "sound")))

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
        self.remember(name, value)
        if name == "language":
            self.say = language(preferred(value))
        self._on_preference()

    def remembered(self, name: str) -> str:
        value = self._stored.get(name)
        return value if isinstance(value, str) else ""

    def remember(self, name: str, value: str) -> None:
        """Keep something in this browser's storage."""
        if self._stored.get(name) != value:
            self._stored[name] = value
            self._tell_browser({"store": {name: value}})

    def run(self, update: Callable[[], None]) -> None:
        """Update this visitor's page, whoever caused it. A failure here harms no other page."""

        def guarded() -> None:
            try:
                with pn.io.hold(self._document) if self.served else nullcontext():
                    update()
            except Exception:
                logger.exception("A view failed to update")

        if self._document is None:
            guarded()
        else:
            with set_curdoc(self._document):
                pn.state.execute(guarded, schedule=True)

    def watch_connection(self, on_close: Callable[[], None]) -> None:
        """Panel reports a closed tab half a minute late, but its session knows at once."""
        context: Any = self._document and self._document.session_context
        session = context and context.session
        if session and not session.destroyed and session.connection_count:
            self._check.set(SECONDS_BETWEEN_CHECKS, lambda: self.watch_connection(on_close))
        elif self.served:
            on_close()


def _shareable(address: str) -> str:
    """The page's address, or the server's public one if the page's works only on this machine."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    if parts.hostname in LOOPBACK:
        address = os.environ.get(PUBLIC_URL_VARIABLE) or address
    return address if parts.scheme in ("http", "https") else ""
