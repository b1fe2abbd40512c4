"""The way onto the one event loop that may touch the models."""

import asyncio
import contextvars
import inspect
import logging
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet, WeakValueDictionary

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
        self.views = WeakSet[Any]()  # those that stand on the page by themselves
        self._queue, self._drawing = deque[Work](), deque[Work]()
        self._working_thread: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_working(self) -> bool:
        """Whether the caller is part of this host's present work."""
        return self._working_thread == threading.get_ident()

    def run(self, work: Work) -> None:
        """From any thread: do this after the work that is waiting. It may give a coroutine."""
        self._queue.append(work)
        self._wake()

    def run_in_turn(self, work: Work) -> None:
        """As `run`, for building a screen. A crowd's are built one by one, with moves between."""
        self.run(work)

    def call(self, work: Work) -> None:
        """As `run`, but at once if it is part of this host's present work."""
        if self.is_working:
            self._finish(work())
        else:
            self.run(work)

    def draw(self, work: Work) -> None:
        """As `run`, for work that brings the page up to date. It goes before any other.

        So a click is always judged by the buttons as the click before it left them.
        """
        self._drawing.append(work)
        self._wake()

    def take_input(self, work: Work) -> None:
        """As `call`, for what the browser sent, of which one message may hold several."""

        def after_drawing() -> object:
            self._work_through(self._drawing)
            return work()

        self.call(after_drawing)

    def take_held_input(self) -> None:
        """Before a click: take in the changes of widgets that came ahead of it in its message."""

    def fill(self, holder: Any, content: Any) -> None:
        """Make a new `box`, which may be large, all that another holds."""
        holder.objects = [content]

    def page_is_up(self) -> None:
        """A view has been drawn in the browser."""

    def heard_from_page(self) -> None:
        """The app's frame, which speaks every few seconds, has shown that it is alive."""
        self.page_is_up()

    def watch_visitor(self, on_presence: Callable[[bool], None]) -> None:
        """Say when the visitor comes and goes, for as long as they can."""
        on_presence(True)

    @property
    def _has_work(self) -> bool:
        return bool(self._drawing or self._queue)

    def _wake(self) -> None:
        self._work_through_queue()

    def _work_through_queue(self) -> None:
        if self._working_thread is not None:
            return
        self._working_thread = threading.get_ident()
        try:
            self._work_through(self._queue)
        finally:
            self._working_thread = None

    def _work_through(self, queue: deque[Work]) -> None:
        while waiting := self._drawing or queue:
            with self.reporting_failure():
                self._finish(waiting.popleft()())

    def _finish(self, result: object) -> None:
        async def wait(rest: Awaitable[object]) -> None:
            with self.reporting_failure():
                await rest

        if inspect.isawaitable(result):
            # The empty context keeps it from passing for the holder of the document's lock.
            task = asyncio.create_task(wait(result), context=contextvars.Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    @contextmanager
    def reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            logger.exception("A page could not be updated")
            for show in list(self.on_failure):
                show()


def current_host() -> Host | None:
    """The one whose work the caller is part of."""
    return next((host for host in list(HOSTS.values()) if host.is_working), None)


def hand_over(work: Work, document: Document | None = None) -> None:
    """Have a document's host do this. By default it is the one whose click is being handled."""
    document = document or pn.state.curdoc
    if host := HOSTS.get(document) if document else None:
        host.take_input(work)
    else:
        work()
