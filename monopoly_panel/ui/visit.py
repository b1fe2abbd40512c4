"""One visitor's stay: their language, their page, and the way to reach it safely."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import panel as pn
from panel.io.state import set_curdoc

from monopoly_panel.models.lobby import Lobby
from monopoly_panel.text.language import Language, language, preferred
from monopoly_panel.timing.clock import Alarm, LoopClock

logger = logging.getLogger(__name__)
SECONDS_BETWEEN_CHECKS = 0.5


class Visit:
    def __init__(self, go: Callable[..., None]) -> None:
        self.go = go
        document = pn.state.curdoc
        self._document = document if document and document.session_context else None
        self.say: Language = language(preferred(str(pn.state.headers.get("Accept-Language", ""))))
        self.present = False
        self.lobby: Lobby | None = None  # kept, so that its choices outlast a game
        self._check = Alarm(LoopClock())

    @property
    def served(self) -> bool:
        return self._document is not None

    def run(self, update: Callable[[], None]) -> None:
        """Update this visitor's page, whoever caused it. A failure here harms no other page."""

        def guarded() -> None:
            try:
                with pn.io.hold(self._document) if self.served else nullcontext():
                    update()
            except Exception:
                logger.exception("A view failed to update")

        if self._document is None or pn.state.curdoc is self._document:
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
