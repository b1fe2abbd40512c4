"""A page of the static site, whose Python runs in a worker beside it."""

import asyncio
import contextvars
from collections.abc import Callable
from functools import partial
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent
from panel.io.state import set_curdoc

from monopoly_panel.ui.hosting.page import Page

Post = Callable[[dict[str, Any]], object]


class SitePage(Page):
    """Works at once, and posts one patch for it all. So even unbroken work shows its progress."""

    has_address = True
    loop: asyncio.AbstractEventLoop

    def __init__(self, document: Document, post: Post, offers_online: bool) -> None:
        super().__init__(document)
        self.loop, self.offers_online = asyncio.get_running_loop(), offers_online
        self._document, self._post = document, post
        self._is_applying = False
        self._changes: list[DocumentPatchedEvent] = []

    def show(self) -> None:
        """Post the whole document, and from then on its changes."""
        self._post({"document": self._document.to_json(deferred=False)})
        self._document.on_change(self._note)

    def apply(self, patch: Any) -> None:
        """Work waits for the whole patch, so that a file's name and content change together."""
        self._is_applying = True
        try:
            with set_curdoc(self._document):
                self._document.apply_json_patch(patch, setter=self)  # type: ignore[arg-type]
        finally:
            self._is_applying = False
            self._wake()

    def follow(self, is_present: bool) -> None:
        """A tab steps back while another one plays its game."""
        self._set_present(is_present)

    def open_server(self, query: str) -> None:
        self.loop.call_soon(partial(self._post, {"server": query}))

    def _wake(self) -> None:
        if self._working_thread is None and not self._is_applying:
            # In an empty context, it is no part of the long work that may have asked for it.
            contextvars.Context().run(self._work_on_document)

    def _work_on_document(self) -> None:
        with set_curdoc(self._document):
            self._document.hold("combine")
            self._work_through_queue()
            self._document.unhold()
        self._send()

    def _note(self, change: DocumentChangedEvent) -> None:
        if isinstance(change, DocumentPatchedEvent) and change.setter is not self:  # type: ignore[comparison-overlap]
            if not self._changes:
                self.loop.call_soon(self._send)
            self._changes.append(change)

    def _send(self) -> None:
        if changes := self._changes:
            self._changes, models = [], self._document.models
            serializer = Serializer(references=models.synced_references, deferred=False)
            patch = {"events": serializer.encode(changes)}
            models.flush_synced(lambda model: not serializer.has_ref(model))
            self._post({"patch": patch})
