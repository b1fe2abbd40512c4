"""A page of Panel's server."""

import asyncio
import contextvars
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import panel as pn
from bokeh.document import Document
from panel.io.state import set_curdoc

from monopoly_panel.background import in_background
from monopoly_panel.timing.clock import running_loop
from monopoly_panel.ui.hosts.host import HOSTS, Host, Work
from monopoly_panel.ui.panel_internals import build_ahead, send_stranded

SECONDS_BETWEEN_CHECKS = 1
# A tab in the background is let speak about once a minute.
MAX_SILENCE = 100


@dataclass
class _Turns:
    """Of the pages of one loop that are to build a screen."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        self.waiting += 1
        try:
            async with self.lock:
                yield
        finally:
            self.waiting -= 1


_TURNS = WeakKeyDictionary[asyncio.AbstractEventLoop, _Turns]()


def _turns() -> _Turns:
    return _TURNS.setdefault(asyncio.get_running_loop(), _Turns())


async def _prepare(content: Any, holder: Any) -> None:
    """A thread takes longer in all, so each of a crowd only gets a turn of the loop."""
    if _turns().waiting > 1:
        await asyncio.sleep(0.001)
        build_ahead(content, holder)
        await asyncio.sleep(0.001)
    else:
        await in_background(build_ahead, content, holder, with_defaults=True)


class ServerHost(Host):
    """Works on the server's loop, holding the document's lock, and sends one patch for it all.

    The session may be built on a worker thread, so work waits until the page has loaded.
    """

    served = True

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        context: Any = document.session_context
        self._context = context
        self._is_due = self._is_long = False
        self._fillings: dict[int, tuple[Any, Any]] = {}
        self._last_heard = math.inf  # a page without the app never speaks unasked
        self.client = str(getattr(context.request, "remote_ip", ""))
        with set_curdoc(document):
            self.languages = str(pn.state.headers.get("Accept-Language", ""))
            pn.state.onload(self._page_loaded)
        document.on_session_destroyed(self._forget)

    def _forget(self, _context: object) -> None:
        """Bokeh keeps the models that it never sent, and through them HOSTS would keep the page."""
        HOSTS.pop(self.document, None)

    def _page_loaded(self) -> None:
        self.document.add_next_tick_callback(self._start)  # type: ignore[arg-type]

    async def _start(self) -> None:
        """Bokeh runs coroutines on the loop, whichever thread runs its other callbacks."""
        self.loop = asyncio.get_running_loop()
        self._wake()

    def _wake(self) -> None:
        if self.loop and not self.loop.is_closed() and not self._is_due:
            self._is_due = True
            if self.loop is running_loop():
                self._finish(self._work_when_free())
            else:
                self.loop.call_soon_threadsafe(
                    lambda: self._finish(self._work_when_free()), context=contextvars.Context()
                )

    async def _work_when_free(self) -> None:
        try:
            is_long, self._is_long = self._is_long, False
            async with _turns().take() if is_long else nullcontext():
                if not self._context.destroyed:
                    await self._context.with_locked_document(self._work_on_page)
                    send_stranded(self.document)
            if self._context.destroyed:
                self._work_through_queue()
        finally:
            self._is_due = False
        if self._has_work:
            self._wake()

    async def _work_on_page(self, document: Document) -> None:
        with set_curdoc(document), pn.io.hold(document):
            self._work_through_queue()
            # The page's other work waits, as this has its lock. Other pages' does not.
            while self._fillings:
                holder, content = self._fillings.pop(next(iter(self._fillings)))
                with self.reporting_failure():
                    await _prepare(content, holder)
                    holder.objects = [content]

    def run_in_turn(self, work: Work) -> None:
        self._is_long = True
        self.run(work)

    def fill(self, holder: Any, content: Any) -> None:
        self._fillings[id(holder)] = holder, content
        self._wake()

    def heard_from_page(self) -> None:
        self._last_heard = time.monotonic()

    def watch_visitor(self, on_presence: Callable[[bool], None]) -> None:
        self.call(partial(self._check_presence, on_presence, was_present=False))

    def _check_presence(self, on_presence: Callable[[bool], None], was_present: bool) -> None:
        """Panel reports a closed tab half a minute late, and a vanished phone much later."""
        if self._context.destroyed:
            return
        is_silent = time.monotonic() - self._last_heard > MAX_SILENCE
        is_present = bool(self._context.session.connection_count) and not is_silent
        if is_present != was_present:
            self.call(partial(on_presence, is_present))
        asyncio.get_running_loop().call_later(
            SECONDS_BETWEEN_CHECKS,
            self._check_presence,
            on_presence,
            is_present,
            context=contextvars.Context(),
        )
