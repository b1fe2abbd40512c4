"""A page of Panel's server."""

import asyncio
import contextvars
import math
import sys
import time
from typing import TYPE_CHECKING, Any, cast

import panel as pn
from bokeh.document import Document
from panel.io.state import set_curdoc

from monopoly_panel.models.base import Callback
from monopoly_panel.storage.quota import network_of
from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosting.logs import hide_keys_in_logs
from monopoly_panel.ui.hosting.page import PAGES, Page
from monopoly_panel.ui.panel_workarounds import send_stranded

if TYPE_CHECKING:
    from monopoly_panel.rooms.hub import Hub

SECONDS_BETWEEN_CHECKS = 1
MAX_SILENCE = 100  # a browser lets a tab in the background speak about once a minute


class ServedPage(Page):
    """Works on the server's loop, holding the document's lock, and sends one patch for it all.

    The session may be built on a worker thread, so work waits until the page has loaded.
    """

    served = has_address = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._is_due = document, False
        self._context = cast(Any, document.session_context)
        self._last_heard = math.inf
        hide_keys_in_logs()
        self.client = network_of(str(getattr(self._context.request, "remote_ip", "")))
        with set_curdoc(document):
            self.languages = str(pn.state.headers.get("Accept-Language", ""))
            pn.state.onload(self._page_loaded)
        document.on_session_destroyed(self._forget)

    def receive(self, work: Callback) -> None:
        self._last_heard = time.monotonic()
        self.run(work)

    def _forget(self, _context: object) -> None:
        """Bokeh keeps the models that it never sent, and through them PAGES would keep the page."""
        PAGES.pop(self._document, None)

    def _page_loaded(self) -> None:
        self._document.add_next_tick_callback(self._start)  # type: ignore[arg-type]

    async def _start(self) -> None:
        """Bokeh runs coroutines on the loop, whichever thread runs its other callbacks."""
        self.loop = asyncio.get_running_loop()
        self._spawn(self._check_presence())
        self._wake()

    async def _check_presence(self) -> None:
        """Panel reports a closed tab half a minute late, and a vanished phone much later."""
        while not self._context.destroyed:
            is_silent = self.speaks_unasked and time.monotonic() - self._last_heard > MAX_SILENCE
            is_connected = bool(self._context.session.connection_count)
            self._set_present(is_connected and not is_silent)
            if not is_connected:
                self._stop_computing()
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
        self._set_present(False)
        self._stop_computing()

    def _wake(self) -> None:
        if self.loop is None or self.loop.is_closed() or self._is_due:
            return
        if self.loop is running_loop():
            self._is_due = True
            self._spawn(self._work_when_free())
        else:
            self.loop.call_soon_threadsafe(self._wake, context=contextvars.Context())

    async def _work_when_free(self) -> None:
        try:
            if not self._context.destroyed:
                await self._context.with_locked_document(self._work_on_document)
                send_stranded(self._document)
            if self._context.destroyed:
                self._work_through_queue()
        finally:
            self._is_due = False
        if self._queue:
            self._wake()

    async def _work_on_document(self, document: Document) -> None:
        with set_curdoc(document), pn.io.hold(document):
            self._work_through_queue()


async def server_hub() -> "Hub":
    """Rooms and passwords are imported only here, as a notebook and the site have neither."""
    from monopoly_panel.rooms.hub import shared_hub  # noqa: PLC0415

    return await shared_hub()


def cookie_url() -> str:
    """Empty unless the server has the plugin that sets the cookie."""
    plugin = sys.modules.get("monopoly_panel.plugin")
    return f"{pn.state.rel_path or '.'}/{plugin.cookie.PATH}" if plugin else ""
