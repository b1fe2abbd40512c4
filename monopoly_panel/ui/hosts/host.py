"""The way onto the one event loop that may touch the models."""

import asyncio
import contextvars
import inspect
import logging
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

import panel as pn
from bokeh.document import Document
from bokeh.models import InlineStyleSheet

from monopoly_panel.ui.assets import STYLE

logger = logging.getLogger(__name__)
Work = Callable[[], object]
HOSTS: WeakValueDictionary[Document, "Host"] = WeakValueDictionary()


class Host:
    """Does one document's work, in order. This one has no loop, so it does it at once."""

    served = False

    def __init__(self, document: Document) -> None:
        HOSTS[document] = self
        self.document = document
        self.style = InlineStyleSheet(css=STYLE)
        self.loop: asyncio.AbstractEventLoop | None = None
        self.client = ""  # the visitor's network address
        self.languages = ""  # those that their browser asked for
        self.on_failure: set[Callable[[], None]] = set()
        self._queue: deque[Work] = deque()
        self._working_thread: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, work: Work) -> None:
        """From any thread: do this after the work that is waiting. It may give a coroutine."""
        self._queue.append(work)
        self._wake()

    def call(self, work: Work) -> None:
        """As `run`, but at once if it is part of this host's present work."""
        if self._working_thread == threading.get_ident():
            self._finish(work())
        else:
            self.run(work)

    def draw(self, work: Work) -> None:
        """As `run`, for work that only changes the page."""
        self.run(work)

    def heard_from_page(self) -> None:
        """The page has shown that it is alive."""

    def watch_visitor(self, on_presence: Callable[[bool], None]) -> None:
        """Say when the visitor comes and goes, for as long as they can."""

    def _wake(self) -> None:
        self._work_through_queue()

    def _work_through_queue(self) -> None:
        if self._working_thread is not None:
            return
        self._working_thread = threading.get_ident()
        try:
            while self._queue:
                with self._reporting_failure():
                    self._finish(self._queue.popleft()())
        finally:
            self._working_thread = None

    def _finish(self, result: object) -> None:
        async def wait(rest: Awaitable[object]) -> None:
            with self._reporting_failure():
                await rest

        if inspect.isawaitable(result):
            # The empty context keeps it from passing for the holder of the document's lock.
            task = asyncio.create_task(wait(result), context=contextvars.Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            logger.exception("A page could not be updated")
            for show in list(self.on_failure):
                show()


def hand_over(work: Work, document: Document | None = None) -> None:
    """Have a document's host do this. By default it is the one whose click is being handled."""
    document = document or pn.state.curdoc
    if host := HOSTS.get(document) if document else None:
        host.call(work)
    else:
        work()
