"""One page in a browser or a notebook, and the queue in which all of its work is done."""

import asyncio
import contextvars
import inspect
import logging
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any
from weakref import WeakSet, WeakValueDictionary

import panel as pn
from bokeh.document import Document
from bokeh.models import InlineStyleSheet

from monopoly_panel.background import Visitor, current_visitor, in_turn
from monopoly_panel.errors import RefusalError
from monopoly_panel.messages import N_
from monopoly_panel.models.base import Callback
from monopoly_panel.storage.database import DatabaseAwayError
from monopoly_panel.ui.assets import STYLE

logger = logging.getLogger(__name__)
CUT_OFF = N_("The connection is lost. Reconnecting…")
NO_KERNEL = N_("Python is not answering. Unless it is busy, run the cell again.")
PAGES: WeakValueDictionary[Document, "Page"] = WeakValueDictionary()


class Page:
    """Does one document's work, in order. This one has no event loop, so it works at once."""

    served = False
    has_address = False  # whether the app keeps its place in the browser's address
    offers_online = True  # whether the first screen has Play online and Teach a class
    can_be_installed = False  # whether it works offline, and is not on the home screen yet
    may_lose_things = False  # whether the browser may clear what is saved

    def __init__(self, document: Document | None = None) -> None:
        if document is not None:
            PAGES[document] = self
        self.stylesheet = InlineStyleSheet(css=STYLE)
        self.loop: asyncio.AbstractEventLoop | None = None
        self.client = ""  # the visitor's network address
        self.person = ""  # their key, once it is known
        self.languages = ""  # those that their browser asked for
        self.speaks_unasked = False  # the app does, every few seconds; a view alone does not
        self.on_failure: set[Callable[[Exception], object]] = set()
        self.views = WeakSet[Any]()  # those that stand on the page by themselves
        self._queue, self._follow_ups = deque[Callback](), list[Callback]()
        self._working_thread: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._computing: set[asyncio.Task[None]] = set()
        self._is_present = True
        self._starts: dict[object, Callable[[], Callback]] = {}
        self._stops: dict[object, Callback] = {}

    @property
    def visitor(self) -> Visitor:
        """In whose turn this page's long work is done."""
        return self.client, self.person

    def run(self, work: Callback) -> None:
        """From any thread: do this on the page's loop, after the work that is waiting.

        What that work asks for in its turn comes straight after it. So a page is redrawn for one
        click before the next is handled.
        """
        if self._working_thread == threading.get_ident():
            self._follow_ups.append(work)
        else:
            self._queue.append(work)
            self._wake()

    def compute(
        self,
        work: Callable[[], Any],
        use: Callable[[Any], object] = lambda _: None,
        refused: Callable[[RefusalError], object] | None = None,
    ) -> Callback:
        """Do long work in this visitor's turn, or await a coroutine function.

        `use` gets the result. Gives the function that stops the work, as closing the page does.
        """
        if self.loop is None and not self.served:
            use(work())
            return lambda: None
        tasks: list[asyncio.Task[None]] = []

        async def wait() -> None:
            current_visitor.set(self.visitor)
            try:
                is_async = inspect.iscoroutinefunction(work)
                self.run(partial(use, await (work() if is_async else in_turn(work))))
            except Exception as error:
                if refused and isinstance(error, RefusalError):
                    self.run(partial(refused, error))
                else:
                    self.run(partial(self._report, error))

        def start() -> None:
            tasks.append(task := self._spawn(wait()))
            self._computing.add(task)
            task.add_done_callback(self._computing.discard)

        self.run(start)
        return partial(self.run, lambda: [task.cancel() for task in tasks])

    def compute_unless_saved(self, work: Callable[[], Any], use: Callable[[Any], object]) -> None:
        """A notebook does it at once, so that it is part of the output that is saved."""
        if self.has_address:
            self.compute(work, use)
        else:
            use(work())

    def while_present(self, start: Callable[[], Callback]) -> Callback:
        """Run `start` whenever the visitor arrives, and what it gives when they leave.

        Gives the function that ends this for good.
        """
        self._starts[key := object()] = start
        self.run(self._follow_presence)

        def end() -> None:
            self._starts.pop(key, None)
            self.run(self._follow_presence)

        return end

    def receive(self, work: Callback) -> None:
        """As `run`, for what the browser has sent."""
        self.run(work)

    def open_server(self, query: str) -> None:
        """Leave for that address on the server that has the rooms, if this page knows of one."""

    def _stop_computing(self) -> None:
        for task in self._computing:
            task.cancel()

    def _set_present(self, is_present: bool) -> None:
        if is_present != self._is_present:
            self._is_present = is_present
            self.run(self._follow_presence)

    def _follow_presence(self) -> None:
        wanted = dict(self._starts) if self._is_present else {}
        # New ones start before old ones stop, so that a room never sees a gap between two screens.
        for key, start in wanted.items():
            if key not in self._stops:
                self._stops[key] = start()
        for key in self._stops.keys() - wanted.keys():
            self._stops.pop(key)()

    def _wake(self) -> None:
        self._work_through_queue()

    def _work_through_queue(self) -> None:
        if self._working_thread is not None:
            return
        self._working_thread = threading.get_ident()
        try:
            while self._queue:
                try:
                    self._queue.popleft()()
                except Exception as error:
                    self._report(error)
                self._queue.extendleft(reversed(self._follow_ups))
                self._follow_ups.clear()
        finally:
            self._working_thread = None

    def _report(self, error: Exception) -> None:
        if not isinstance(error, DatabaseAwayError):  # which has been logged, with its remedy
            logger.error("A page could not be updated", exc_info=error)
        for show in list(self.on_failure):
            show(error)

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # In an empty context, it does not pass for the visitor who happened to start it.
        task = asyncio.create_task(coroutine, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def on_own_page(work: Callback, document: Document | None = None) -> None:
    """Hand what a browser has sent to its page. Panel may have called on any thread."""
    document = document or pn.state.curdoc
    if document and (page := PAGES.get(document)):
        page.receive(work)
    else:
        work()
